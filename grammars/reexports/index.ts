/**
 * What other files call the names that a file imports. All are read as text: a hook that has to load a parser takes
 * twice as long, and nearly always the answer is that an imported function is just what it seems to be.
 */

import { asAnnotation } from '../text/names.js';
import { calleesFrom, type WrittenCallee } from './callees.js';
import { JAVASCRIPT } from './javascript.js';
import { Modules } from './modules.js';
import type { ModuleFiles, ModuleLanguage, Names } from './names.js';
import { PYTHON } from './python.js';
import { Search } from './search.js';
import { importsOf, qualified, type Step, unqualified } from './steps.js';

export interface ReexportedCallee {
  /** Its last segment, as it is written. */
  word: string;
  /** Spellings of which each of its calls has one, by way of its import. */
  imported: string[][];
  /** Those that it has in other files. */
  spellings: string[][];
}

export class ReexportReader {
  private readonly versions = new Map<ModuleFiles, Map<ModuleLanguage, Modules>>();
  private readonly read = new Map([JAVASCRIPT, PYTHON].map((language) => [language, new Map<string, Names>()]));

  /** Of the callees that start with one of these names, those to which other files give further spellings. */
  async callees(path: string, text: string, heads: readonly string[], files: ModuleFiles): Promise<ReexportedCallee[]> {
    const modules = this.modulesFor(path, files);
    const found = heads
      .flatMap((head) => calleesFrom(text, head))
      .flatMap((callee) =>
        importsOf(modules.namesFor(text, callee.path[0] ?? ''), callee).map(async (one) =>
          withAnnotation(await follow(callee, one, path, modules), callee),
        ),
      );
    return (await Promise.all(found)).flat();
  }

  /** Those in the language of this file. */
  modulesFor(path: string, files: ModuleFiles): Modules {
    const language = /\.pyi?$/i.test(path) ? PYTHON : JAVASCRIPT;
    const byLanguage = this.versions.get(files) ?? new Map<ModuleLanguage, Modules>();
    const modules = byLanguage.get(language) ?? new Modules(language, files, this.read.get(language) ?? new Map());
    this.versions.set(files, byLanguage.set(language, modules));
    return modules;
  }
}

async function follow(callee: WrittenCallee, step: Step, path: string, modules: Modules): Promise<ReexportedCallee> {
  const imported = qualified(modules.language, step, path);
  const found = await new Search(modules).inModule(step, path);
  const further = new Map(found?.spellings.map((spelling) => [`${spelling}`, spelling]));
  for (const known of [...imported, ...unqualified(step), callee.path]) further.delete(`${known}`);
  return {
    word: callee.word,
    imported: imported.length > 0 ? imported : [callee.path],
    spellings: [...further.values()],
  };
}

/** A decorator with arguments is a call too. */
function withAnnotation(call: ReexportedCallee, { isAnnotation }: WrittenCallee): ReexportedCallee[] {
  const { word, imported, spellings } = call;
  if (spellings.length === 0) return [];
  return isAnnotation
    ? [call, { word, imported: imported.map(asAnnotation), spellings: spellings.map(asAnnotation) }]
    : [call];
}
