// The back end: lowers a Policy to the tables of `rules-stdlib/layout.ts`. `link.ts` then links them into the kernel,
// and `sections.ts` appends what the host reads. It never reports a diagnostic: its input has passed the checker.

import { Header, ModulePathRow, RuleFlag, RuleKind, RuleRow } from '../../rules-stdlib/layout.js';
import { Level } from '../../rules-stdlib/message-layout.js';
import { formOf } from '../model/kinds.js';
import {
  type Assertion,
  type AssertionKind,
  type Policy,
  type Rule,
  rulesOf,
  type ScopePath,
} from '../model/policy.js';
import { conditionsOf, type Variant } from '../patterns/code.js';
import { choice } from '../patterns/expression.js';
import { parseGlob } from '../patterns/glob.js';
import { expandNamedSets, TESTS } from '../patterns/named-sets.js';
import { ownerExpression } from '../patterns/owner.js';
import { checked } from '../patterns/problem.js';
import { lowerVariants } from './code.js';
import { LOWER, type LoweredRule } from './kinds.js';
import { Lowering, triggerOnGlobs } from './lowering.js';
import { RuleIndex } from './rule-index.js';

export interface Tables {
  bytes: Uint8Array;
  /** The kinds whose code the bundle needs. */
  kinds: ReadonlySet<RuleKind>;
}

const LEVELS = { warn: Level.Warn, review: Level.Review, block: Level.Block } as const;
const REGIONS = { code: RuleFlag.SkipsCode, strings: RuleFlag.SkipsStrings, comments: RuleFlag.SkipsComments };
const EVENTS = {
  add: RuleFlag.SkipsAdded,
  modify: RuleFlag.SkipsModified,
  delete: RuleFlag.SkipsDeleted,
  rename: RuleFlag.SkipsRenamed,
};

/** Documentation has to name what it forbids, and quotes code that nothing runs. */
export const SKIPS_MARKDOWN: ReadonlySet<AssertionKind> = new Set([
  'forbid-add',
  'forbid-call',
  'no-negate',
  'forbid-import',
  'no-flip',
  'no-change',
  'require-call',
  'require-guard',
  'forbid-flow',
  'require-flow',
]);

/** What does the judging, at a project's root or in a package. An agent's edit to one of these is reviewed. */
const GUARDED_FILES = [
  '**/.harness/**',
  '**/.agentdoc/harness/{rules.wasm,cache/**,vendor-lang/**}',
  '**/.claude/settings{,.local}.json',
  '**/.mcp.json',
  '**/.codex/{hooks.json,config.toml}',
  '**/.gemini/settings.json',
  '**/.cursor/hooks.json',
  '**/.zcode/config.json',
  '**/.grok/hooks/**',
  '**/.opencode/plugins/reqbank*',
  '**/.github/{hooks/**,copilot/settings.json,copilot/settings.local.json}',
  '**/.qwen/settings.json',
];

/** The assertions come first, and then the rules that every bundle has, in the order of `BuiltIn`. */
export function buildTables(policy: Policy, codes: ReadonlyMap<Assertion, Variant[]>): Tables {
  const out = new Lowering();
  const header = out.tables.record(new Int32Array(Header.Words));
  const modulePaths = policy.scopes.flatMap((scope) => scope.paths);

  const rows = rulesOf(policy).map((rule, index) => assertionRow(out, rule, index, codes.get(rule.assertion)));
  rows.push(guardRow(out, rows.length));
  rows.push(flipRow(out, rows.length, modulePaths));
  rows.push(ignoreRow(out, rows.length));

  const modules = new RuleIndex();
  const words: number[] = [];
  words[Header.Rules] = out.tables.list(rows.map((row) => out.tables.record(row)));
  words[Header.ContentIndex] = out.contents.write(out.tables);
  words[Header.PathIndex] = out.paths.write(out.tables);
  words[Header.CommandIndex] = out.commands.write(out.tables);
  words[Header.ModulePaths] = out.tables.list(
    modulePaths.map((path, index) => modulePathRow(out, modules, path, index)),
  );
  words[Header.ModulePathIndex] = modules.write(out.tables);
  const kinds = rows.map((row) => row[RuleRow.Kind] as RuleKind);
  const indicesOf = (...wanted: RuleKind[]): number =>
    out.tables.list([...kinds.keys()].filter((index) => wanted.includes(kinds[index] as RuleKind)));
  words[Header.FlowRules] = indicesOf(RuleKind.RequireGuard, RuleKind.ForbidFlow, RuleKind.RequireFlow);
  words[Header.ImportRules] = indicesOf(RuleKind.ForbidImport);
  words[Header.MessageRules] = indicesOf(RuleKind.ForbidMessage, RuleKind.RequireMessage);
  words[Header.RequireCallRules] = indicesOf(RuleKind.RequireCall);
  out.tables.overwrite(header, words);
  return { bytes: out.tables.finish(), kinds: new Set(kinds) };
}

function rowOf({ kind, pattern, flags = 0 }: LoweredRule, level: Level, moreFlags = 0): Int32Array {
  const row = new Int32Array(RuleRow.Words);
  row[RuleRow.Kind] = kind;
  row[RuleRow.Pattern] = pattern;
  row[RuleRow.Flags] = flags | moreFlags;
  row[RuleRow.Level] = level;
  return row;
}

