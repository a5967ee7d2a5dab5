// The lints that read the project's code, such as `dead-name`. They cost too much for each keystroke, so they are those
// of the saved bank, and follow their lines while it is edited.

import { type Diagnostic, hasErrors } from '../../compiler/diagnostics/diagnostic.js';
import { Lints } from '../../compiler/lint/lints.js';
import { type Bank, linesOf } from '../../compiler/model/bank.js';
import { readBank } from '../../project/rules/bank.js';
import { analyze } from '../../project/rules/compile.js';
import { lintDrift } from '../check/index.js';
import { type Buffers, withBuffers } from './buffers.js';

export interface Drift {
  bank: Bank;
  lints: Diagnostic[];
  /** Why the code was not read. */
  notes: string[];
}

export async function driftOfSavedBank(root: string): Promise<Drift> {
  const bank = readBank(root);
  const { policy, diagnostics } = await analyze(bank);
  const lints = new Lints(bank, []);
  const notes = hasErrors(diagnostics) ? [] : await lintDrift(root, policy, lints);
  return { bank, lints: lints.sorted(), notes };
}

/** Each lint where its line now stands. One whose line was edited is left out, since it may have been put right. */
export function driftIn(buffers: Buffers, { bank, lints }: Drift): Diagnostic[] {
  const open = withBuffers(bank, buffers);
  return lints.flatMap((lint) => {
    const [saved, now] = [linesLike(lint, bank), linesLike(lint, open)];
    // Two assertions may have the same option, and only their order tells which is which.
    const line = saved.length === now.length ? now[saved.indexOf(lint.line)] : undefined;
    return line === undefined ? [] : [{ ...lint, line }];
  });
}

function linesLike({ path, lineText }: Diagnostic, bank: Bank): number[] {
  return linesOf(bank, path).flatMap((text, at) => (text === lineText ? [at + 1] : []));
}
