// `reqbank check`: the bank's lints, and whether the code, the bundle, the baseline and cited Evidence still agree
// with the bank. It writes nothing.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { hasErrors } from '../../compiler/diagnostics/diagnostic.js';
import type { Compilation } from '../../compiler/index.js';
import { fails, type Lint, Lints } from '../../compiler/lint/lints.js';
import { levelOf, rulesOf } from '../../compiler/model/policy.js';
import { bankPath, readBank } from '../../project/rules/bank.js';
import { compileBank, compiler, withUnread } from '../../project/rules/compile.js';
import { isFolder } from '../../project/system/paths.js';
import { lintDrift } from './drift.js';
import { lintAssets, lintBaseline, lintBundle, lintCitations } from './stored.js';

export { deadNamesOf, lintDrift, matchNothing } from './drift.js';

export interface CheckOptions {
  strict?: boolean;
  /** Also verify the files of `.harness/`, the built-in grammars and the project's own. */
  vendor?: boolean;
}

export interface Check {
  passed: boolean;
  /** The compiler's and the lints', by file and position. Those that fail this check are errors. */
  diagnostics: Lint[];
  /** What could not be checked. */
  notes: string[];
  /** How many assertions can refuse a change. */
  blocking: number;
}

/** A caller that has just compiled saves it the work. */
export async function check(root: string, options: CheckOptions = {}, compiled?: Compilation): Promise<Check> {
  const bank = readBank(root);
  const { policy, diagnostics, bundle } = compiled ?? (await withUnread(root, await compileBank(bank)));
  const lints = new Lints(bank, diagnostics);

  const { lintBank } = await compiler();
  lintBank(policy, moduleFolders(root), lints);
  lintBaseline(root, lints);
  lintCitations(root, policy, lints);
  if (bundle) await lintBundle(root, bundle, lints);
  if (options.vendor) await lintAssets(root, lints);
  const notes = hasErrors(diagnostics) ? [] : await lintDrift(root, policy, lints);

  const isFailure = (lint: Lint): boolean => fails(lint, options.strict ?? false);
  const found = lints.sorted().map((lint): Lint => (isFailure(lint) ? { ...lint, severity: 'error' } : lint));
  const blocking = rulesOf(policy).filter((rule) => levelOf(rule) === 'block');
  return { passed: !found.some(isFailure), diagnostics: found, notes, blocking: blocking.length };
}

export function moduleFolders(root: string): string[] {
  const modules = bankPath(root, 'modules');
  return isFolder(modules) ? readdirSync(modules).filter((name) => isFolder(join(modules, name))) : [];
}
