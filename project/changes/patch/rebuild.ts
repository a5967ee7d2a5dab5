import { t } from '../../../rules-stdlib/locale/index.js';
import { Fault } from '../../../runtime/fault.js';
import { type BlobRequest, readBlobs } from '../git/blobs.js';
import type { Checkout } from '../git/checkout.js';
import { isOnlyPath, LINK } from '../git/content.js';
import { type RawPath, readablePath } from '../git/names.js';
import type { WorkingTree } from '../git/working-tree.js';
import { type Applied, applyHunks, type Direction } from './apply.js';
import { applyBinaryHunk } from './binary.js';
import type { Step } from './paths.js';

/** All that a series does to one file, in order. */
export interface FileHistory {
  steps: Step[];
  first: Step;
  last: Step;
}

/** A file's bytes at both ends of its history, a character each. An absent file is empty. */
export interface Sides {
  before: string;
  after: string;
  /** A link or a submodule. */
  onlyPath?: boolean;
  /** The patch does not hold the content, and it was found nowhere else. */
  unknown?: boolean;
}

export interface Sources {
  checkout: Checkout | undefined;
  disk: WorkingTree;
  savedWithCrlf: boolean;
}

const BINARY = '\0';

/** Rules judge whole files, so each is rebuilt from the best source that the patch fits. */
export async function rebuild(histories: FileHistory[], sources: Sources): Promise<Map<FileHistory, Sides>> {
  const sides = new Map<FileHistory, Sides>();
  const settle = (history: FileHistory, found: Sides | undefined): void => void (found && sides.set(history, found));
  const unsettled = (): FileHistory[] => histories.filter((history) => !sides.has(history));

  for (const history of histories) settle(history, fromPatchAlone(history, sources));
  const oldBlobs = await findBlobs(sources, unsettled(), ({ first }) => first.oldId);
  const newBlobs = await findBlobs(sources, unsettled().filter(isBinary), ({ last }) => last.newId);
  for (const history of unsettled()) {
    const blob = oldBlobs.get(history);
    if (isBinary(history)) settle(history, await binarySides(history, blob, newBlobs.get(history), sources));
    else settle(history, replay(history, blob, 'forward', sources) ?? fromDisk(history, sources));
  }
  const committed = await findBlobs(sources, unsettled(), ({ first }) => `HEAD:${first.from}`);
  for (const history of unsettled()) {
    const found = replay(history, committed.get(history), 'forward', sources);
    if (!found) throw fitsNowhere(history);
    settle(history, found);
  }
  return sides;
}

function fromPatchAlone(history: FileHistory, sources: Sources): Sides | undefined {
  const { first, last, steps } = history;
  if (steps.some(({ oldMode, newMode }) => isOnlyPath(oldMode) || isOnlyPath(newMode))) {
    const target = ({ hunks }: Step, sign: string): string =>
      hunks[0]?.lines.find((line) => line.sign === sign)?.text ?? '';
    return { before: target(first, '-'), after: target(last, '+'), onlyPath: true };
  }
  if (isBinary(history)) return undefined;
  if (!first.from) return replay(history, '', 'forward', sources);
  // `git diff --irreversible-delete` leaves the deleted lines out.
  if (!last.to && last.hunks.length > 0) return replay(history, '', 'backward', sources);
  return !last.to && /^(e69d|473a)/.test(first.oldId ?? '') ? { before: '', after: '' } : undefined;
}

function fromDisk(history: FileHistory, sources: Sources): Sides | undefined {
  const { first, last, steps } = history;
  const [original, result] = [first.from, last.to].map((path) => (path ? sources.disk.read(path) : undefined));
  if ((original ?? result)?.mode === LINK && steps.every(({ hunks }) => hunks.length === 0)) {
    return { before: '', after: '', onlyPath: true };
  }
  const [forward, backward] = [
    replay(history, original?.mode === LINK ? undefined : original?.bytes.toString('latin1'), 'forward', sources),
    replay(history, result?.mode === LINK ? undefined : result?.bytes.toString('latin1'), 'backward', sources),
  ];
  if (!forward || !backward) return forward ?? backward;
  // Lines added at the end of a file, or with no context, could be added again to a file that already has them.
  return (forward.fuzz - backward.fuzz || backward.confirmed - forward.confirmed) > 0 ? backward : forward;
}

