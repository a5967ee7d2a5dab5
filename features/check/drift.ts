// Where the code has moved on from the bank. Only the kernel knows what a glob or a text matches, so it is asked,
// through bundles that are made for the question.

import type { LintLocation, Lints } from '../../compiler/lint/lints.js';
import {
  type Assertion,
  clausesOf,
  type Policy,
  placeOf,
  type Rule,
  rulesOf,
  type ScopePath,
  type Source,
  withAssertions,
} from '../../compiler/model/policy.js';
import { type Checkout, openCheckout, pathspec } from '../../project/changes/git/checkout.js';
import { isOnlyPath } from '../../project/changes/git/content.js';
import { type RawPath, rawPath, readablePath } from '../../project/changes/git/names.js';
import { runGit } from '../../project/changes/git/run.js';
import { WorkingTree } from '../../project/changes/git/working-tree.js';
import { bundleOf } from '../../project/rules/compile.js';
import { policyFrom, policyOf } from '../../project/rules/policy.js';
import { asFault, unlessFault } from '../../project/system/attempt.js';
import { judge } from '../../project/system/index.js';
import { t } from '../../rules-stdlib/locale/index.js';
import type { FileChange } from '../../runtime/change.js';
import { modulePathsMatching } from '../../runtime/paths.js';
import { deadNamesIn, lintDeadNames } from './dead-names.js';
import { listsOf } from './named.js';
import { Spelling } from './spelling.js';

interface ProjectFile {
  /** From the project's root. */
  path: string;
  raw: RawPath;
}

/** Globs of which one at least should match a file. */
interface Expectation {
  globs: readonly string[];
  place: LintLocation;
  /** What is lost where none does. Without it, that is no mistake. */
  loss?: string;
}

const FIRST_BATCH = 256;

/** Gives a note if the code could not be read, as outside a repository. */
export async function lintDrift(root: string, policy: Policy, lints: Lints): Promise<string[]> {
  try {
    if (!process.env.HARNESS_DRIFT_SKIP) await compareWithCode(root, policy, lints);
    return [];
  } catch (error) {
    return [t('paths, names and no-delete texts were not looked for: {reason}', { reason: asFault(error).message })];
  }
}

async function compareWithCode(root: string, policy: Policy, lints: Lints): Promise<void> {
  const expectations = expectationsOf(policy);
  const guards = rulesOf(policy).filter(({ assertion }) => assertion.kind === 'no-delete');
  const naming = rulesOf(policy).filter(({ assertion }) => listsOf(assertion).length > 0);
  if (expectations.length + guards.length + naming.length === 0) return;
  const checkout = await openCheckout(root);
  const files = await filesOf(checkout);

  const matched = await matchedGlobs(
    expectations.flatMap(({ globs }) => globs),
    files,
  );
  const isDead = (globs: readonly string[]): boolean => arePlain(globs) && !globs.some((glob) => matched.has(glob));
  for (const { globs, place, loss } of expectations) {
    if (isDead(globs) && loss) lints.add('warn', place, 'dead-path', globs.join(', '), loss);
  }
  const hasFiles = ({ assertion }: Rule): boolean => !isDead(assertion.in ?? []);
  const disk = new WorkingTree(checkout.folder);
  lintDeadNames(naming.filter(hasFiles), spellingOf(files, disk), lints);
  for (const { assertion } of await absentGuards(policy, guards.filter(hasFiles), files, disk)) {
    const { pattern, source, except, within, where } = assertion;
    const isNarrowed = (assertion.in ?? except ?? within ?? where) !== undefined;
    lints.add('warn', { ...source, text: pattern }, 'absent-guard', pattern, isNarrowed);
  }
}

/** Whether these are plain globs, none of which matches a file that the project has today. */
export async function matchNothing(root: string, globs: readonly string[]): Promise<boolean> {
  return arePlain(globs) && (await matchedGlobs(globs, await filesOf(await openCheckout(root)))).size === 0;
}

/** What `dead-name` would say of a rule that is in no bank. */
export async function deadNamesOf(root: string, rule: Omit<Rule, 'scope'>): Promise<string[]> {
  if (listsOf(rule.assertion).length === 0) return [];
  const checkout = await openCheckout(root);
  const spelling = spellingOf(await filesOf(checkout), new WorkingTree(checkout.folder));
  return deadNamesIn(rule, spelling).map(({ problem, guess }) =>
    guess ? t('{problem}; {remedy}', { problem, remedy: guess }) : problem,
  );
}

function spellingOf(files: readonly ProjectFile[], disk: WorkingTree): Spelling {
  return new Spelling(files.map(({ path, raw }) => ({ path, read: () => contentOf(raw, disk) })));
}

