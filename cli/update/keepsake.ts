import { cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { accessFault, readIfPresent, writeAtomically } from '../../ledger/files.js';
import { alteredFiles, MANIFEST_FILE, readManifest } from '../../project/copy-manifest.js';

/**
 * Keeps the project's copy and some files as they are now, and returns what puts them back. The release being
 * installed is not trusted to undo its own work: it may be killed, or be what is broken.
 */
export function keep(copy: string, paths: readonly string[], scratch: string): () => void {
  const files = paths.map((path) => ({ path, content: readIfPresent(path) }));
  const kept = join(scratch, 'kept');
  const exactly = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true };
  const state = (): string => {
    const manifest = readManifest(copy);
    const marks = [MANIFEST_FILE, 'VERSION'].map((name) => readIfPresent(join(copy, name)));
    return [...marks, manifest && alteredFiles(copy, manifest)].join('\0');
  };
  const before = state();
  const hasChanged = (): boolean => {
    try {
      return state() !== before;
    } catch {
      return true;
    }
  };
  cpSync(copy, kept, exactly);

  return () => {
    for (const { path, content } of files) {
      if (!content) rmSync(path, { force: true });
      else if (!readIfPresent(path)?.equals(content)) writeAtomically(path, content);
    }
    const [staged, retired] = [`${copy}.reqbank-new`, `${copy}.reqbank-old`];
    try {
      for (const leftover of [staged, retired]) rmSync(leftover, { recursive: true, force: true });
      if (!hasChanged()) return;
      cpSync(kept, staged, exactly);
      if (existsSync(copy)) renameSync(copy, retired);
      renameSync(staged, copy);
      rmSync(retired, { recursive: true, force: true });
    } catch (error) {
      throw accessFault('write', copy, error);
    }
  };
}
