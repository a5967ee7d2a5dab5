import { LANGUAGE_NAMES } from '../../grammars/languages/summary.constant.js';
import type { Assertion, AssertionKind } from './policy.js';

type PatternForm =
  | 'text'
  | 'glob'
  | 'name'
  | 'names'
  | 'name-or-any'
  | 'regex'
  | 'module'
  | 'code'
  | 'command'
  | 'message'
  | 'test'
  | 'guards'
  | 'flow';

export type OptionName = Exclude<keyof Assertion, 'kind' | 'pattern' | 'metavariables' | 'source'>;

/** What a name or a place is to a flow rule. */
export type Role = 'guard' | 'target' | 'entry' | 'source' | 'sink' | 'cleaner';

/** Which node a code pattern is about, seen from a match. */
export type Relation = 'match' | 'itself' | 'ancestor' | 'descendant';

export const RELATIONS = {
  inside: { relation: 'ancestor', isNegated: false },
  'not-inside': { relation: 'ancestor', isNegated: true },
  has: { relation: 'descendant', isNegated: false },
  lacks: { relation: 'descendant', isNegated: true },
} as const satisfies Partial<Record<OptionName, { relation: Relation; isNegated: boolean }>>;

export const RELATION_NAMES = Object.keys(RELATIONS) as readonly (keyof typeof RELATIONS)[];

export type OptionForm =
  /** Lists. They may be repeated, and accumulate. `paths` are globs, `@tests` and `@module`. */
  | { form: 'paths' | 'globs' | 'names' | 'texts' }
  /** A list of code patterns. It may be repeated, and each stays a list of its own. */
  | { form: 'patterns' }
  /** Lists of shell commands, and of words that a command may have. */
  | { form: 'commands' | 'words' }
  | { form: 'choices' | 'choice'; choices: readonly string[] }
  /** A list of what a flow rule names. */
  | { form: 'places'; role: Role }
  | { form: 'switch' | 'count' }
  /** `code` is taken as written; `prose` may wrap over lines. */
  | { form: 'code' | 'prose' };

interface KindForm {
  pattern: PatternForm;
  options: readonly OptionName[];
  /** It means nothing without one of these. */
  needsOneOf?: readonly OptionName[];
}

/** Other words for a choice. */
export const SYNONYMS: ReadonlyMap<string, string> = new Map(
  LANGUAGE_NAMES.flatMap(({ name, aliases }) => aliases.map((alias) => [alias, name] as const)),
);

const LISTS = new Set<OptionForm['form'] | undefined>([
  'paths',
  'globs',
  'names',
  'texts',
  'patterns',
  'commands',
  'words',
  'places',
  'choices',
]);

const TARGETS: OptionForm = { form: 'places', role: 'target' };

/** In the order that a Policy lists them. */
export const OPTIONS: Readonly<Record<OptionName, OptionForm>> = {
  in: { form: 'paths' },
  except: { form: 'paths' },
  within: { form: 'globs' },
  where: { form: 'choices', choices: ['code', 'strings', 'comments'] },
  on: { form: 'choices', choices: ['add', 'modify', 'delete', 'rename'] },
  at: { form: 'choice', choices: ['edit'] },
  when: { form: 'paths' },
  with: { form: 'names' },
  before: { form: 'names' },
  after: TARGETS,
  around: TARGETS,
  'at-least': { form: 'count' },
  entry: { form: 'places', role: 'entry' },
  unless: { form: 'places', role: 'cleaner' },
  lang: { form: 'choices', choices: LANGUAGE_NAMES.map(({ name }) => name) },
  branch: { form: 'globs' },
  types: { form: 'choice', choices: ['allow'] },
  through: { form: 'choice', choices: ['imports'] },
  inside: { form: 'patterns' },
  'not-inside': { form: 'patterns' },
  has: { form: 'patterns' },
  lacks: { form: 'patterns' },
  multiline: { form: 'switch' },
  while: { form: 'choice', choices: ['owner'] },
  verdict: { form: 'choice', choices: ['warn', 'review', 'block'] },
  locked: { form: 'switch' },
  fix: { form: 'code' },
  message: { form: 'prose' },
};

const ANY_KIND: readonly OptionName[] = ['verdict', 'locked', 'message'];
const ON_CHANGES: readonly OptionName[] = [...ANY_KIND, 'in', 'except'];
const ON_FILES: readonly OptionName[] = [...ON_CHANGES, 'at'];
const ON_CODE: readonly OptionName[] = [...ON_FILES, 'within'];
const COMPOSED: readonly OptionName[] = [...ON_CODE, 'lang', ...RELATION_NAMES, 'fix'];