function arePlain(globs: readonly string[]): boolean {
  return globs.length > 0 && !globs.some((glob) => glob.startsWith('@'));
}

function expectationsOf(policy: Policy): Expectation[] {
  const one = (glob: string, source: Source, loss: string): Expectation => {
    return { globs: [glob], place: { ...source, text: glob }, loss };
  };
  const ofRule = ({ clause, assertion }: Rule, globs: string[] = []): Expectation[] => {
    if (!arePlain(globs)) return [];
    const place = { ...assertion.source, text: globs[0], isBelow: true };
    // `**/*.go` names a sort of file, which a project may lack, and not a place that has moved.
    if (globs.every((glob) => glob.startsWith('**/'))) return [{ globs, place }];
    return [{ globs, place, loss: t('this assertion of {id} covers no file that is there today', { id: clause.id }) }];
  };
  return [
    ...policy.scopes.flatMap(({ name, paths }) =>
      paths.map(({ glob, source }) =>
        one(glob, source, t('no edit recalls the clauses of {name} by this path', { name })),
      ),
    ),
    ...policy.pendingModules.flatMap(({ name, globs, source }) =>
      globs.map((glob) => one(glob, source, t('no edit is noticed as one to {name} by this path', { name }))),
    ),
    // What a path rule forbids may well not exist.
    ...rulesOf(policy)
      .filter(({ assertion }) => assertion.kind !== 'forbid-path')
      .flatMap((rule) => [...ofRule(rule, rule.assertion.in), ...ofRule(rule, rule.assertion.when)]),
  ];
}

/** Those that git tracks, and those that it would. */
async function filesOf(checkout: Checkout): Promise<ProjectFile[]> {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', ...pathspec(checkout)];
  const listing = await runGit(checkout, args);
  const start = rawPath(checkout.prefix).length;
  const paths = new Set(listing.toString('latin1').split('\0').filter(Boolean));
  return Array.from(paths, (raw) => ({ raw, path: readablePath(raw.slice(start)) }));
}

async function matchedGlobs(globs: readonly string[], files: readonly ProjectFile[]): Promise<Set<string>> {
  const matched = new Set<string>();
  if (globs.length === 0) return matched;
  const source = { path: 'probe', line: 1 };
  const paths = Array.from(new Set(globs), (glob): ScopePath => ({ glob, strength: 'weak', tags: [], source }));
  const bundle = await bundleOf(policyFrom([{ name: 'global', paths, clauses: [], tests: [] }]));
  for (const { path } of files) {
    for (const place of modulePathsMatching(bundle, path)) matched.add(paths[place]?.glob ?? '');
    if (matched.size === paths.length) break;
  }
  return matched;
}

/**
 * A guard is there if deleting every file would remove it. Files go in growing batches, and a guard that was found
 * is left out of the next, so a common one does not have the whole project parsed.
 */
async function absentGuards(policy: Policy, guards: Rule[], files: ProjectFile[], disk: WorkingTree): Promise<Rule[]> {
  let absent = guards;
  for (let start = 0, size = FIRST_BATCH; start < files.length && absent.length > 0; start += size, size *= 4) {
    const bundle = await bundleOf(policyWith(policy, new Set(absent.map(({ assertion }) => assertion))));
    const { findings } = await judge(bundle, {
      files: deletions(files.slice(start, start + size), disk),
      isEdit: true,
    });
    const found = new Set(findings.map(({ source }) => placeOf(source)));
    absent = absent.filter(({ assertion }) => !found.has(placeOf(assertion.source)));
  }
  return absent;
}

function policyWith(policy: Policy, wanted: ReadonlySet<Assertion>): Policy {
  const narrowed = withAssertions(policy, (assertion) => wanted.has(assertion));
  const clauses = clausesOf(narrowed).filter(({ assertions }) => assertions.length > 0);
  // With `while: owner`, deleting every file would pass.
  for (const clause of clauses) clause.assertions = clause.assertions.map((one) => ({ ...one, while: undefined }));
  return policyOf(narrowed, clauses);
}

function* deletions(files: readonly ProjectFile[], disk: WorkingTree): Iterable<FileChange> {
  for (const { path, raw } of files) {
    const content = contentOf(raw, disk);
    if (content) yield { before: { path, content } };
  }
}

function contentOf(path: RawPath, disk: WorkingTree): Uint8Array | undefined {
  // One file that is too large to judge should not cost the answer for the rest.
  const file = unlessFault(() => disk.read(path), 'limit');
  return file && !isOnlyPath(file.mode) ? file.bytes : undefined;
}
