import { suggestName } from '../diagnostics/closest.js';
import type { Reporter } from '../diagnostics/reporter.js';
import { isKind, isOption, KIND_NAMES, KINDS, OPTION_NAMES, OPTIONS, type OptionName } from '../kinds.js';
import { parseName } from '../patterns/name.js';
import type { Assertion, AssertionKind } from '../policy.js';
import { isQuoted, joinLines, keyword, plainValue, splitList, unescapeProse, unquote } from '../syntax/inline.js';
import type { AssertionRow, Cell, OptionRow } from '../syntax/tree.js';
import { checkGlob, checkGlobs } from './globs.js';
import { canonicalId } from './ids.js';

type OptionValue = string | string[];

export function checkAssertion(row: AssertionRow, report: Reporter): Assertion | undefined {
  const name = keyword(row.kind.text);
  const kind = isKind(name) ? name : undefined;
  if (!kind) {
    report.error(row.kind, 'unknown-assertion', row.kind.text, suggestName(name, KIND_NAMES), canonicalId(row.id.text));
  }
  const options = checkOptions(row.options, kind, report);
  const pattern = kind && checkPattern(row.pattern, kind, report);
  return kind && pattern ? { kind, pattern, ...options, source: report.sourceOf(row.id) } : undefined;
}

function isEmpty({ text }: Cell): boolean {
  return text === '``' || unquote(text).trim() === '';
}

function checkPattern(cell: Cell, kind: AssertionKind, report: Reporter): string | undefined {
  if (isEmpty(cell)) {
    report.error(cell, 'empty-value', 'the pattern');
    return undefined;
  }
  switch (KINDS[kind].pattern) {
    case 'glob':
      if (splitList(cell).length > 1) report.warn(cell, 'unquoted-pattern', cell.text);
      return checkGlob(cell, 'error', report);
    case 'name': {
      const name = plainValue(cell.text);
      if (!parseName(name)) report.warn(cell, 'not-a-name', name, kind);
      return name;
    }
    case 'text':
      return literalText(cell, report);
  }
}

/**
 * Unquoted text is literal, except for the backslashes that Prettier adds before `*` and `_`. Any other backslash
 * shows that they are the author's own.
 */
function literalText(cell: Cell, report: Reporter): string {
  if (isQuoted(cell.text)) return unquote(cell.text);
  const unescaped = cell.text.replace(/\\([*_])/g, '$1');
  const text = unescaped.includes('\\') ? cell.text : unescaped;
  if (text !== cell.text || /^`+[^`]+`/.test(text)) report.warn(cell, 'unquoted-pattern', text);
  return text;
}

function checkOptions(rows: readonly OptionRow[], kind: AssertionKind | undefined, report: Reporter): object {
  if (rows.length === 0) return {};
  const given = new Map<OptionName, { value: OptionValue | undefined; line: number }>();
  for (const row of rows) {
    const name = keyword(row.key.text);
    if (!isOption(name)) {
      report.error(row.key, 'unknown-option', row.key.text, suggestName(name, OPTION_NAMES));
    } else if (kind && !KINDS[kind].options.includes(name)) {
      const takers = KIND_NAMES.filter((other) => KINDS[other].options.includes(name));
      report.warn(row.key, 'unused-option', name, kind, takers);
    } else {
      const value = optionValue(name, row, report);
      const earlier = given.get(name);
      if (!earlier?.value) given.set(name, { value, line: row.firstLine });
      else if (!Array.isArray(earlier.value)) report.error(row.key, 'repeated-option', name, earlier.line);
      else earlier.value = earlier.value.concat(value ?? []);
    }
  }
  const entries = OPTION_NAMES.map((name) => [name, given.get(name)?.value] as const);
  return Object.fromEntries(entries.filter(([, value]) => value?.length));
}

function optionValue(name: OptionName, row: OptionRow, report: Reporter): OptionValue | undefined {
  const option = OPTIONS[name];
  const cell = { ...(row.value[0] ?? row.key), text: joinLines(row.value) };
  const items = option.form === 'globs' ? row.value.flatMap(splitList) : [cell];
  if (items.every(isEmpty)) {
    report.error(cell, 'empty-value', `the option "${name}"`);
    return undefined;
  }
  switch (option.form) {
    case 'globs':
      return checkGlobs(
        items.filter((item) => !reportNamedSet(item, report)),
        'error',
        report,
      );
    case 'choice': {
      const choice = keyword(cell.text);
      if (option.choices.includes(choice)) return choice;
      report.error(cell, 'bad-value', cell.text, `a value of "${name}"`, suggestName(choice, option.choices));
      return undefined;
    }
    case 'code':
      return literalText(cell, report);
    case 'prose':
      return unescapeProse(unquote(cell.text));
  }
}

/** Read as a glob, `@tests` would match nothing and say nothing. */
function reportNamedSet(item: Cell, report: Reporter): boolean {
  const text = plainValue(item.text);
  if (!/^@\w+$/.test(text)) return false;
  report.error(item, 'bad-value', text, 'a glob', `list the paths themselves; a folder of that name is \`${text}/\``);
  return true;
}
