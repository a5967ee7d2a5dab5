// Git as a source of Snapshots. It is asked only to list and to hand over blobs (`listing.ts`, `blobs.ts`); renames are
// found here (`renames.ts`), so that an untracked file can be the end of one. Nothing here alters a repository.

import { t } from '../../../rules-stdlib/locale/index.js';
import type { FileChanges, FileVersion, Stamps } from '../../../runtime/change.js';
import { type Diff, isBelow, type PathFilter, type Snapshot } from '../index.js';
import type { Checkout } from './checkout.js';
import { isOnlyPath, wholeFile } from './content.js';
import { readFiles } from './files.js';
import {
  type ListedFile,
  type Listing,
  listCommitted,
  listStaged,
  listTracked,
  listUnstaged,
  listWorking,
} from './listing.js';
import { type RawPath, rawPath, readablePath } from './names.js';
import { loadFiles } from './versions.js';

/** A commit's id, or `undefined` for the time before the first. */
export type CommitId = string | undefined;

interface CommitSnapshot extends Snapshot {
  id: CommitId;
  diffTo(after: Snapshot): Promise<Diff>;
}

/** The Snapshots that git keeps of a project. Those of one `GitSnapshots` share what git has listed. */
export class GitSnapshots {
  private constructor(
    /** Git is asked about this project, which may hold the one that is seen. */
    private readonly outer: Checkout,
    readonly checkout: Checkout,
    private readonly root: string,
    private readonly isHidden: (path: RawPath) => boolean,
    private readonly listings: Map<string, Promise<Listing>>,
  ) {}

  static of(checkout: Checkout, root: string): GitSnapshots {
    return new GitSnapshots(checkout, checkout, root, () => false, new Map());
  }

  /** The same repository, seen from a project within this one. `prefix` leads to it from the working tree's top. */
  within(root: string, prefix: string): GitSnapshots {
    return new GitSnapshots(this.outer, { ...this.outer, prefix }, root, this.isHidden, this.listings);
  }

  /** With some paths left out of every Diff. */
  hiding(isHidden: (path: RawPath) => boolean): GitSnapshots {
    const either = (path: RawPath): boolean => this.isHidden(path) || isHidden(path);
    return new GitSnapshots(this.outer, this.checkout, this.root, either, this.listings);
  }

  /** What `git commit` would record. An unmerged file is taken from the working tree. */
  index(): Snapshot {
    return this.stored('index', (folder) => listStaged(this.checkout, undefined, folder));
  }

  commit(id: CommitId): CommitSnapshot {
    const listFolder = async (folder: string): Promise<Listing> =>
      id ? listCommitted(this.checkout, undefined, id, folder) : new Map();
    const diffTo = async (after: Snapshot): Promise<Diff> => this.diffOf(await this.listing(id, after));
    return { ...this.stored('commit', listFolder), id, diffTo };
  }

  /** The files of the outer project that may differ, by their paths from the top of the working tree. */
  listing(from: CommitId, to: Pick<Snapshot, 'source'> & { id?: CommitId }): Promise<Listing> {
    const { outer } = this;
    return this.once(`${from} ${to.source} ${to.id}`, () => {
      if (to.id) return listCommitted(outer, from, to.id);
      if (to.source === 'index') return listStaged(outer, from);
      if (to.source === 'tracked' && !from) return listTracked(outer);
      if (to.source !== 'disk') throw new Error(`git has no diff from ${from} to ${to.source}`);
      return listWorking(outer, from, this.once('unstaged', listUnstaged.bind(undefined, outer)));
    });
  }

  /** From the project's root. */
  pathOf(path: RawPath): string {
    return readablePath(path.slice(rawPath(this.checkout.prefix).length));
  }

  private once(key: string, list: () => Promise<Listing>): Promise<Listing> {
    const listing = this.listings.get(key) ?? list();
    this.listings.set(key, listing);
    return listing;
  }

  private diffOf(listing: Listing): Diff {
    const prefix = rawPath(this.checkout.prefix);
    const listed: { path: string; file: ListedFile }[] = [];
    listing.forEach((file, path) => {
      if (path.startsWith(prefix) && !this.isHidden(path)) listed.push({ path: this.pathOf(path), file });
    });
    const files = (wanted?: PathFilter): FileChanges =>
      readFiles(
        this.checkout,
        (wanted ? listed.filter(({ path }) => wanted(path)) : listed).map(({ file }) => file),
      );
    const notes = listed
      .filter(({ file }) => file.isDirty)
      .map(({ path }) => t('{path} is a repository of its own, so the changes inside it were not judged', { path }));
    return { count: listed.length, notes, files };
  }

  private stored(source: 'index' | 'commit', listFolder: (folder: string) => Promise<Listing>): Snapshot {
    const folders = new Map<string, Promise<Listing>>();
    const listingOf = (folder: string): Promise<Listing> => {
      for (const [known, listing] of folders) if (isBelow(known, `${folder}/`)) return listing;
      const listing = listFolder(folder && `${folder}/`);
      folders.set(folder, listing);
      return listing;
    };
    const list = async (folder = ''): Promise<string[]> =>
      [...(await listingOf(folder)).keys()].map((path) => this.pathOf(path)).filter((path) => isBelow(folder, path));
    const read: Snapshot['read'] = async (paths) => {
      const files = new Map<string, FileVersion['content']>();
      if (paths.length === 0) return files;
      const wanted = new Set(paths);
      const listed = [...(await listingOf(commonFolder(paths)))].filter(([path]) => wanted.has(this.pathOf(path)));
      const chosen = listed.map(([, file]) => file);
      for await (const batch of loadFiles(this.checkout, chosen, wholeFile)) {
        for (const { after } of batch) {
          if (after) files.set(this.pathOf(after.path), isOnlyPath(after.mode) ? null : after.bytes);
        }
      }
      return files;
    };
    const stamps = async (): Promise<Stamps> => ({
      kind: 'objects',
      byPath: new Map(
        Array.from(await listingOf(''), ([path, { after }]) => [
          this.pathOf(path),
          after?.id ? `${after.mode} ${after.id}` : '',
        ]),
      ),
    });
    return { root: this.root, source, list, stamps, read };
  }
}

function commonFolder(paths: readonly string[]): string {
  const names = (paths[0] ?? '').split('/').slice(0, -1);
  while (!paths.every((path) => isBelow(names.join('/'), path))) names.pop();
  return names.join('/');
}
