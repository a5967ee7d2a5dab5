import type { ModuleFiles, ModuleLanguage, Names } from './names.js';

export interface Module {
  file: string;
  text: string;
}

/** The files of one language in one version of a project, each found and read once. */
export class Modules {
  private readonly locate: ReturnType<ModuleLanguage['locator']>;
  private readonly opened = new Map<string, Promise<Module | undefined>>();

  constructor(
    readonly language: ModuleLanguage,
    private readonly files: ModuleFiles,
    /** By text, since most files are the same in all versions. */
    private readonly read: Map<string, Names>,
  ) {
    this.locate = language.locator(files);
  }

  namesIn(text: string): Names {
    const names = this.read.get(text) ?? this.language.read(text);
    this.read.set(text, names);
    return names;
  }

  /** Enough of a file's names to follow one that it uses. */
  namesFor(text: string, name: string): Names {
    const first = this.namesIn(this.language.header?.(text) ?? text);
    return first.get(name)?.some(({ specifier, isInner }) => specifier && !isInner) ? first : this.namesIn(text);
  }

  /** The file, or the one that takes its place where it is not. */
  async at(file: string): Promise<Module | undefined> {
    if (!this.files.has(file)) return this.open(this.language.ownSpecifier(file), file);
    return { file, text: await this.files.text(file) };
  }

  open(specifier: string, importer: string): Promise<Module | undefined> {
    const key = `${importer.slice(0, importer.lastIndexOf('/') + 1)}\0${specifier}`;
    const opening =
      this.opened.get(key) ??
      this.locate(specifier, importer).then(async (file) =>
        file === undefined ? undefined : { file, text: await this.files.text(file) },
      );
    this.opened.set(key, opening);
    return opening;
  }
}
