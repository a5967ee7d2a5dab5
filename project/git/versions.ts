import { Fault } from '../../runtime/fault.js';
import { readBlobs } from './blobs.js';
import type { Checkout } from './checkout.js';
import { type Content, type Extent, LINK, SUBMODULE, wholeText } from './content.js';
import type { Difference, Version } from './listing.js';
import { readablePath } from './names.js';
import { WorkingTree } from './working-tree.js';

export interface LoadedVersion extends Version, Content {
  mode: string;
}

export interface LoadedDifference {
  listed: Difference;
  before?: LoadedVersion;
  after?: LoadedVersion;
}

/** Reads each difference as it is asked for. A side that was to come from disk and is not there is left out. */
export async function* loadDifferences(
  checkout: Checkout,
  differences: Difference[],
  extent: Extent = wholeText,
): AsyncGenerator<LoadedDifference, void> {
  const requests = differences
    .flatMap(({ before, after }) => [before, after])
    .flatMap((side) => (side?.id && side.mode !== SUBMODULE ? [{ name: side.id, path: side.path }] : []));
  const blobs = readBlobs(checkout, requests, extent);
  const disk = new WorkingTree(checkout.folder);

  async function load({ path, mode, id }: Version): Promise<LoadedVersion | undefined> {
    if (mode === SUBMODULE) return { path, mode, id, bytes: Buffer.from(id ?? ''), size: id?.length ?? 0 };
    if (!id || !mode) {
      const file = disk.read(path, extent);
      // Git's mode outranks the disk's, since some file systems keep neither links nor the executable bit.
      return file && { ...file, path, mode: file.mode === LINK ? LINK : (mode ?? file.mode) };
    }
    const { value } = await blobs.next();
    if (value) return { ...value, path, mode, id };
    throw new Fault(
      'git-failed',
      `git cannot read object ${id}, which holds ${readablePath(path)}`,
      'Check the repository with `git fsck`, and fetch or clone it again.',
    );
  }

  try {
    for (const listed of differences) {
      const before = listed.before && (await load(listed.before));
      const after = listed.after && (await load(listed.after));
      yield { listed, before, after };
    }
  } finally {
    await blobs.return();
  }
}