export const KINDS: Readonly<Record<AssertionKind, KindForm>> = {
  'no-delete': { pattern: 'text', options: [...ON_CODE, 'where', 'while'] },
  'forbid-add': { pattern: 'text', options: [...ON_CODE, 'where', 'unless', 'fix'] },
  'forbid-path': { pattern: 'glob', options: [...ON_FILES, 'on'] },
  'forbid-call': { pattern: 'names', options: COMPOSED },
  'no-negate': { pattern: 'name', options: ON_CODE },
  'no-flip': { pattern: 'name-or-any', options: ON_CODE },
  'no-change': { pattern: 'names', options: ON_CODE },
  'forbid-match': { pattern: 'regex', options: [...ON_CODE, 'where', 'unless', 'multiline', 'fix'] },
  'forbid-import': { pattern: 'module', options: [...ON_CODE, 'types', 'through', 'fix'] },
  'forbid-syntax': { pattern: 'code', options: COMPOSED, needsOneOf: ['lang'] },
  'forbid-command': { pattern: 'command', options: [...ANY_KIND, 'unless', 'branch'] },
  'forbid-message': { pattern: 'message', options: ANY_KIND },
  'require-message': { pattern: 'message', options: ANY_KIND },
  'require-call': {
    pattern: 'names',
    options: [...ON_CODE, 'with', 'before'],
    needsOneOf: ['with', 'before', 'within'],
  },
  'require-text': { pattern: 'text', options: [...ON_CODE, 'where'] },
  'require-change': { pattern: 'glob', options: [...ON_CHANGES, 'when'], needsOneOf: ['when'] },
  'require-pass': {
    pattern: 'test',
    options: [...ON_CHANGES, 'when', 'before', 'unless', 'branch'],
    needsOneOf: ['when', 'before'],
  },
  'require-guard': {
    pattern: 'guards',
    options: [...ON_CODE, 'before', 'after', 'around', 'at-least', 'entry'],
    needsOneOf: ['before', 'after', 'around'],
  },
  'forbid-flow': { pattern: 'flow', options: [...ON_CODE, 'unless', 'entry'] },
  'require-flow': { pattern: 'flow', options: [...ON_CODE, 'entry'] },
};

export const KIND_NAMES: readonly AssertionKind[] = Object.keys(KINDS).filter(isKind);
export const OPTION_NAMES: readonly OptionName[] = Object.keys(OPTIONS).filter(isOption);

/** Whether the kind follows calls and values. */
export function isFlowKind(kind: AssertionKind): boolean {
  return KINDS[kind].pattern === 'guards' || KINDS[kind].pattern === 'flow';
}

/** Whether an agent's shell line can set it off. */
export function judgesCommands({ kind, before }: Assertion): boolean {
  return kind === 'require-pass'
    ? before !== undefined
    : kind === 'forbid-command' || KINDS[kind].pattern === 'message';
}

export function formOf(option: OptionName, kind: AssertionKind | undefined): OptionForm {
  if (option === 'unless' && (kind === 'forbid-add' || kind === 'forbid-match')) return { form: 'texts' };
  if (option === 'unless' && (kind === 'forbid-command' || kind === 'require-pass')) return { form: 'words' };
  if (option === 'before' && kind === 'require-pass') return { form: 'commands' };
  return option === 'before' && kind === 'require-guard' ? TARGETS : OPTIONS[option];
}

export function isList(form: OptionForm['form'] | undefined): boolean {
  return LISTS.has(form);
}

/** An assertion's options as a bank would list them, with the values of each line. */
export function optionLines(assertion: Omit<Assertion, 'source'>): [key: string, values: string[]][] {
  const given = OPTION_NAMES.filter((name) => name in assertion || (name === 'lang' && assertion.metavariables));
  return given.flatMap((name): [string, string[]][] => {
    const value = assertion[name];
    const lines = OPTIONS[name].form === 'patterns' ? [value ?? []].flat() : value === undefined ? [] : [value];
    const regexes = name === 'lang' ? Object.entries(assertion.metavariables ?? {}) : [];
    return [...lines.map((line) => [name, line] as const), ...regexes].map(([key, line]) => [
      key,
      [line].flat(2).map(String),
    ]);
  });
}

export function isKind(name: string): name is AssertionKind {
  return Object.hasOwn(KINDS, name);
}

export function isOption(name: string): name is OptionName {
  return Object.hasOwn(OPTIONS, name);
}
