import type { FileChange, FileVersion } from '../../../runtime/change.js';
import type { Checkout } from './checkout.js';
import { isOnlyPath, isTooLarge, SUBMODULE, UNREADABLE } from './content.js';
import type { ListedFile, Version } from './listing.js';
import { rawPath, readablePath } from './names.js';
import { type Candidate, candidate, pairIdentical, pairRenames } from './renames.js';
import { runGit } from './run.js';
import { type LoadedFile, type LoadedVersion, loadFiles } from './versions.js';
import type { WorkingFile } from './working-tree.js';

const EMPTY_BLOBS = [
  'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391',
  '473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813',
];

/** Joins each deleted file to the added one that it became, and sorts by path. */
async function findRenames(checkout: Checkout, differences: ListedFile[]): Promise<ListedFile[]> {
  const result = differences.filter(({ before, after }) => before && after);
  const oneSided = differences.filter(({ before, after }) => !before || !after);
  const deleted = new Set(oneSided.flatMap(({ before }) => before ?? []).sort(byPath));
  const added = new Set(oneSided.flatMap(({ after }) => after ?? []).sort(byPath));
  const join = (before: Version, after: Version): void => {
    deleted.delete(before);
    added.delete(after);
    result.push({ before, after });
  };

  // Equal object ids settle most moves before any file is read.
  for (const [before, after] of pairIdentical([...deleted], [...added], storedIdentity)) join(before, after);
  if (deleted.size > 0 && added.size > 0) {
    const sources: Candidate<Version>[] = [];
    const targets: Candidate<Version>[] = [];
    for await (const batch of loadFiles(checkout, unpaired(deleted, added))) {
      for (const { listed, before, after } of batch) {
        if (listed.before && before) sources.push(candidate(listed.before, before));
        if (listed.after && after) targets.push(candidate(listed.after, after));
      }
    }
    for (const [before, after] of pairRenames(sources, targets)) join(before, after);
  }
  return [...result, ...unpaired(deleted, added)].sort((a, b) => byPath(a.after ?? a.before, b.after ?? b.before));
}

/** The files of a change, read as they are asked for. One that ends up as it began is left out. */
export async function* readFiles(checkout: Checkout, differences: ListedFile[]): AsyncGenerator<FileChange, void> {
  const prefixLength = rawPath(checkout.prefix).length;
  const versionOf = (side: LoadedVersion): FileVersion =>
    fileVersion(readablePath(side.path.slice(prefixLength)), side);
  const fileChange = ({ before, after, isPointer }: LoadedFile): FileChange => {
    const file = { before: before && versionOf(before), after: after && versionOf(after) };
    // The text cannot be compared with its pointer, which the kernel is given so that it can say so.
    if (isPointer && file.after) file.after.content = null;
    return withoutFalseRemovals(file, after);
  };

  const doubtful: ListedFile[] = [];
  for await (const batch of loadFiles(checkout, await findRenames(checkout, differences))) {
    for (const loaded of batch) {
      const outcome = compare(loaded);
      if (outcome === 'different') yield fileChange(loaded);
      else if (outcome === 'ask-git') doubtful.push(loaded.listed);
    }
  }
  for await (const batch of loadFiles(checkout, await changedForGit(checkout, doubtful))) {
    yield* batch.filter(({ before, after }) => before || after).map(fileChange);
  }
}

export function fileVersion(path: string, file: WorkingFile): FileVersion {
  if (isTooLarge(file, path)) return { path, content: null, unread: 'too-large' };
  return { path, content: isOnlyPath(file.mode) ? null : file.bytes };
}

/** Where the later side could not be read, all that the earlier one held would seem to have been taken out. */
export function withoutFalseRemovals({ before, after }: FileChange, later: WorkingFile | undefined): FileChange {
  if (before && (after?.unread || later?.mode === UNREADABLE)) return { before: { ...before, content: null }, after };
  return before && after ? { before, after } : before ? { before } : after ? { after } : {};
}

function compare({ before, after, isConverted }: LoadedFile): 'same' | 'different' | 'ask-git' {
  if (!before && !after) return 'same';
  if (!before || !after || before.path !== after.path || before.mode !== after.mode) return 'different';
  if (after.id || after.mode === SUBMODULE) return before.id === after.id ? 'same' : 'different';
  if (before.size === after.size && before.bytes.equals(after.bytes)) {
    return after.bytes.length === after.size ? 'same' : 'ask-git';
  }
  return !isOnlyPath(after.mode) && (isConverted || onlyGainsReturns(before.bytes, after.bytes))
    ? 'ask-git'
    : 'different';
}

/** Whether git would store such a file as it was depends on `core.autocrlf` and on attributes. */
function onlyGainsReturns(stored: Buffer, onDisk: Buffer): boolean {
  if (onDisk.length <= stored.length || !onDisk.includes(0x0d)) return false;
  let matched = 0;
  for (let index = 0; index < onDisk.length; index++) {
    if (onDisk[index] === stored[matched]) matched++;
    else if (onDisk[index] !== 0x0d) return false;
  }
  return matched === stored.length;
}

async function changedForGit(checkout: Checkout, differences: ListedFile[]): Promise<ListedFile[]> {
  if (differences.length === 0) return [];
  const quoted = differences.map(({ after }) => `"${after?.path.replace(/["\\]/g, '\\$&').replace(/\n/g, '\\n')}"\n`);
  const output = await runGit(checkout, ['hash-object', '--stdin-paths'], Buffer.from(quoted.join(''), 'latin1'));
  const ids = output.toString().split('\n');
  return differences.filter(({ before }, index) => before?.id !== ids[index]);
}

function storedIdentity({ id, mode }: Version): string | undefined {
  return id && !EMPTY_BLOBS.includes(id) ? `${isOnlyPath(mode) ? mode : ''} ${id}` : undefined;
}

function unpaired(deleted: Set<Version>, added: Set<Version>): ListedFile[] {
  return [...[...deleted].map((before) => ({ before })), ...[...added].map((after) => ({ after }))];
}

function byPath(a: Version | undefined, b: Version | undefined): number {
  return (a?.path ?? '') < (b?.path ?? '') ? -1 : 1;
}
