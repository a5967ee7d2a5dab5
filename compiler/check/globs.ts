import type { Severity } from '../diagnostics/diagnostic.js';
import type { Reporter } from '../diagnostics/reporter.js';
import { parseGlob } from '../patterns/glob.js';
import { INVISIBLE, isQuoted, plainValue, splitList } from '../syntax/inline.js';
import type { Cell } from '../syntax/tree.js';

/** The glob in a cell, or nothing once its fault has been reported with this severity. */
export function checkGlob(cell: Cell, severity: Severity, report: Reporter): string | undefined {
  const glob = plainValue(cell.text);
  const refuse = (problem: string, remedy: string, index = 0): undefined => {
    const start = cell.start + (index > 0 ? Math.max(0, cell.text.indexOf(glob)) + index : 0);
    report.add(severity, { ...cell, start }, 'bad-glob', problem, remedy);
  };
  if (glob === '') return refuse('this glob is empty', 'write a path such as `src/**`');
  if (isQuoted(cell.text)) {
    const items = splitList({ ...cell, text: glob });
    const isList = items.slice(0, -1).some(({ text }) => /\*|\/$/.test(text));
    if (isList) return refuse('this is not one glob', 'give each glob a code span of its own, or write `{one,other}`');
  } else {
    if (glob.includes('`')) return refuse('this is not one glob', 'quote each glob whole, with commas between them');
    if (/^(["'“‘]).*["'”’]$/.test(glob)) return refuse('a glob is not quoted this way', 'use backticks');
    // Prettier takes two `*` in unquoted globs for emphasis, and writes them as `_`.
    if (/(?:^|\/)_(?:[./]|$)/.test(glob)) report.warn(cell, 'unquoted-pattern', glob);
  }
  const invisible = glob.search(INVISIBLE);
  if (invisible >= 0) return refuse('this glob holds an invisible character', 'type it again', invisible);
  const parsed = parseGlob(glob);
  return 'problem' in parsed ? refuse(parsed.problem, parsed.remedy, parsed.index) : glob;
}

export function checkGlobs(cells: readonly Cell[], severity: Severity, report: Reporter): string[] {
  return cells.flatMap((cell) => checkGlob(cell, severity, report) ?? []);
}
