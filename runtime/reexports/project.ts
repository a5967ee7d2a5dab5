import { posix } from 'node:path';
import { utf8Of } from '../../grammars/text/encoding.js';
import type { FileVersion, ProjectFiles } from '../change.js';

/** Not the project's own code. */
const OUTSIDE = /^(?:\/|\.\.(?:\/|$))|(?:^|\/)(?:node_modules|\.git)(?:\/|$)|\\/;
const NO_NAMES: ReadonlySet<string> = new Set();

export function sourceOf(content: FileVersion['content'] | undefined): string {
  return utf8Of(content ?? '').toString();
}

/** Adds a file, and the folders above it, to the names in each folder. */
export function addPath(folders: Map<string, Set<string>>, path: string, suffix = ''): void {
  const folder = posix.dirname(path);
  const name = posix.basename(path) + suffix;
  if (folders.get(folder)?.add(name)) return;
  folders.set(folder, new Set([name]));
  if (folder !== posix.dirname(folder)) addPath(folders, folder, '/');
}

/** A project of which only some folders and files are ever looked at, each once. */
export class ProbedProject {
  private readonly folders = new Map<string, Set<string>>();
  private readonly texts = new Map<string, Promise<string>>();
  private paths?: Promise<string[]>;
  private listing?: Promise<void>;
  private batch?: { paths: string[]; contents: ReturnType<ProjectFiles['read']> };
  private reading?: Promise<unknown>;

  constructor(private readonly files: ProjectFiles | undefined) {}

  /** What git stores can only be listed, and one list of all costs less than one for each folder. */
  async open(): Promise<void> {
    if (this.files?.namesOnDisk) return;
    this.listing ??= this.list().then((paths) => {
      for (const path of paths) addPath(this.folders, path);
    });
    await this.listing;
  }

  list(): Promise<string[]> {
    this.paths ??= this.files?.list().then((paths) => paths.filter((path) => !OUTSIDE.test(path)));
    return this.paths ?? Promise.resolve([]);
  }

  /** A folder's name ends in `/`. */
  namesIn(folder: string): ReadonlySet<string> {
    if (OUTSIDE.test(folder)) return NO_NAMES;
    const names = this.folders.get(folder) ?? new Set(this.files?.namesOnDisk?.(folder));
    this.folders.set(folder, names);
    return names;
  }

  text(path: string): Promise<string> {
    const text = this.texts.get(path) ?? this.read(path);
    this.texts.set(path, text);
    return text;
  }

  /** Together with all else that is wanted by then, since a read may start git. */
  private async read(path: string): Promise<string> {
    if (!this.batch) {
      const paths: string[] = [];
      this.batch = { paths, contents: this.readAfter(this.reading, paths) };
      this.reading = this.batch.contents;
    }
    this.batch.paths.push(path);
    return sourceOf((await this.batch.contents).get(path));
  }

  private async readAfter(previous: Promise<unknown> | undefined, paths: string[]): ReturnType<ProjectFiles['read']> {
    await previous;
    if (!this.files?.namesOnDisk) await new Promise(setImmediate);
    this.batch = undefined;
    return (await this.files?.read(paths)) ?? new Map();
  }
}
