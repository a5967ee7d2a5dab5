import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { t } from '../../rules-stdlib/locale/index.js';
import { Fault } from '../../runtime/fault.js';

/** For a `.gitignore` in the project's root: the paths of `isLeftover`. */
export const LEFTOVER_PATTERNS = ['.reqbank-*.tmp', '/.harness.reqbank-*/'];

/** Between the tries of a rename. They come to two seconds. */
const FIRST_PAUSE_MILLISECONDS = 4;
const LAST_PAUSE_MILLISECONDS = 1024;

const swept = new Set<string>();

export function isMissing(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ENOENT' || code === 'ENOTDIR';
}

export function accessFault(verb: 'read' | 'write', path: string, error: unknown): Fault {
  const { code, message } = error as NodeJS.ErrnoException;
  const remedy = code === 'ENOSPC' ? t('free some disk space') : t('check that it is a file, and its permissions');
  const problem =
    verb === 'read'
      ? t('could not read {path}: {message}', { path, message })
      : t('could not write {path}: {message}', { path, message });
  return new Fault('file-access', problem, remedy);
}

export function readIfPresent(path: string): Buffer | undefined {
  try {
    // Throwing costs a hook more than asking first.
    return statSync(path, { throwIfNoEntry: false }) && readFileSync(path);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw accessFault('read', path, error);
  }
}

/**
 * A reader sees the old file or the new one, whenever the writer is killed. Links are kept, and so are permissions
 * unless `mode` is given. A pipe or a device, such as `/dev/null`, is written to and not replaced.
 */
export function writeAtomically(path: string, content: Uint8Array | string | Generator<string>, mode?: number): void {
  let temporary: string | undefined;
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    const isWhole = typeof content === 'string' || content instanceof Uint8Array;
    if (old?.isFIFO() || old?.isCharacterDevice()) {
      writeFileSync(path, isWhole ? content : [...content].join(''));
      return;
    }
    const target = old ? realpathSync.native(path) : path;
    const permissions = mode ?? old?.mode;
    if (!old) mkdirSync(dirname(target), { recursive: true });
    sweep(dirname(target));
    temporary = join(dirname(target), `.reqbank-${process.pid}.tmp`);
    // A private file's text must not be readable on the way.
    writeFileSync(temporary, isWhole ? content : '', { mode: permissions });
    if (!isWhole) for (const piece of content) writeFileSync(temporary, piece, { flag: 'a' });
    if (permissions !== undefined) chmodSync(temporary, permissions);
    rename(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw accessFault('write', path, error);
  }
}

/** Windows refuses to rename a file that a virus scanner, an indexer or a reader has open, which is soon over. */
export function rename(from: string, to: string): void {
  for (let pause = FIRST_PAUSE_MILLISECONDS; ; pause *= 2) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const isBusy = code === 'EPERM' || code === 'EBUSY' || (code === 'EACCES' && process.platform === 'win32');
      if (!isBusy || pause > LAST_PAUSE_MILLISECONDS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}

/** Whether a path, written with `/`, is one that a killed run of reqbank left behind. */
export function isLeftover(path: string): boolean {
  return /(^|\/)(\.reqbank-\d+\.tmp$|\.harness\.reqbank-(new|old)\/)/.test(path);
}

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes the temporary files of writers that were killed. A folder is read once, however much is written to it. */
function sweep(folder: string): void {
  if (swept.has(folder)) return;
  swept.add(folder);
  try {
    for (const name of readdirSync(folder)) {
      const writer = /^\.reqbank-(\d+)\.tmp$/.exec(name)?.[1];
      if (writer && !isRunning(Number(writer))) rmSync(join(folder, name), { force: true });
    }
  } catch {
    // Another user's leftover is no reason to refuse this write.
  }
}

/** Lends a private folder for the length of some work. */
export async function withTemporaryFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  let folder: string;
  try {
    folder = mkdtempSync(join(tmpdir(), 'reqbank-'));
  } catch (error) {
    throw accessFault('write', tmpdir(), error);
  }
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
