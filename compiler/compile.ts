import { analyzeBank } from './analyze.js';
import type { Bank } from './bank.js';
import { type Diagnostic, hasErrors } from './diagnostics/diagnostic.js';
import { bankDigest } from './digest.js';
import { linkBinary, linkText } from './emit/link.js';
import { withSections } from './emit/sections.js';
import { buildTables, type Rule } from './emit/tables.js';
import type { Clause, Policy, ScopePath } from './policy.js';
import { policyProblems } from './schema.js';

export { analyzeBank };

export interface Compilation {
  policy: Policy;
  diagnostics: Diagnostic[];
  /** Absent where the bank has errors. */
  bundle?: Uint8Array;
}

export async function compile(bank: Bank, kernel: Uint8Array): Promise<Compilation> {
  const { policy, diagnostics } = analyzeBank(bank);
  if (hasErrors(diagnostics)) return { policy, diagnostics };
  return { policy, diagnostics, bundle: await emitBundle(policy, bankDigest(bank), kernel) };
}

export async function emitBundle(policy: Policy, digest: string, kernel: Uint8Array): Promise<Uint8Array> {
  const problems = policyProblems(policy);
  if (problems.length > 0) throw new Error(`the Policy does not fit its schema: ${problems.join('; ')}`);
  const clauses = activeClauses(policy);
  const rules = rulesOf(clauses);
  return withSections(await linkBinary(kernel, buildTables(rules, pathsOf(policy))), digest, policy, clauses, rules);
}

/** The module in WebAssembly's text format, with the kernel's names. */
export async function emitWat(policy: Policy, kernel: Uint8Array): Promise<string> {
  return linkText(kernel, buildTables(rulesOf(activeClauses(policy)), pathsOf(policy)));
}

function activeClauses(policy: Policy): Clause[] {
  return policy.scopes.flatMap((scope) => scope.clauses).filter((clause) => clause.status === 'active');
}

function pathsOf(policy: Policy): ScopePath[] {
  return policy.scopes.flatMap((scope) => scope.paths);
}

function rulesOf(clauses: readonly Clause[]): Rule[] {
  return clauses.flatMap((clause) => clause.assertions.map((assertion) => ({ clause, assertion })));
}
