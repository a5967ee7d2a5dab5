// What the names that a module exports stand for before and after a change, for those that may differ.

import { MAX_SEGMENTS } from '../text/names.js';
import type { Module, Modules } from './modules.js';
import { type Alias, type ModuleLanguage, Names } from './names.js';
import { moduleSegments, Search } from './search.js';
import { stepsFrom } from './steps.js';

/** Any of the names that a `*` brings from a package. No program has this one. */
export const ANY_MEMBER = '?';

export interface ChangedExport {
  /** From the module, which itself is `default`. */
  path: string[];
  /** Its spellings. It has none on a side that does not export it. */
  before: string[][];
  after: string[][];
}

interface Side {
  modules: Modules;
  module: Module | undefined;
  names: Names;
}

export async function changedExports(file: string, before: Modules, after: Modules): Promise<ChangedExport[]> {
  const [earlier, later] = await Promise.all([sideOf(file, before), sideOf(file, after)]);
  const aliasesOf = ({ names }: Side, name: string): string =>
    JSON.stringify(names.get(name)?.filter(({ isInner }) => !isInner));
  const isMoved = earlier.module?.file !== later.module?.file;
  const rebound = [...earlier.names.keys(), ...later.names.keys()].filter(
    (name) => isMoved || aliasesOf(earlier, name) !== aliasesOf(later, name),
  );
  const paths = [
    ...(await pathsOf(earlier, later, rebound, isMoved)),
    ...(await pathsOf(later, earlier, rebound, isMoved)),
  ];
  const exports = await Promise.all(
    Array.from(new Map(paths.map((path) => [`${path}`, path])).values(), async (path) => ({
      path,
      before: await spellingsOf(earlier, path),
      after: await spellingsOf(later, path),
    })),
  );
  return exports.filter((each) => JSON.stringify(each.before) !== JSON.stringify(each.after));
}

/** Those of a file's exports that are among these of its names, or are made from them. Each is a path from the module. */
export function exportsFrom({ exporter }: ModuleLanguage, names: Names, origins: Iterable<string>): string[][] {
  const variableOf = (path: readonly string[]): string => path.slice(0, path[0] === exporter ? 2 : 1).join('.');
  const users = new Names();
  for (const [name, aliases] of names) {
    for (const { specifier, path, isInner } of aliases) {
      if (specifier === undefined && !isInner) users.bind(variableOf(path), { path: name.split('.') });
    }
  }
  const reached = new Set(origins);
  for (const name of reached)
    for (const { path } of users.get(variableOf(name.split('.'))) ?? []) reached.add(path.join('.'));
  const paths = [...reached].filter((name) => names.has(name)).map((name) => name.split('.'));
  return exporter ? paths.flatMap(([first, ...path]) => (first === exporter ? [path] : [])) : paths;
}

async function sideOf(file: string, modules: Modules): Promise<Side> {
  const module = await modules.at(file);
  return { modules, module, names: module ? modules.namesIn(module.text) : new Names() };
}

async function pathsOf(side: Side, other: Side, rebound: readonly string[], isMoved: boolean): Promise<string[][]> {
  const { modules, module, names } = side;
  if (!module) return [];
  const members = new Members(modules);
  const contested: string[][] = [];
  for (const path of exportsFrom(modules.language, names, rebound)) {
    const local = localPath(modules.language, path);
    if (path.at(-1) !== '*') {
      await members.inFile(module.file, names, local, path);
      continue;
    }
    const stars = names.get(local.join('.')) ?? [];
    const theirs = (isMoved ? [] : (other.names.get(local.join('.')) ?? [])).map((star) => JSON.stringify(star));
    const isKept = (star: Alias): boolean => star.specifier !== undefined && theirs.includes(JSON.stringify(star));
    for (const star of stars.filter((each) => !isKept(each))) await members.ofStar(module.file, names, star, path);
    const places = stars.filter(isKept).map((star) => theirs.indexOf(JSON.stringify(star)));
    if (places.some((place, index) => place < (places[index - 1] ?? 0)))
      contested.push(...(await broughtTwice(side, module.file, stars, path)));
  }
  return [...members.paths, ...contested];
}

/** To reorder a barrel changes only those names that two of its `*` bring. */
async function broughtTwice(
  { modules, names }: Side,
  file: string,
  stars: Alias[],
  path: string[],
): Promise<string[][]> {
  const seen = new Set<string>();
  const twice: string[][] = [];
  for (const star of stars) {
    const members = new Members(modules);
    await members.ofStar(file, names, star, path);
    twice.push(...members.paths.filter((each) => seen.has(`${each}`)));
    for (const each of members.paths) seen.add(`${each}`);
  }
  return twice;
}

async function spellingsOf({ modules, module }: Side, path: string[]): Promise<string[][]> {
  const found = module && (await new Search(modules).exportOf(module.file, module.text, path));
  if (!found || (!found.isDefined && found.spellings.length === 0)) return [];
  // A `*` in another file spells it with this module's name.
  return [...found.spellings, [...moduleSegments(module.file), ...path]].map((spelling) =>
    spelling.filter((segment) => segment !== ANY_MEMBER),
  );
}

function localPath({ exporter }: ModuleLanguage, path: string[]): string[] {
  return exporter ? [exporter, ...path] : path;
}

/** Gathers the paths to an export and to its members, as far as the project's own files list those. */
class Members {
  readonly paths: string[][] = [];
  private readonly seen = new Set<string>();

  constructor(private readonly modules: Modules) {}

  /** `local` is what the file calls the export at `path`. */
  async inFile(file: string, names: Names, local: string[], path: string[]): Promise<void> {
    this.paths.push(path.length > 0 ? path : ['default']);
    const key = `${file}\0${local}`;
    if (this.seen.has(key) || Math.max(local.length, path.length) > MAX_SEGMENTS) return;
    this.seen.add(key);
    for (const member of names.membersOf(local)) {
      const inner = [...local, member];
      if (member !== '*') await this.inFile(file, names, inner, [...path, member]);
      else for (const star of names.get(inner.join('.')) ?? []) await this.ofStar(file, names, star, [...path, member]);
    }
    for (const step of stepsFrom(names, local) ?? []) await this.follow(file, names, step, path);
  }

  /** The path ends with the `*`. */
  async ofStar(file: string, names: Names, star: Alias, path: string[]): Promise<void> {
    this.paths.push(path.with(-1, ANY_MEMBER));
    await this.follow(file, names, star, path.slice(0, -1));
  }

  private async follow(file: string, names: Names, alias: Alias, path: string[]): Promise<void> {
    const { language } = this.modules;
    const {
      specifier,
      path: [member, ...rest],
      isInner,
    } = alias;
    if (isInner) return;
    if (specifier === undefined) return this.inFile(file, names, alias.path, path);
    const module = await this.modules.open(specifier, file);
    if (module && !language.glance?.(module.text, member ?? '')) {
      const theirs = this.modules.namesIn(module.text);
      await this.inFile(module.file, theirs, language.exported(alias.path, theirs), path);
    }
    if (member && language.submodule)
      await this.follow(file, names, { specifier: language.submodule(specifier, member), path: rest }, path);
  }
}
