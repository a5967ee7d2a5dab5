import { lstatSync, type Stats } from 'node:fs';
import { t } from '../../rules-stdlib/locale/index.js';
import { Fault, isFault } from '../../runtime/fault.js';
import { type Checkout, openCheckout } from '../changes/git/checkout.js';
import { SUBMODULE } from '../changes/git/content.js';
import { Conversions } from '../changes/git/conversions.js';
import { listUnstaged, listWorking } from '../changes/git/listing.js';
import { type RawPath, rawPath } from '../changes/git/names.js';
import { runGit } from '../changes/git/run.js';
import type { WorkingFile } from '../changes/git/working-tree.js';
import { unlessFault } from '../system/attempt.js';
import { parseState } from '../system/cache.js';
import { type Conversation, START_FILE } from './conversation.js';
import { startSecond } from './origins.js';
import { markAt, markOf, readReflog } from './reflog.js';
import isStartNote, { type DirtyFile, type StartNote } from './start.validator.js';
import { type Submodule, submodulesIn } from './submodules.js';

/** Past these, only a file's times are kept. Should it then change, it is judged against its commit. */
const LARGEST_COPY = 8 * 2 ** 20;
const LARGEST_PACK = 128 * 2 ** 20;
/** Only a wrong clock makes more than a few. */
const MOST_RECENT = 100;
const UNKNOWN: StartNote = { format: 1, at: 0, dirty: [] };

/** What this program writes as it runs, and the bundle, which a hook has brought up to date before it judges. */
const OWN_STATE = /(^|\/)\.agentdoc\/harness\/(cache\/|hook-payloads\/|learning-log\.jsonl(\.1)?$|rules\.wasm$)/;

export function isOwnState(path: string): boolean {
  return OWN_STATE.test(path);
}

interface StartOptions {
  /** The conversation may have written some of what is not committed, so only HEAD is noted. */
  isUnderWay: boolean;
  /** Conversations with no id share one state, so a backup note could be another's. */
  hasId: boolean;
}

/** Notes HEAD and what is not committed, or brings back a note that was deleted with the cache. */
export async function noteStart(
  root: string,
  conversation: Conversation,
  { isUnderWay, hasId }: StartOptions,
): Promise<void> {
  let note: StartNote = { format: 1, at: isUnderWay ? 0 : Date.now(), dirty: [] };
  let backup: Conversation | undefined;
  try {
    const checkout = await openCheckout(root);
    backup = hasId ? conversation.backupIn(checkout.gitFolder) : undefined;
    note = (backup && noteOf(backup)) ?? (await takeNote(checkout, conversation, note.at));
  } finally {
    // Even an empty note is kept: a later try would take the conversation's own work for what was there before.
    if (!conversation.has(START_FILE)) conversation.write(START_FILE, JSON.stringify(note));
  }
  conversation.pruneOthers();
  if (backup) keepBackup(backup, note);
}

/** `at` is 0 where the conversation is under way. */
async function takeNote(checkout: Checkout, conversation: Conversation, at: number): Promise<StartNote> {
  const [reflog, recent, copies] = await Promise.all([
    readReflog(checkout),
    at === 0 ? '' : runGit(checkout, ['rev-list', '--branches', `--max-age=${startSecond({ at })}`, `-${MOST_RECENT}`]),
    at === 0 ? { dirty: [] } : copyDirtyFiles(checkout, conversation, at),
  ]);
  const ids = recent.toString().split('\n').filter(Boolean);
  return { format: 1, at, head: checkout.head ?? null, reflog: markOf(reflog), recent: ids, ...copies };
}

function noteOf(conversation: Conversation): StartNote | undefined {
  return parseState(conversation.read(START_FILE)?.toString(), isStartNote);
}

/** The backup has the times of the files that were not committed, and no copies of them. */
function keepBackup(backup: Conversation, note: StartNote): void {
  try {
    if (!backup.has(START_FILE)) backup.write(START_FILE, JSON.stringify(withoutCopies(note)));
    backup.pruneOthers();
  } catch (error) {
    // Some sandboxes make git's folder read-only. The note itself is kept, so no verdict is lost.
    if (!isFault(error)) throw error;
  }
}

