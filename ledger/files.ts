import { chmodSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Fault } from '../runtime/fault.js';

export function isMissing(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ENOENT' || code === 'ENOTDIR';
}

export function accessFault(verb: 'read' | 'write', path: string, error: unknown): Fault {
  const { code, message } = error as NodeJS.ErrnoException;
  const remedy = code === 'ENOSPC' ? 'free some disk space' : 'check that it is a file, and its permissions';
  return new Fault('file-access', `could not ${verb} ${path}: ${message}`, remedy);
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

/** A reader sees the old file or the new one, whenever the writer is killed. Permissions and links are kept. */
export function writeAtomically(path: string, content: Uint8Array | string): void {
  let temporary: string | undefined;
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    const target = old ? realpathSync.native(path) : path;
    mkdirSync(dirname(target), { recursive: true });
    temporary = `${target}.${process.pid}.tmp`;
    writeFileSync(temporary, content);
    if (old) chmodSync(temporary, old.mode);
    renameSync(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw accessFault('write', path, error);
  }
}
