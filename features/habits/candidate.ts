import { posix } from 'node:path';
import type { AssertionKind } from '../../compiler/model/policy.js';

export interface Site {
  path: string;
  line: number;
  endLine: number;
}

export interface Support {
  kept: number;
  total: number;
}

/** A habit that the code seems to have, before the module has judged it. */
export interface Candidate {
  form: 'endpoint' | 'handler' | 'class' | 'before' | 'after' | 'field' | 'source' | 'layer' | 'home';
  /** What is kept to and where, for the clause's words. The first subject is the one that it is about. */
  subjects: string[];
  objects: string[];
  /** How much one place says, from 0 to about 1. */
  weight: number;
  /** The places that were seen to keep it. */
  kept: readonly (Site & { whole?: Site })[];
  /** The ways to state it, the best first: a flow rule, and then the nearest that reads one file at a time. */
  rules: [Rule, ...Rule[]];
}

export interface Rule {
  kind: AssertionKind;
  pattern: string;
  options: Partial<
    Record<
      'before' | 'after' | 'with' | 'within' | 'lang' | '$NAME' | 'has' | 'lacks' | 'types' | 'in' | 'except',
      string[]
    >
  >;
  /** Every place that the rule is about, whether or not it holds there. For `require-call` they are functions. */
  sites: readonly Site[];
  /** Two diffs of this file: one that breaks the rule, and one that keeps it. */
  example: { path: string; broken: string[]; kept: string[] };
}

export function followsCalls({ kind }: { kind: AssertionKind }): boolean {
  return kind === 'require-guard' || kind === 'require-flow';
}

/** Fewer places than this are no habit. */
export const LEAST_SITES = 5;
export const LEAST_SHARE = 0.75;
/** The survey misses what a caller or a helper does, so it asks for less than a draft needs. */
export const LEAST_SEEN_SHARE = 0.65;

/** Whether a habit may take in more places: they must not bring it below what a draft needs, or further below. */
export function canTake(habit: Support, more: Support): boolean {
  const share = (habit.kept + more.kept) / (habit.total + more.total);
  return more.kept >= more.total * LEAST_SEEN_SHARE && (share >= LEAST_SHARE || share * habit.total >= habit.kept);
}

/** The lower end of Wilson's 95% interval for the share, so that 31 of 34 outranks 5 of 5. */
export function confidenceOf(kept: number, total: number): number {
  const z = 1.96;
  const spread = z * Math.sqrt((kept * (total - kept)) / total + (z * z) / 4);
  return (kept + (z * z) / 2 - spread) / (total + z * z);
}

/** It grows with the share and with the count, which says no more past a few dozen. */
export function evidenceOf(kept: number, total: number): number {
  return confidenceOf(kept, total) * Math.log2(Math.min(kept, 64) + 1);
}

export function grouped<Item>(items: Iterable<Item>, keysOf: (item: Item) => Iterable<string>): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Code that runs once or is someone else's keeps other habits than the product does. Gives a glob of its folder. */
export function apartFolderOf(path: string): string | undefined {
  const folder = /(?:^|\/)(migrations?|seeds?|scripts|examples?|static|public|gen)\//.exec(path)?.[1];
  return folder && `**/${folder}/**`;
}

/** A folder's name that a glob and a code span would take as it is. */
export function isPlain(name: string): boolean {
  return /^[\p{L}\p{N}_.@+-]+$/u.test(name);
}

/** The root, which is empty, comes first. */
export function foldersAbove(path: string): string[] {
  return path.split('/').map((_, at, names) => names.slice(0, at).join('/'));
}

interface Scope {
  glob: string;
  covers: (site: Site) => boolean;
}

/** One for each folder that has enough of these sites, the widest first. */
export function scopesOf(sites: readonly Site[]): Scope[] {
  const byFolder = grouped(sites, ({ path }) => foldersAbove(path));
  const groups = [...byFolder.values()].filter(({ length }) => length >= LEAST_SITES);
  const scopes = groups.sort((left, right) => right.length - left.length).map(scopeAround);
  return [...new Map(scopes.map((scope) => [scope.glob, scope])).values()];
}

/** The narrowest glob of a folder and a file's name or extensions that covers these sites. */
function scopeAround(sites: readonly Site[]): Scope {
  const paths = [...new Set(sites.map(({ path }) => path))];
  let folder = '';
  for (const name of paths[0]?.split('/').slice(0, -1) ?? []) {
    if (!isPlain(name) || !paths.every((path) => path.startsWith(`${folder}${name}/`))) break;
    folder += `${name}/`;
  }
  const [name = '', ...others] = new Set(paths.map((path) => posix.basename(path)));
  const extensions = [...new Set(paths.map((path) => posix.extname(path).slice(1)))].sort();
  const isByName = paths.length > 1 && others.length === 0 && isPlain(name);
  const endings = isByName ? [`/${name}`] : extensions.map((extension) => `.${extension}`);
  return {
    glob: `${folder}**/${isByName ? name : `*.${choiceOf(extensions)}`}`,
    covers: ({ path }) => path.startsWith(folder) && endings.some((ending) => `/${path}`.endsWith(ending)),
  };
}

export function choiceOf(names: readonly string[]): string {
  return names.length > 1 ? `{${names.join(',')}}` : names.join('');
}

/** As a rule's `lang` has it. */
export function languageOf(path: string): string {
  const extension = posix.extname(path).slice(1);
  return extension === 'py'
    ? 'python'
    : /^(?:go|java)$/.test(extension)
      ? extension
      : /ts/.test(extension)
        ? 'ts'
        : 'js';
}
