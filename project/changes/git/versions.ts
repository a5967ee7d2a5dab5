import { t } from '../../../rules-stdlib/locale/index.js';
import { Fault } from '../../../runtime/fault.js';
import { Batch } from './batch.js';
import { type BlobRequest, readBlobs } from './blobs.js';
import type { Checkout } from './checkout.js';
import { type Content, type Extent, FILE, isOnlyPath, SUBMODULE, wholeText } from './content.js';
import { Conversions } from './conversions.js';
import type { ListedFile, Version } from './listing.js';
import { type RawPath, readablePath } from './names.js';

export interface LoadedVersion extends Version, Content {
  mode: string;
}

export interface LoadedFile {
  listed: ListedFile;
  before?: LoadedVersion;
  after?: LoadedVersion;
  /** Git stores the file in another form than it has on disk. */
  isConverted?: boolean;
  /** The earlier side is a Git LFS pointer, and the later one is on disk. */
  isPointer?: boolean;
}

/** Reads the differences in batches, as they are asked for. A side that was to come from disk and is not there is left out. */
export async function* loadFiles(
  checkout: Checkout,
  differences: ListedFile[],
  extent: Extent = wholeText,
): AsyncGenerator<LoadedFile[], void> {
  const requests: BlobRequest[] = [];
  const paths = new Set<RawPath>();
  const note = (side: Version | undefined): void => {
    if (side) paths.add(side.path);
    if (isBlob(side)) requests.push({ name: side.id, path: side.path });
  };
  for (const { before, after } of differences) {
    note(before);
    note(after);
  }
  const blobs = readBlobs(checkout, requests, extent);
  // Git starts on the blobs while it is asked about attributes. A fault is thrown where its blob is awaited.
  let first: ReturnType<typeof blobs.next> | undefined = blobs.next();
  first.catch(() => undefined);
  let arrived: (Content | undefined)[] = [];
  let conversions: Conversions;

  function fromDisk({ path, mode }: Version): LoadedVersion | undefined {
    const file = conversions.fromDisk(path, mode);
    // Git's mode outranks the disk's, since some file systems keep neither links nor the executable bit.
    return (
      file && {
        path,
        mode: isOnlyPath(file.mode) ? file.mode : (mode ?? file.mode),
        bytes: file.bytes,
        size: file.size,
      }
    );
  }

  function load(side: Version | undefined): LoadedVersion | undefined {
    if (!side) return undefined;
    const { path, mode = FILE, id } = side;
    if (mode === SUBMODULE) return { path, mode, id, bytes: Buffer.from(id ?? ''), size: id?.length ?? 0 };
    return id ? fromBlob(path, mode, id) : fromDisk(side);
  }

  function fromBlob(path: RawPath, mode: string, id: string): LoadedVersion {
    const blob = arrived.shift();
    if (blob) return { path, mode, bytes: blob.bytes, size: blob.size, id };
    throw new Fault(
      'git-failed',
      t('git cannot read object {id}, which holds {path}', { id, path: readablePath(path) }),
      t('Check the repository with `git fsck`, and fetch or clone it again.'),
    );
  }

  async function convert(side: LoadedVersion | undefined, onDisk?: Content): Promise<LoadedVersion | undefined> {
    if (!side?.id || isOnlyPath(side.mode)) return side;
    return { ...side, ...(await conversions.fromBlob(side.path, side.id, side, onDisk)) };
  }

  async function converted({ listed, before, after }: LoadedFile): Promise<LoadedFile> {
    const onDisk = after?.id ? undefined : after;
    const isPointer = before && onDisk && conversions.isPointer(onDisk.path, before);
    return { listed, before: await convert(before, onDisk), after: await convert(after), isConverted: true, isPointer };
  }

  try {
    conversions = await Conversions.of(checkout, [...paths], extent);
    const batch = new Batch<LoadedFile>();
    for (const listed of differences) {
      while (arrived.length < Number(isBlob(listed.before)) + Number(isBlob(listed.after))) {
        arrived = arrived.concat((await (first ?? blobs.next())).value ?? [undefined]);
        first = undefined;
      }
      let file: LoadedFile = { listed, before: load(listed.before), after: load(listed.after) };
      if ((file.before && conversions.has(file.before.path)) || (file.after && conversions.has(file.after.path))) {
        file = await converted(file);
      }
      batch.add(file, (file.before?.bytes.length ?? 0) + (file.after?.bytes.length ?? 0));
      if (batch.isFull) yield batch.take();
    }
    yield batch.take();
  } finally {
    await blobs.return();
  }
}

function isBlob(side: Version | undefined): side is Version & { id: string } {
  return side?.id !== undefined && side.mode !== SUBMODULE;
}
