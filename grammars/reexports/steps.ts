import { MAX_SEGMENTS } from '../text/names.js';
import type { Alias, ModuleLanguage, Names } from './names.js';

/** Names that are each assigned several others have exponentially many spellings. */
export const MAX_STEPS = 10_000;
const DEFAULT = /^default(\(.*|$)/;

/** From one path to another. */
export interface Step extends Alias {
  /** It comes from a `*`, so the name may well not be there. */
  isGuess?: boolean;
  /** The import names a member of its module. */
  isNamed?: boolean;
}

/** By the longest start of the path that the file binds. Nothing where it binds none. */
export function stepsFrom(names: Names, path: string[]): Step[] | undefined {
  const called = path.findIndex((segment) => segment.endsWith(')'));
  for (let length = called < 0 ? path.length : called + 1; length > 0; length--) {
    const [, last = '', calls = ''] = /^([^(]*)(.*)/.exec(path[length - 1] ?? '') ?? [];
    const key = (member: string): string => [...path.slice(0, length - 1), member].join('.');
    const rest = path.slice(length);
    const named = names.get(key(last))?.map((alias): Step => {
      const start = calls ? [...alias.path.slice(0, -1), (alias.path.at(-1) ?? 'default') + calls] : alias.path;
      return { ...alias, path: [...start, ...rest], isNamed: alias.path.length > 0 };
    });
    // Of two that bring the same name, the later wins.
    const guessed = (last === 'default' ? undefined : names.get(key('*')))
      ?.toReversed()
      .map((alias): Step => ({ ...alias, path: [...alias.path, last + calls, ...rest], isGuess: true, isNamed: true }));
    if (named ?? guessed) return named ?? guessed;
  }
  return undefined;
}

/** The imports that a callee may come from, through the file's own aliases. Which one it does is the parser's to say. */
export function importsOf(names: Names, callee: Alias): Step[] {
  const pending = new Map<string, Step>([['', callee]]);
  for (const { specifier, path } of pending.values()) {
    if (specifier !== undefined || path.length > MAX_SEGMENTS || pending.size > MAX_STEPS) continue;
    for (const step of stepsFrom(names, path) ?? []) pending.set(`${step.specifier} ${step.path}`, step);
  }
  return [...pending.values()].filter(({ specifier }) => specifier !== undefined);
}

/** As `semantic/aliases.ts` spells an import with its module. A module such as `..` has no such spelling. */
export function qualified(language: ModuleLanguage, { specifier = '', path }: Alias, importer: string): string[][] {
  const calls = DEFAULT.exec(path[0] ?? '')?.[1];
  const modules = language.spellings(specifier, importer).filter(({ length }) => length > 0);
  if (calls === undefined) return modules.map((module) => [...module, ...path]);
  return modules.flatMap((module) => [
    [...module.slice(0, -1), module.at(-1) + calls, ...path.slice(1)],
    [...module, ...path],
  ]);
}

/** And without it. */
export function unqualified({ path, isNamed }: Step): string[][] {
  return isNamed && !DEFAULT.test(path[0] ?? '') ? [path] : [];
}
