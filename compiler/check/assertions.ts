import { suggestName } from '../diagnostics/closest.js';
import type { Reporter } from '../diagnostics/reporter.js';
import { isKind, KIND_NAMES, KINDS } from '../kinds.js';
import type { Assertion } from '../policy.js';
import { keyword } from '../syntax/inline.js';
import type { AssertionRow } from '../syntax/tree.js';
import { canonicalId } from './ids.js';
import { checkOptions } from './options.js';
import { checkPattern } from './patterns.js';

export function checkAssertion(row: AssertionRow, scope: string, report: Reporter): Assertion | undefined {
  const name = keyword(row.kind.text);
  const kind = isKind(name) ? name : undefined;
  if (!kind) {
    report.error(row.kind, 'unknown-assertion', row.kind.text, suggestName(name, KIND_NAMES), canonicalId(row.id.text));
  }
  const options = checkOptions(row.options, kind, report);
  const pattern = kind && checkPattern(row.pattern, kind, scope, report);
  if (!kind || !pattern) return undefined;

  const needed = KINDS[kind].needsOneOf;
  if (needed && !row.options.some(({ key }) => needed.some((option) => option === keyword(key.text)))) {
    report.error(row.kind, 'missing-option', kind, needed);
  }
  return { kind, pattern, ...options, source: report.sourceOf(row.id) };
}
