import { resolve } from 'node:path';
import { type Diagnostic, hasErrors } from '../../compiler/diagnostics/diagnostic.js';
import type { AssertionInput } from '../../compiler/edit/assertion-input.js';
import type { Bank } from '../../compiler/model/bank.js';
import { judgesCommands, KINDS } from '../../compiler/model/kinds.js';
import { type Assertion, type Clause, clausesOf, type Policy, type Rule } from '../../compiler/model/policy.js';
import { diskSnapshot } from '../../project/changes/disk.js';
import { checkoutIfAny } from '../../project/changes/git/checkout.js';
import { sidesOfTarget } from '../../project/changes/target.js';
import { evaluate } from '../../project/evaluate.js';
import { verdictOf } from '../../project/findings.js';
import type { GateOptions, GateResult, Target } from '../../project/gate.js';
import { nearestProject, readBank } from '../../project/rules/bank.js';
import { bundleOf, compiler } from '../../project/rules/compile.js';
import { LocatedFault, policyOf, readPolicy } from '../../project/rules/policy.js';
import { bankSource } from '../../project/rules/read.js';
import { rulesOf } from '../../project/rules/rules.js';
import { readAsset } from '../../project/system/assets.js';
import { t } from '../../rules-stdlib/locale/index.js';
import { Fault } from '../../runtime/fault.js';
import type { TestRunner } from '../../runtime/replies.js';
import { deadNamesOf, matchNothing } from '../check/index.js';
import { supposeFailing } from './examples.js';
import { findScope } from './lookup.js';

const NO_SCOPE = 'try';

/** One assertion that is in no bank, as the only clause of a Policy. */
export interface Trial {
  policy: Policy;
  clause: Clause;
  assertion: Assertion;
  warnings: Diagnostic[];
}

/** For a command that needs no bank: the project, or else the top of the repository, or else this folder. */
export async function findWorkingRoot(): Promise<string> {
  const from = process.cwd();
  const root = process.env.HARNESS_PROJECT_ROOT || nearestProject(from);
  if (root) return resolve(root);
  return (await checkoutIfAny(from))?.folder ?? from;
}

/** With a scope, `@module` and `require-pass` mean what they would there. Without one, the bank is not read. */
export async function prepareTrial(root: string, typed: AssertionInput, scope?: string): Promise<Trial> {
  if (scope === undefined) return readTrial(typed, NO_SCOPE, new Map());
  return readTrial(typed, findScope((await readPolicy(root)).policy, scope).name, readBank(root));
}

export async function readTrial(typed: AssertionInput, scope: string, bank: Bank): Promise<Trial> {
  const { readAssertionInput } = await compiler();
  const { policy, diagnostics } = await readAssertionInput(typed, scope, bank, readAsset);
  const [clause] = clausesOf(policy);
  const [assertion, another] = clause?.assertions ?? [];
  if (clause && assertion && !another && !hasErrors(diagnostics)) {
    return { policy, clause, assertion, warnings: diagnostics };
  }
  if (diagnostics.some(({ code }) => code === 'empty-module')) {
    if (scope === NO_SCOPE) throw new Fault('usage', t('@module needs a module'), t('name one with --scope'));
    throw new LocatedFault(
      'usage',
      t('{scope} lists no paths', { scope }),
      t('give it some, or write globs for @module'),
      diagnostics,
    );
  }
  const remedy = t("write one assertion, as 'kind | pattern', with its options as flags or on further lines");
  throw new LocatedFault('usage', t('the assertion cannot be read'), remedy, diagnostics);
}

/** Judges a change, or a shell line, as gate would if this were its only rule. No baseline applies. */
export async function judgeTrial(
  root: string,
  { policy, clause, assertion }: Trial,
  target: Target | { command: string },
  options: GateOptions = {},
): Promise<GateResult> {
  checkSubject(assertion, 'command' in target ? 'command' : target.mode);
  const bundle = await bundleOf(policyOf(policy, [clause]));
  const untested =
    assertion.kind === 'require-pass'
      ? [t('{test} was not run, and is taken as failing', { test: assertion.pattern })]
      : [];
  const testRunnerFor = (): TestRunner => supposeFailing;
  if ('command' in target) {
    const disk = diskSnapshot(root);
    const { readShellLine } = await import('../../project/changes/commits/index.js');
    const line = await readShellLine(target.command, { folder: process.cwd() });
    const { decision, notes } = await evaluate(rulesOf(bundle, disk), disk, disk, { ...line, testRunnerFor });
    return { decision, notes: [...notes, ...untested] };
  }

  const { before, after, notes, messages } = await sidesOfTarget(root, target);
  const isEdit = assertion.at === 'edit';
  const { decision, ...evaluation } = await evaluate(rulesOf(bundle, await bankSource(after)), before, after, {
    ...options,
    isEdit,
    comparesRules: false,
    messages,
    testRunnerFor,
  });
  notes.push(...evaluation.notes);
  if (isEdit) {
    // Judging an edit wakes the built-in review of guarded files, which is not the rule on trial.
    decision.findings = decision.findings.filter((finding) => finding.clause === clause.id);
    decision.verdict = verdictOf(decision.findings);
    notes.push(t("the change was taken for an agent's edit; gate itself skips a rule with `at: edit`"));
  }
  notes.push(...untested);
  if (decision.findings.length === 0 && target.mode !== 'diff')
    notes.push(...(await notesOnSilence(root, { clause, assertion })));
  if (decision.files === 0 && target.mode === 'dirty') {
    notes.push(t('nothing has changed; --all tries the rule on every file, and --history N on past commits'));
  }
  return { decision, notes };
}

/** A rule that is tried on what it never judges would look quiet. */
function checkSubject(assertion: Assertion, subject: Target['mode'] | 'command'): void {
  const { kind, when } = assertion;
  if (KINDS[kind].pattern === 'message') {
    if (['command', 'message', 'base'].includes(subject)) return;
    const remedy = t("give --history 50, --base REF, --commit-msg FILE or --command 'git commit -m …'");
    throw new Fault('usage', t("{kind} judges a commit's message", { kind }), remedy);
  }
  if (subject === 'message')
    throw new Fault('usage', t("{kind} does not judge a commit's message", { kind }), t('leave out --commit-msg'));
  if (subject === 'command' && !judgesCommands(assertion))
    throw new Fault('usage', t('{kind} judges files, and not a shell line', { kind }), t('leave out --command'));
  if (subject !== 'command' && judgesCommands(assertion) && !when)
    throw new Fault('usage', t('{kind} judges a shell line', { kind }), t("give one: --command 'git push --force'"));
}

/** A mistyped glob or name makes any rule look quiet. */
export async function notesOnSilence(root: string, rule: Omit<Rule, 'scope'>): Promise<string[]> {
  const globs = rule.assertion.in ?? [];
  if (!(await matchNothing(root, globs))) return deadNamesOf(root, rule);
  return [
    t('no file here matches `in: {globs}`; globs start at the root, and `**/` matches any folder', {
      globs: globs.join(', '),
    }),
  ];
}
