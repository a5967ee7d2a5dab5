import { MAX_SEGMENTS } from '../text/names.js';
import type { Modules } from './modules.js';
import type { Alias, Names } from './names.js';
import { MAX_STEPS, qualified, type Step, stepsFrom, unqualified } from './steps.js';

interface Found {
  spellings: string[][];
  /** Otherwise the name is nowhere, or may come by a `*` from a package, whose names cannot be seen. */
  isDefined: boolean;
}

const NOTHING: Found = { spellings: [], isDefined: false };

/** Follows one callee from file to file. */
export class Search {
  private readonly seen = new Set<string>();

  constructor(private readonly modules: Modules) {}

  /** Nothing for a module that is not the project's. */
  async inModule({ specifier = '', path }: Alias, importer: string): Promise<Found | undefined> {
    const { language } = this.modules;
    const module = await this.modules.open(specifier, importer);
    const found = module && (await this.exportOf(module.file, module.text, path));
    const [member = '', ...rest] = path;
    if (found?.isDefined || !language.submodule || rest.length === 0) return found;
    return (await this.inModule({ specifier: language.submodule(specifier, member), path: rest }, importer)) ?? found;
  }

  async exportOf(file: string, text: string, path: string[]): Promise<Found> {
    const { language } = this.modules;
    const plain = language.glance?.(text, path[0]?.split('(')[0] ?? 'default');
    if (plain) return { spellings: [], isDefined: plain === 'defined' };
    const names = this.modules.namesIn(text);
    return this.inFile(file, names, language.exported(path, names));
  }

  private async inFile(file: string, names: Names, path: string[]): Promise<Found> {
    const key = `${file}\0${path}`;
    if (this.seen.has(key) || path.length > MAX_SEGMENTS || this.seen.size > MAX_STEPS) return NOTHING;
    this.seen.add(key);
    const steps = stepsFrom(names, path);
    const spellings: string[][] = [];
    for (const step of steps ?? []) {
      if (step.isInner) continue;
      const isLocal = step.specifier === undefined;
      const found = await (isLocal ? this.inFile(file, names, step.path) : this.inModule(step, file));
      if (step.isGuess && found && !found.isDefined && found.spellings.length === 0) continue;
      const further = [...this.spellingsOf(step, file, path), ...(found?.spellings ?? [])];
      if (step.isGuess && found?.isDefined) return { spellings: further, isDefined: true };
      spellings.push(...further);
    }
    return { spellings, isDefined: steps?.every(({ isGuess }) => !isGuess) ?? false };
  }

  private spellingsOf(step: Step, file: string, from: string[]): string[][] {
    if (step.specifier !== undefined) return [...unqualified(step), ...qualified(this.modules.language, step, file)];
    if (step.path.at(-1) === from.at(-1)) return step.path.length > 1 ? [step.path] : [];
    // `export { assertOwner as own }` in auth.ts is also `auth.assertOwner`.
    return [step.path, [...moduleSegments(file), ...step.path]];
  }
}

export function moduleSegments(file: string): string[] {
  return file.replace(/(?:\/index|\/__init__)?\.\w+$/, '').split('/');
}
