// For those who write rules: edits to the bank (`new`, `add`, `confirm`, `pack`), trying rules (`test`, `try`) and
// asking about them (`explain`, `scope`). An edit is saved only if the whole bank still compiles.

import { join, posix } from 'node:path';
import type { Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import type { ClauseDraft } from '../../compiler/edit/add-clause.js';
import type { AssertionInput } from '../../compiler/edit/assertion-input.js';
import type { Clause, TestCase } from '../../compiler/model/policy.js';
import { checkedAnalysis } from '../../project/rules/policy.js';
import { isFolder } from '../../project/system/paths.js';
import { accepted, type Edited, editBank } from './edit-bank.js';
import { findClause, findScope } from './lookup.js';
import { readTrial } from './trial.js';

export type { Edited } from './edit-bank.js';
export { type ExampleResult, type ExampleRun, type Outcome, runExamples } from './examples.js';
export {
  type CitingHit,
  type ClauseExplanation,
  type Explanation,
  explain,
  explainAt,
  readPlace,
  scopeOf,
  type TaskScope,
} from './explain.js';
export type { ExplainedPath, LineExplanation } from './explain-line.js';
export type { ExplainedRule, PathExplanation } from './explain-path.js';
export { findScope, isClauseId, NotInBank, selectClauses } from './lookup.js';
export { addPacks, choosePack, type Pack, readPacks } from './packs.js';
export { isReplayable, type Replay, type ReplayedCommit, type RuleTally, replay } from './replay.js';
export { findWorkingRoot, judgeTrial, notesOnSilence, prepareTrial, type Trial } from './trial.js';

interface NewModule {
  name: string;
  summary?: string;
  globs?: readonly string[];
  tags?: readonly string[];
}

/** Where a module's code is looked for. */
const SOURCE_FOLDERS = 'src source . modules packages apps services lib app internal pkg crates'.split(' ');

/** Without globs, it takes those of the pending module of its name, or else a folder of its name. */
export function newModule(root: string, module: NewModule): Promise<Edited & { globs: readonly string[] }> {
  const { name, summary } = module;
  return editBank(root, ({ addModule }, bank, policy) => {
    const pending = policy.pendingModules.find((candidate) => candidate.name === name);
    const globs = [module.globs, pending?.globs].find((list) => list?.length) ?? foldersNamed(root, name);
    const tags = [module.tags, pending?.tags].find((list) => list?.length) ?? [name];
    const draft = { name, summary: summary?.trim() || name, content: { globs, tags } };
    return { bank: accepted(addModule(bank, policy, draft)), globs };
  });
}

function foldersNamed(root: string, name: string): string[] {
  return SOURCE_FOLDERS.map((parent) => posix.join(parent, name, '/')).filter((path) => isFolder(join(root, path)));
}

export function addToBank(
  root: string,
  scope: string,
  draft: ClauseDraft,
  assertions: readonly AssertionInput[],
): Promise<Edited & { clause: Clause; test?: TestCase; warnings: Diagnostic[] }> {
  return editBank(root, async ({ addClause, addAssertion }, saved, policy) => {
    const { revised, clause, test } = addClause(saved, policy, findScope(policy, scope), draft);
    const warnings: Diagnostic[] = [];
    // The clause goes in first, so that a `require-pass` may name its new test case.
    let bank = accepted(revised);
    for (const typed of assertions) {
      const trial = await readTrial(typed, scope, bank);
      const current = (await checkedAnalysis(bank)).policy;
      bank = accepted(addAssertion(bank, current, findClause(current, clause.id), trial.assertion));
      warnings.push(...trial.warnings);
    }
    return { bank, clause, test, warnings };
  });
}

/** Adds a clause that stands elsewhere, with its assertions and examples, under a new id. */
export function copyToBank(root: string, scope: string, original: Clause): Promise<Edited & { clause: Clause }> {
  return editBank(root, async ({ addClause, addAssertion, addExample }, saved, policy) => {
    const { title, clarification, tags, confidence, warnOnly } = original;
    const draft = { title, clarification, tags, confidence, warnOnly, test: {} };
    const { revised, clause } = addClause(saved, policy, findScope(policy, scope), draft);
    let bank = accepted(revised);
    for (const part of [...original.assertions, ...original.examples]) {
      const current = (await checkedAnalysis(bank)).policy;
      const place = [bank, current, findClause(current, clause.id)] as const;
      bank = accepted('kind' in part ? addAssertion(...place, part) : addExample(...place, part));
    }
    return { bank, clause };
  });
}

/** `was` is the clause as it stood. */
export function confirm(root: string, id: string, activate = false): Promise<Edited & { was: Clause }> {
  return editBank(root, ({ confirmClause }, bank, policy) => {
    const was = findClause(policy, id);
    return { bank: accepted(confirmClause(bank, policy, was, activate)), was };
  });
}