function withoutCopies(note: StartNote): StartNote {
  return { ...note, pack: undefined, dirty: note.dirty.map(({ path, stamp }) => ({ path, stamp })) };
}

/** A start note, and the files that it kept. */
export class Start {
  readonly dirty: ReadonlyMap<RawPath, DirtyFile>;
  private pack: Buffer | undefined;

  private constructor(
    readonly note: StartNote,
    private readonly conversation: Conversation | undefined,
    /** There was a note, and it cannot be read. */
    readonly isLost = false,
  ) {
    this.dirty = new Map(note.dirty.map((file) => [file.path, file]));
  }

  /** A note that is damaged gives way to its backup. Without either, the start is HEAD. */
  static read(conversation: Conversation | undefined, { gitFolder }: Checkout): Start {
    const own = conversation && noteOf(conversation);
    if (own && (!own.pack || conversation.has(own.pack))) return new Start(own, conversation);
    const note = own ? withoutCopies(own) : conversation?.has(START_FILE) && noteOf(conversation.backupIn(gitFolder));
    return new Start(note || UNKNOWN, conversation, note === undefined && conversation !== undefined);
  }

  /** A submodule has a note only if it was dirty. Otherwise its own reflog says where it stood. */
  async inSubmodule(checkout: Checkout, { root, recorded }: Submodule): Promise<Start> {
    const conversation = this.conversation?.inSubmodule(root);
    const { at } = this.note;
    if (at === 0 || conversation?.has(START_FILE)) return Start.read(conversation, checkout);
    const mark = markAt(await readReflog(checkout), startSecond(this.note), recorded);
    return new Start({ format: 1, at, ...mark, recent: recorded ? [recorded] : [], dirty: [] }, conversation);
  }

  copyOf({ copy }: DirtyFile): WorkingFile | undefined {
    if (!copy) return undefined;
    this.pack ??= this.conversation?.read(this.note.pack ?? '');
    const bytes = this.pack?.subarray(copy.offset, copy.offset + copy.length);
    if (bytes?.length === copy.length) return { bytes, size: copy.size, mode: copy.mode };
    throw new Fault('file-access', t("the copy of the conversation's start is damaged"), t('run `reqbank gate`'));
  }
}

export function stampOf(checkout: Checkout, path: RawPath): string {
  const stats = statsOf(checkout, path);
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}

async function copyDirtyFiles(
  checkout: Checkout,
  conversation: Conversation,
  at: number,
): Promise<Pick<StartNote, 'dirty' | 'pack'>> {
  const listing = await listWorking(checkout, checkout.head, listUnstaged(checkout));
  for (const { root } of submodulesIn(checkout, listing)) {
    const inner = conversation.inSubmodule(root);
    inner.write(START_FILE, JSON.stringify(await takeNote(await openCheckout(root), inner, at)));
  }
  const disk = await Conversions.of(checkout, [...listing.keys()]);
  const dirty: DirtyFile[] = [];
  const copies: Buffer[] = [];
  let offset = 0;
  for (const [path, { before, after }] of listing) {
    if (isOwnState(path)) continue;
    const stamp = stampOf(checkout, path);
    const isKept = (after ?? before)?.mode !== SUBMODULE && offset < LARGEST_PACK;
    const file =
      isKept && Number.parseInt(stamp, 10) <= LARGEST_COPY ? unlessFault(() => disk.fromDisk(path)) : undefined;
    dirty.push({ path, stamp, copy: file && { offset, length: file.bytes.length, size: file.size, mode: file.mode } });
    if (file) copies.push(file.bytes);
    offset += file?.bytes.length ?? 0;
  }
  if (copies.length === 0) return { dirty };
  // Hooks that start together each write a pack, so that the note which stays fits its own.
  const pack = `start-${process.pid}.pack`;
  conversation.write(pack, Buffer.concat(copies));
  return { dirty, pack };
}

function statsOf(checkout: Checkout, path: RawPath): Stats | undefined {
  try {
    return lstatSync(Buffer.from(`${rawPath(checkout.folder)}/${path}`, 'latin1'), { throwIfNoEntry: false });
  } catch {
    // A folder on the way has become a file.
    return undefined;
  }
}
