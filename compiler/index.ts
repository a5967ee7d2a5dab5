// The compiler: a Bank of Markdown becomes a Policy, and a Policy becomes a bundle.
//
//   syntax/ ─► check/ ─► Policy ─► emit/ ─► rules.wasm
//
// `patterns/` parses globs, regexes and the like, and `recall/` indexes the clauses' words. `lint/`, `compare/` and
// `edit/` work on a Policy without emitting it. The compiler is given bytes: it never reads a file, runs git or
// prints, and nothing in a bundle depends on the machine. A mistake in a bank is a diagnostic; only a bug throws.

import type { GrammarAssets } from '../grammars/manifest.js';
import { analyzeWithCode } from './check/index.js';
import { type Diagnostic, hasErrors } from './diagnostics/diagnostic.js';
import { buildTables, type Tables } from './emit/index.js';
import { linkBinary, linkText } from './emit/link.js';
import { withSections } from './emit/sections.js';
import { type Bank, bankDigest } from './model/bank.js';
import { type Assertion, type Policy, rulesOf } from './model/policy.js';
import isPolicy from './model/policy.validator.js';
import { composePattern, type Variant } from './patterns/code.js';
import { checked } from './patterns/problem.js';

export { comparePolicies } from './compare/index.js';
export { findLocks, validPart, withLocksRestored } from './compare/locks.js';
export { addAssertion, addClause, addExample } from './edit/add-clause.js';
export { addModule } from './edit/add-module.js';
export { readAssertionInput } from './edit/assertion-input.js';
export { confirmClause } from './edit/confirm.js';
export { lintBank } from './lint/index.js';
export { suggestAssertion } from './lint/suggest.js';
export { lintUnreadFiles } from './lint/unread-file.js';
export { analyzeWithCode };

export interface Compilation {
  policy: Policy;
  diagnostics: Diagnostic[];
  /** Absent where the bank has errors. */
  bundle?: Uint8Array;
}

/** `assets` gives the kernel, and the grammars that code patterns need, by file name. */
export async function compile(bank: Bank, assets: GrammarAssets): Promise<Compilation> {
  const { policy, diagnostics } = await analyzeWithCode(bank, assets);
  if (hasErrors(diagnostics)) return { policy, diagnostics };
  return { policy, diagnostics, bundle: await emitBundle(policy, bankDigest(bank), assets) };
}

/** The Policy must be one that the checker passed, or be made of parts of such. */
export async function emitBundle(policy: Policy, digest: string, assets: GrammarAssets): Promise<Uint8Array> {
  const problems = policyProblems(policy);
  if (problems.length > 0) throw new Error(`the Policy does not fit its schema: ${problems.join('; ')}`);
  return withSections(await linkBinary(assets, await tablesOf(policy, assets)), digest, policy);
}

/** The module in WebAssembly's text format, with the kernel's names. */
export async function emitWat(policy: Policy, assets: GrammarAssets): Promise<string> {
  return linkText(assets, await tablesOf(policy, assets));
}

async function tablesOf(policy: Policy, assets: GrammarAssets): Promise<Tables> {
  const codes = new Map<Assertion, Variant[]>();
  for (const { assertion } of rulesOf(policy)) {
    if (!assertion.lang) continue;
    const { variants, problems } = await composePattern(assertion, assets);
    codes.set(assertion, checked<Variant[]>(problems[0] ?? variants));
  }
  return buildTables(policy, codes);
}

/** How a value departs from the Policy's schema. */
export function policyProblems(value: unknown): string[] {
  if (isPolicy(value)) return [];
  return (isPolicy.errors ?? []).map(({ instancePath, message, params }) => {
    const property = params.additionalProperty ? ` ("${params.additionalProperty}")` : '';
    return `policy${instancePath} ${message}${property}`;
  });
}
