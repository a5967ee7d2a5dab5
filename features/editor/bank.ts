import { Lints } from '../../compiler/lint/lints.js';
import { readBank } from '../../project/rules/bank.js';
import { type Analysis, analyze, compiler, withUnread } from '../../project/rules/compile.js';
import { moduleFolders } from '../check/index.js';
import { type Buffers, withBuffers } from './buffers.js';

/** The bank as it is in the editor, with the lints that read no code. Errors leave the Policy with what could be read. */
export async function analyzeOpenBank(root: string, buffers: Buffers): Promise<Analysis> {
  const bank = withBuffers(readBank(root), buffers);
  const { policy, diagnostics } = await withUnread(root, await analyze(bank));
  const lints = new Lints(bank, diagnostics);
  (await compiler()).lintBank(policy, moduleFolders(root), lints);
  return { policy, diagnostics: lints.sorted() };
}