function assertionRow(out: Lowering, rule: Rule, index: number, variants: Variant[] = []): Int32Array {
  const { scope, clause, assertion } = rule;
  const level = clause.warnOnly ? Level.Warn : LEVELS[assertion.verdict ?? 'block'];
  const row = rowOf(LOWER[assertion.kind](out, rule, index, variants), level, flagsOf(assertion));
  row[RuleRow.Clause] = out.tables.string(clause.id);
  row[RuleRow.Identity] = out.tables.string(`${assertion.kind} ${assertion.pattern}`);
  if (assertion.in) row[RuleRow.In] = out.globs(expandNamedSets(assertion.in, scope));
  if (assertion.except) row[RuleRow.Except] = out.globs(expandNamedSets(assertion.except, scope));
  if (assertion.within) {
    row[RuleRow.Within] = out.program(
      choice(assertion.within.map((glob) => ownerExpression(checked(parseGlob(glob))))),
    );
  }
  row[RuleRow.Variants] = lowerVariants(out, variants, assertion);
  if (assertion.unless && formOf('unless', assertion.kind).form === 'texts') {
    row[RuleRow.Exemptions] = out.tables.list(assertion.unless.map((text) => out.text(text).reference));
  }
  if (assertion.fix !== undefined) row[RuleRow.Fix] = out.tables.string(assertion.fix);
  return row;
}

function flagsOf(assertion: Assertion): number {
  const leftOut = (flags: Record<string, number>, listed: readonly string[] | undefined): number =>
    listed ? Object.entries(flags).reduce((all, [name, flag]) => (listed.includes(name) ? all : all | flag), 0) : 0;
  // What a file must hold is asked of whole files, so the test items inside a Rust file do not bring it into scope.
  const seesTestItems = assertion.kind !== 'require-text' || assertion.within !== undefined;
  return (
    leftOut(REGIONS, assertion.where) |
    leftOut(EVENTS, assertion.on) |
    (SKIPS_MARKDOWN.has(assertion.kind) && !assertion.in ? RuleFlag.SkipsMarkdown : 0) |
    (seesTestItems && assertion.in?.includes(TESTS) ? RuleFlag.TakesTestItems : 0) |
    (seesTestItems && assertion.except?.includes(TESTS) ? RuleFlag.SkipsTestItems : 0) |
    (assertion.kind === 'no-negate' || assertion.kind === 'no-change' ? RuleFlag.CancelledByMove : 0) |
    (assertion.kind === 'require-change' ? RuleFlag.CancelledByCompanion : 0) |
    (hasNonAscii(assertion) ? RuleFlag.HasNonAscii : 0) |
    (assertion.at === 'edit' ? RuleFlag.OnlyInEdits : 0) |
    (assertion.multiline ? RuleFlag.Multiline : 0) |
    (assertion.while ? RuleFlag.WhileOwner : 0) |
    (assertion.locked ? RuleFlag.Locked : 0)
  );
}

function hasNonAscii(assertion: Assertion): boolean {
  const { kind, pattern, within = [], with: others = [], before = [], unless = [], metavariables = {} } = assertion;
  const conditions = assertion.lang ? conditionsOf(assertion) : [];
  const codes = [...conditions.flatMap(({ texts }) => texts), ...Object.values(metavariables)];
  const hasEscape = kind === 'forbid-match' && /\\(?:p\{|u|x[89a-f])/i.test(pattern);
  return hasEscape || /[\u0080-\uffff]/.test([pattern, ...within, ...others, ...before, ...unless, ...codes].join());
}

function guardRow(out: Lowering, index: number): Int32Array {
  triggerOnGlobs(out.paths, index, GUARDED_FILES);
  const guard = { kind: RuleKind.ForbidPath, pattern: out.globs(GUARDED_FILES) };
  return rowOf(guard, Level.Review, RuleFlag.OnlyInEdits | RuleFlag.GuardsRules);
}

function flipRow(out: Lowering, index: number, modulePaths: readonly ScopePath[]): Int32Array {
  const strong = modulePaths.filter(({ strength }) => strength === 'strong').map(({ glob }) => glob);
  triggerOnGlobs(out.paths, index, strong);
  // With no strong path nothing triggers the row, so it need not keep the kind's code in the bundle.
  const kind = strong.length > 0 ? RuleKind.NoFlip : RuleKind.Ignore;
  return rowOf({ kind, pattern: 0 }, Level.Warn, RuleFlag.OnStrongPaths | RuleFlag.SkipsMarkdown);
}

function ignoreRow(out: Lowering, index: number): Int32Array {
  const spellings = ['reqbank-ignore', 'Reqbank-ignore', 'REQBANK-IGNORE'].map((word) => out.text(word));
  for (const { atoms } of spellings) out.contents.trigger(index, atoms);
  const pattern = out.tables.list(spellings.map(({ reference }) => reference));
  return rowOf({ kind: RuleKind.Ignore, pattern }, Level.Allow);
}

function modulePathRow(out: Lowering, modules: RuleIndex, { glob, strength }: ScopePath, index: number): number {
  triggerOnGlobs(modules, index, [glob]);
  const row: number[] = [];
  row[ModulePathRow.Program] = out.globs([glob]);
  row[ModulePathRow.IsStrong] = Number(strength === 'strong');
  return out.tables.record(row);
}