function replay(
  { steps }: FileHistory,
  start: string | undefined,
  direction: Direction,
  { savedWithCrlf }: Sources,
): (Sides & Applied) | undefined {
  if (start === undefined) return undefined;
  const total: Applied = { text: start, fuzz: 0, confirmed: 0 };
  for (const step of direction === 'forward' ? steps : steps.toReversed()) {
    const applied = applyHunks(total.text, step.hunks, direction, savedWithCrlf);
    if (!applied) return undefined;
    total.text = applied.text;
    total.fuzz += applied.fuzz;
    total.confirmed += applied.confirmed;
  }
  const [before, after] = direction === 'forward' ? [start, total.text] : [total.text, start];
  return { ...total, before, after };
}

function isBinary({ steps }: FileHistory): boolean {
  return steps.some(({ binary }) => binary);
}

/** What git calls binary may be text to a rule: UTF-16, or a file marked `-diff`. */
async function binarySides(
  { first, last, steps }: FileHistory,
  oldBlob: string | undefined,
  newBlob: string | undefined,
  { disk }: Sources,
): Promise<Sides> {
  const advance = (text: string | undefined, { binary, hunks }: Step, direction: Direction): string | undefined => {
    if (binary) return applyBinaryHunk(text, binary[direction]);
    return text === undefined ? undefined : applyHunks(text, hunks, direction, false)?.text;
  };
  const original = first.from ? (oldBlob ?? (await fileWithId(disk, first.from, first.oldId))) : '';
  const result = last.to ? (newBlob ?? (await fileWithId(disk, last.to, last.newId))) : '';
  const before = original ?? steps.reduceRight((text, step) => advance(text, step, 'backward'), result);
  const after = result ?? steps.reduce((text, step) => advance(text, step, 'forward'), before);
  if (before !== undefined && after !== undefined) return { before, after };
  return { before: BINARY, after: BINARY, unknown: !before?.includes(BINARY) && !after?.includes(BINARY) };
}

async function fileWithId(disk: WorkingTree, path: RawPath, id: string | undefined): Promise<string | undefined> {
  const file = disk.read(path);
  if (!file || !id) return undefined;
  if (file.bytes.length < file.size) return BINARY;
  const { createHash } = await import('node:crypto');
  const hashes = ['sha1', 'sha256'].map((name) => createHash(name).update(`blob ${file.size}\0`).update(file.bytes));
  return hashes.some((hash) => hash.digest('hex').startsWith(id)) ? file.bytes.toString('latin1') : undefined;
}

async function findBlobs(
  { checkout }: Sources,
  histories: FileHistory[],
  nameOf: (history: FileHistory) => string | undefined,
): Promise<Map<FileHistory, string>> {
  const found = new Map<FileHistory, string>();
  if (!checkout) return found;
  const requests = histories.flatMap((history): (BlobRequest & { history: FileHistory })[] => {
    const name = nameOf(history);
    return name && !/^0+$|[\r\n]/.test(name) ? [{ history, name, path: pathOf(history) }] : [];
  });
  let index = 0;
  for await (const blobs of readBlobs(checkout, requests)) {
    for (const blob of blobs) {
      const request = requests[index++];
      if (blob && request) found.set(request.history, blob.bytes.toString('latin1'));
    }
  }
  return found;
}

function pathOf({ first, last }: FileHistory): RawPath {
  return first.from ?? last.to ?? first.to ?? '';
}

function fitsNowhere(history: FileHistory): Fault {
  return new Fault(
    'bad-patch',
    t('the patch does not fit {path}, on disk or in git, applied or not', { path: readablePath(pathOf(history)) }),
    t('Check out or fetch the commit that the patch was made from, or make the patch again.'),
  );
}
