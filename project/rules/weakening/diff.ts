import type { Difference } from '../../../compiler/compare/index.js';
import type { Weakening } from '../../../runtime/change.js';
import { sidesOfTarget } from '../../changes/target.js';
import { diffsOf } from '../../evaluate.js';
import { ruleChangesIn } from '../files.js';
import { BankErrors } from '../index.js';
import { grammarWeakenings } from './grammars.js';

/** How the rules on disk differ from those where the work left `ref`. It sees what `gate --base` does. */
export async function diffRules(root: string, ref?: string): Promise<Difference[]> {
  const { before, after } = await sidesOfTarget(root, ref === undefined ? { mode: 'dirty' } : { mode: 'base', ref });
  const diffs = await diffsOf(before, after);
  const ofGrammars = (await grammarWeakenings(diffs)).map(differenceOf);
  const changes = await ruleChangesIn(diffs);
  if (changes.length === 0) return ofGrammars;
  const revision = await (await import('./index.js')).compareRules(changes, after);
  if (revision.after.errors.length > 0) throw new BankErrors(revision.after.errors);
  if (revision.after.baselineFault) throw revision.after.baselineFault;
  return [...revision.differences, ...ofGrammars];
}

function differenceOf({ clause, title, pattern, message, path, line }: Weakening): Difference {
  return { effect: 'weakened', clause, title, kind: '', pattern, sentence: message, source: { path, line } };
}
