/** Tags that say what sort of code a clause is about, and not which. A bank may replace them. */
export const GENERIC_TAGS = 'pcr io i18n request validation save-payload api-contract ui-interaction'.split(' ');

/** A bank may add to these. */
export const SYNONYMS = `
ratio 占比 百分比
contribution 贡献 贡献度
cut off cut-off cutoff`
  .trim()
  .split('\n')
  .map((group) => group.split(' '));
