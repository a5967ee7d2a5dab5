// Where the imports of one version of a project lead. It reads the list of files and the manifests, and seldom more.

import type { SourceFiles } from '../../grammars/flow/language.js';
import { type IndexedFile, moduleSystemOf, type SourceFile } from '../../grammars/flow/sources.js';
import { Layout } from '../../grammars/semantic/layout.js';
import { type ModuleSystem, type Outline, OWN_PACKAGE } from '../../grammars/semantic/modules.js';
import { readingAsNeeded, UnreadFile } from '../../grammars/semantic/unread.js';
import { isManifest } from '../../grammars/text/import-changes.js';
import type { Version } from './version.js';

const UNREAD: Outline = { imports: [] };
/** A tsconfig.json may extend a JSON file of any name. */
const MAY_ROUTE = /\.(?:jsonc?|yaml)$/;
/** One for each side of a change that adds a file. */
const MOST_SHARED = 2;

const shared = new Map<string, Resolvers>();

export class Resolvers {
  private readonly layout: Layout;
  private readonly files = new Map<string, SourceFile | undefined>();
  private readonly pathsBySystem = new Map<ModuleSystem, string[]>();
  private readonly filesBySystem = new Map<ModuleSystem, SourceFiles>();
  private readonly outlined = new Map<ModuleSystem, Map<string, Outline>>();
  private readonly imports = new WeakMap<IndexedFile, string[]>();

  private constructor(paths: readonly string[]) {
    this.layout = new Layout(paths, (path) => {
      if (!this.files.has(path)) throw new UnreadFile(path);
      return this.files.get(path)?.text ?? '';
    });
  }

  static async of(version: Version): Promise<Resolvers> {
    const paths = await version.list();
    const resolvers = new Resolvers(paths);
    await resolvers.read(version, paths.filter(isManifest));
    return resolvers;
  }

  /** The same for all versions with the same paths and manifests, as the two sides of most edits are, and the next edit's. */
  static async shared(version: Version): Promise<Resolvers> {
    const key = (await version.list())
      .map((path) => (MAY_ROUTE.test(path) ? `${path}\0${version.stampOf(path)}` : path))
      .join('\0');
    const resolvers = shared.get(key) ?? (await Resolvers.of(version));
    shared.delete(key);
    for (const oldest of shared.keys()) if (shared.size >= MOST_SHARED) shared.delete(oldest);
    shared.set(key, resolvers);
    return resolvers;
  }

  /** For work that resolves a specifier. */
  with<Result>(version: Version, work: () => Result): Promise<Result> {
    return readingAsNeeded(work, (path) => this.read(version, [path, ...this.packageOf(path)]));
  }

  /** For a language whose files use each other with no import. */
  useOutlines(system: ModuleSystem, files: Iterable<IndexedFile>): void {
    this.outlined.set(system, new Map(Array.from(files, ({ path, outline }) => [path, outline])));
    this.filesBySystem.delete(system);
  }

  hasOutlines(system: ModuleSystem): boolean {
    return this.outlined.has(system);
  }

  pathsOf(system: ModuleSystem): string[] {
    const paths = this.pathsBySystem.get(system) ?? this.layout.files.filter((path) => moduleSystemOf(path) === system);
    this.pathsBySystem.set(system, paths);
    return paths;
  }

  /** Only inside `with`. */
  filesOf(system: ModuleSystem): SourceFiles {
    const known = this.filesBySystem.get(system);
    if (known) return known;
    const outlines = this.outlined.get(system) ?? new Map(this.pathsOf(system).map((path) => [path, UNREAD]));
    const files = { layout: this.layout, outlines, resolve: system.resolver(this.layout, outlines) };
    this.filesBySystem.set(system, files);
    return files;
  }

  /** Only inside `with`. */
  importsOf(system: ModuleSystem, file: IndexedFile): string[] {
    const known = this.imports.get(file);
    if (known) return known;
    const { resolve } = this.filesOf(system);
    const { imports, mentions } = file.outline;
    const files = [
      ...new Set((mentions ? [...imports, OWN_PACKAGE] : imports).flatMap((name) => resolve(file.path, name))),
    ];
    this.imports.set(file, files);
    return files;
  }

  /** Whoever needs one source file of a folder is about to need the others. */
  private packageOf(path: string): string[] {
    const [system, folder] = [moduleSystemOf(path), path.slice(0, path.lastIndexOf('/') + 1)];
    return system
      ? this.pathsOf(system).filter((each) => each.startsWith(folder) && !each.includes('/', folder.length))
      : [];
  }

  private async read(version: Version, paths: readonly string[]): Promise<void> {
    const files = await version.read(paths);
    for (const path of paths) this.files.set(path, files.get(path));
  }
}
