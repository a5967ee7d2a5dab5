import type { Draft, Filed } from '../../features/drafts/index.js';
import { t } from '../../rules-stdlib/locale/index.js';
import { paint, printable } from '../terminal/index.js';

export function draftRecord(draft: Draft, { added }: Filed): object {
  const { kind, title, clarification, evidence, assertion, also, examples, habit } = draft;
  return { source: kind, title, clarification, evidence, assertion, also, examples, habit, new: added.includes(draft) };
}

export function draftsText(drafts: readonly Draft[], filing: Filed): string {
  const entries = drafts.flatMap(({ kind, title, evidence, assertion, also = [], habit }) => [
    `${paint('frame', `[${kind}]`)} ${paint('message', printable(title))}`,
    ...(assertion ? [assertion, ...also] : []).map((row) => `  ${row.kind} | ${printable(row.pattern)}`),
    ...Object.entries(habit?.options ?? {}).map(([name, values]) => printable(`  - ${name}: ${values.join(', ')}`)),
    `  ${paint('frame', '-->')} ${printable(evidence)}\n`,
  ]);
  return [...entries, filingText(drafts, filing)].join('\n');
}

export function filingText(drafts: readonly Draft[], { path, added }: Filed): string {
  if (path) return t('added {count} {count:draft|drafts} to {path}', { count: added.length, path });
  return drafts.length > 0 ? t('the inbox has all of these already') : t('found nothing that the bank does not have');
}
