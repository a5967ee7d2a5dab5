// The files that may call some exports, directly or by way of others. Nearly always a caller has to spell an export's
// name, so most files are passed over as text. Only for a default or a package's `*` are all specifiers resolved.

import { ANY_MEMBER, exportsFrom } from './exports.js';
import type { Module, Modules } from './modules.js';
import type { Alias } from './names.js';

const NAMELESS = ['default', '*', ANY_MEMBER];

export class Importers {
  private readonly found = new Set<string>();
  private readonly words = new Set<string>();
  /** Of which any import counts. */
  private readonly wholeModules = new Set<string>();

  /** It gives the modules in a file's language, before and after the change. */
  constructor(private readonly versionsFor: (file: string) => [Modules, Modules]) {}

  addExport(file: string, path: readonly string[]): void {
    const word = path.findLast((segment) => !NAMELESS.includes(segment));
    if (word === undefined) this.wholeModules.add(file);
    else this.words.add(word);
  }

  /** With `isRerouted`, an import that leads elsewhere than it did counts too. */
  async among(files: readonly Module[], isRerouted: boolean): Promise<Set<string>> {
    let [wordCount, moduleCount] = [0, isRerouted ? -1 : 0];
    while (wordCount < this.words.size || moduleCount < this.wholeModules.size) {
      const words = [...this.words].slice(wordCount);
      wordCount = this.words.size;
      if (words.length > 0) this.findWords(files, words);
      if (moduleCount === this.wholeModules.size) continue;
      moduleCount = this.wholeModules.size;
      await Promise.all(files.map((module) => this.findImports(module)));
    }
    return this.found;
  }

  private findWords(files: readonly Module[], words: readonly string[]): void {
    const choices = words.map((word) => word.replace(/[^\w\x80-\uffff]/g, '\\$&')).join('|');
    const anyWord = new RegExp(String.raw`(?<![\w$])(?:${choices})(?![\w$])`);
    for (const module of files) {
      if (anyWord.test(module.text)) this.add(module, ({ path }) => path.some((segment) => this.words.has(segment)));
    }
  }

  private async findImports(module: Module): Promise<void> {
    const versions = this.versionsFor(module.file);
    const { language } = versions[1];
    const changed = new Set<string | undefined>();
    for (const specifier of new Set(language.specifiersIn(module.text))) {
      const [before, after] = await Promise.all(versions.map((modules) => modules.open(specifier, module.file)));
      if (before?.file !== after?.file || (after && this.wholeModules.has(after.file))) changed.add(specifier);
    }
    const isChanged = ({ specifier, path: [member = ''] }: Alias): boolean =>
      specifier !== undefined && (changed.has(specifier) || changed.has(language.submodule?.(specifier, member)));
    if (changed.size > 0) this.add(module, isChanged);
  }

  /** What it passes on under a name of its own is sought next. */
  private add({ file, text }: Module, isSought: (alias: Alias) => boolean): void {
    const [, modules] = this.versionsFor(file);
    const names = modules.namesIn(text);
    const origins = [...names].flatMap(([name, aliases]) =>
      aliases.some((alias) => !alias.isInner && isSought(alias)) ? name : [],
    );
    this.found.add(file);
    for (const path of exportsFrom(modules.language, names, origins)) this.addExport(file, path);
  }
}
