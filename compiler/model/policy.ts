/**
 * The Policy: what a bank means, once it is checked. It is plain JSON, described by `policy.validator.ts`,
 * and nothing in it depends on how the Markdown was spelled or saved.
 */
export const POLICY_FORMAT = 1;

export interface Policy {
  format: typeof POLICY_FORMAT;
  /** `global` first, then the modules in code-unit order of their names. */
  scopes: Scope[];
  /** The modules that the root index lists. Folders define modules; this list is only linted. */
  listedModules: ListedModule[];
  /** Risky areas that have no module yet. */
  pendingModules: PendingModule[];
  recall: RecallSettings;
}

export interface Source {
  /** From the project's root: `.agentdoc/harness/modules/billing/requirements.md`. */
  path: string;
  line: number;
}

export interface Scope {
  /** `global`, or the name of the module's folder. */
  name: string;
  paths: ScopePath[];
  clauses: Clause[];
  tests: TestCase[];
}

export interface ScopePath {
  glob: string;
  strength: 'strong' | 'weak';
  tags: string[];
  source: Source;
}

export interface Clause {
  /** With its scope, as all ids in a Policy are: `billing:REQ-001`. */
  id: string;
  title: string;
  /** Wrapped lines are joined; empty where there is none. */
  clarification: string;
  tags: string[];
  tests: string[];
  status: 'active' | 'draft' | 'superseded';
  successor?: string;
  confidence: 'confirmed' | 'inferred' | 'gap';
  /** `:warn` in the status column. It caps all the clause's assertions at warn. */
  warnOnly: boolean;
  assertions: Assertion[];
  examples: Example[];
  source: Source;
}

export type AssertionKind =
  | 'no-delete'
  | 'forbid-add'
  | 'forbid-path'
  | 'forbid-call'
  | 'no-negate'
  | 'no-flip'
  | 'no-change'
  | 'forbid-match'
  | 'forbid-import'
  | 'forbid-syntax'
  | 'forbid-command'
  | 'forbid-message'
  | 'require-message'
  | 'require-call'
  | 'require-text'
  | 'require-change'
  | 'require-pass'
  | 'require-guard'
  | 'forbid-flow'
  | 'require-flow';

/** An option that the author left out is absent. */
export interface Assertion {
  kind: AssertionKind;
  /** Without the code span that quoted it. For `require-pass`, the test case's id with its scope. */
  pattern: string;
  /** `in`, `except` and `when` hold globs, `@tests` and `@module`. */
  in?: string[];
  except?: string[];
  within?: string[];
  where?: ('code' | 'strings' | 'comments')[];
  on?: ('add' | 'modify' | 'delete' | 'rename')[];
  at?: 'edit';
  when?: string[];
  with?: string[];
  before?: string[];
  after?: string[];
  around?: string[];
  'at-least'?: number;
  entry?: string[];
  unless?: string[];
  lang?: string[];
  branch?: string[];
  types?: 'allow';
  through?: 'imports';
  /** These four have a list of code patterns for each time that they are given. Any one of a list counts. */
  inside?: string[][];
  'not-inside'?: string[][];
  has?: string[][];
  lacks?: string[][];
  /** The regex for each metavariable that has one, by its name with the `$`. */
  metavariables?: Record<string, string>;
  multiline?: true;
  while?: 'owner';
  verdict?: 'warn' | 'review' | 'block';
  locked?: true;
  fix?: string;
  message?: string;
  source: Source;
}

/** A change written in the bank, with the verdict that its clause should give. */
export interface Example {
  expected: 'allow' | 'warn' | 'modify' | 'review' | 'block';
  /** The file that a diff changes; empty for a command. */
  path: string;
  title: string;
  /** `diff` is a fence of ` `, `-` and `+` lines; `command` is a `sh` fence. */
  form: 'diff' | 'command';
  text: string;
  source: Source;
}

export interface TestCase {
  id: string;
  title: string;
  tags: string[];
  clauses: string[];
  /** Absent where the index row has no body. */
  steps?: TestSteps;
  source: Source;
}

export interface TestSteps {
  given: string;
  when: string;
  expect: string;
  verify: string;
  /** The code spans of `verify`, in order. A manual test has none. */
  commands: string[];
}

export interface ListedModule {
  name: string;
  source: Source;
}

export interface PendingModule {
  name: string;
  globs: string[];
  tags: string[];
  source: Source;
}

export interface RecallSettings {
  /** Present where the root index replaces the built-in generic tags. */
  genericTags?: string[];
  /** Groups that the root index adds to the built-in ones. */
  synonyms: string[][];
}

/** Only an active clause is enforced or recalled. */
export function isActive(clause: Clause | undefined): boolean {
  return clause?.status === 'active';
}

/** The `billing` of `billing:REQ-001`. */
export function scopeOf(id: string): string {
  return id.slice(0, id.lastIndexOf(':'));
}

/** The id as its own scope's files spell it. */
export function localId(id: string): string {
  return id.slice(id.lastIndexOf(':') + 1);
}

/** An assertion of an active clause. Its index among them is its number in the bundle. */
export interface Rule {
  scope: Scope;
  clause: Clause;
  assertion: Assertion;
}

export function activeClauses(policy: Policy): Clause[] {
  return clausesOf(policy).filter(isActive);
}

export function rulesOf(policy: Policy): Rule[] {
  return policy.scopes.flatMap((scope) =>
    scope.clauses
      .filter(isActive)
      .flatMap((clause) => clause.assertions.map((assertion) => ({ scope, clause, assertion }))),
  );
}

export function clausesOf(policy: Policy): Clause[] {
  return policy.scopes.flatMap(({ clauses }) => clauses);
}

export function testsOf(policy: Policy): TestCase[] {
  return policy.scopes.flatMap(({ tests }) => tests);
}

/** The ids of each clause's test cases. A link counts from either end, and may dangle. */
export function testsByClause(policy: Policy): Map<string, Set<string>> {
  const links = new Map(clausesOf(policy).map(({ id, tests }) => [id, new Set(tests)]));
  for (const test of testsOf(policy)) for (const clause of test.clauses) links.get(clause)?.add(test.id);
  return links;
}

/** The strictest verdict that it gives. */
export function levelOf({ clause, assertion }: Rule): NonNullable<Assertion['verdict']> {
  return clause.warnOnly ? 'warn' : (assertion.verdict ?? 'block');
}

export function placeOf({ path, line }: Source): string {
  return `${path}:${line}`;
}

/** The Policy with only these assertions. */
export function withAssertions(policy: Policy, keep: (assertion: Assertion) => boolean): Policy {
  const narrowed = (clause: Clause): Clause => ({ ...clause, assertions: clause.assertions.filter(keep) });
  return { ...policy, scopes: policy.scopes.map((scope) => ({ ...scope, clauses: scope.clauses.map(narrowed) })) };
}
