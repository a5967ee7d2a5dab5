import { flowLanguageFor } from '../../grammars/flow/index.js';
import type { IndexedFile, SourceFile } from '../../grammars/flow/sources.js';
import type { FileChange, ProjectFiles } from '../change.js';
import { type Edits, editsTo } from '../edits.js';
import type { Store } from '../store.js';
import { isOwnPath, Project, sourceFile, uniqueStamp } from './project.js';

/** The project after a change, or as one of its parents had it. */
export class Version {
  /** By path; nothing for one that is gone. */
  private readonly edited = new Map<string, SourceFile | undefined>();
  private readonly stamp = uniqueStamp();
  private paths?: Promise<string[]>;

  private constructor(
    private readonly base: Version | Project,
    edits: Edits,
  ) {
    for (const [path, file] of edits) this.edited.set(path, file && sourceFile(file));
  }

  /** With no project, the changed files are all that there is. */
  static after(files: readonly FileChange[], project: ProjectFiles | undefined, store?: Store): Version {
    return new Version(new Project(project, store), editsTo('after', files));
  }

  before(files: readonly FileChange[]): Version {
    return new Version(this, editsTo('before', files));
  }

  get isAfter(): boolean {
    return !(this.base instanceof Version);
  }

  /** Sorted. */
  list(): Promise<string[]> {
    const { edited } = this;
    const written = (): string[] => [...edited.keys()].filter((path) => edited.get(path) && isOwnPath(path));
    this.paths ??= this.base.list().then((paths) => this.unedited(paths).concat(written()).sort());
    return this.paths;
  }

  /** Two versions that give a path the same stamp have the same file there. */
  stampOf(path: string): string {
    return this.edited.has(path) ? this.stamp : this.base.stampOf(path);
  }

  async read(paths: readonly string[]): Promise<Map<string, SourceFile>> {
    const unedited = await this.base.read(this.unedited(paths));
    const files = paths.flatMap((path) => unedited.get(path) ?? this.edited.get(path) ?? []);
    return new Map(files.map((file) => [file.path, file]));
  }

  /** Puts these files, which are listed, in the index. */
  index(paths: readonly string[]): Promise<void> {
    return this.base.index(this.unedited(paths));
  }

  indexed(path: string): IndexedFile | undefined {
    return this.edited.has(path) ? this.edited.get(path) : this.base.indexed(path);
  }

  async holding(text: string): Promise<string[]> {
    const files = await this.read((await this.list()).filter(flowLanguageFor));
    return [...files.values()].filter(({ bytes }) => bytes.includes(text)).map(({ path }) => path);
  }

  private unedited(paths: readonly string[]): string[] {
    return paths.filter((path) => !this.edited.has(path));
  }
}
