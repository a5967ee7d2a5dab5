// What a module's names stand for, as far as its text shows without a parser.

/** Another name: one of the same file or, with a specifier, a path into that module. */
export interface Alias {
  specifier?: string;
  path: string[];
  /** Only a function or a class sees it, so no other file can. */
  isInner?: boolean;
}

/**
 * By name, with dots before the members of an object. A name with no alias is defined in the file. A last segment of
 * `*` stands for any member that is not listed.
 */
export class Names extends Map<string, Alias[]> {
  private readonly members = new Map<string, Set<string>>();

  bind(name: string, alias?: Alias): void {
    const aliases = this.get(name) ?? [];
    this.set(name, aliases);
    if (alias) aliases.push(alias);
  }

  /** Only once all are bound. With no path, the file's own names. */
  membersOf(path: readonly string[]): Iterable<string> {
    if (this.members.size === 0) {
      for (const segments of Array.from(this.keys(), (name) => name.split('.'))) {
        for (const [index, member] of segments.entries()) {
          const owner = segments.slice(0, index).join('.');
          this.members.set(owner, (this.members.get(owner) ?? new Set<string>()).add(member));
        }
      }
    }
    return this.members.get(path.join('.')) ?? [];
  }
}

/** One version of a project. */
export interface ModuleFiles {
  has(path: string): boolean;
  foldersIn(folder: string): string[];
  text(path: string): Promise<string>;
}

export interface ModuleLanguage {
  read(text: string): Names;
  /** The start of the text, which holds its usual imports. */
  header?(text: string): string;
  /** Whether a module defines a name itself or does not export it, where that is plain without reading it. */
  glance?(text: string, name: string): 'defined' | 'absent' | undefined;
  /** Where in a module's names to look for a path that is imported from it. */
  exported(path: string[], names: Names): string[];
  /** How a callee may spell the module. */
  spellings(specifier: string, importer: string): string[][];
  /** The specifier by which a file would import itself, or whatever stands in its place. */
  ownSpecifier(path: string): string;
  /** It may give too many. */
  specifiersIn(text: string): string[];
  /** The name whose members the module exports. Without one, it exports all its names. */
  exporter?: string;
  /** The file that a specifier leads to, if it is the project's. */
  locator(files: ModuleFiles): (specifier: string, importer: string) => Promise<string | undefined>;
  /** The specifier of a module that is a member of this one. */
  submodule?(specifier: string, member: string): string;
}

export const NAME = String.raw`[\w$\x80-\uffff]+`;

/** Where the bracket that opens at an offset closes, or the end of the code. */
export function closingOf(code: string, opening: number): number {
  const brackets = /[()[\]{}]/g;
  brackets.lastIndex = opening;
  for (let depth = 0, found = brackets.exec(code); found; found = brackets.exec(code)) {
    depth += '([{'.includes(found[0]) ? 1 : -1;
    if (depth === 0) return found.index;
  }
  return code.length;
}

export function matchAt(sticky: RegExp, code: string, offset: number): RegExpExecArray | null {
  sticky.lastIndex = offset;
  return sticky.exec(code);
}
