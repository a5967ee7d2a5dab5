import type { FileChange, FileVersion } from '../../runtime/change.js';
import { inverse } from './compose.js';
import { isBelow, type Snapshot } from './index.js';

/** `base` as these edits would leave it. */
export function overlay(base: Snapshot, edits: readonly FileChange[]): Snapshot {
  const edited = new Map<string, FileVersion | undefined>();
  for (const { before } of edits) if (before) edited.set(before.path, undefined);
  for (const { after } of edits) if (after) edited.set(after.path, after);
  const isUnedited = (path: string): boolean => !edited.has(path);
  return {
    root: base.root,
    source: 'memory',
    overlay: { base, edits },
    async list(folder = '') {
      const written = [...edited].flatMap(([path, version]) => (version && isBelow(folder, path) ? [path] : []));
      return [...(await base.list(folder)).filter(isUnedited), ...written];
    },
    async stamps() {
      const stamps = await base.stamps?.();
      for (const [path, version] of edited) {
        if (version) stamps?.byPath.set(path, '');
        else stamps?.byPath.delete(path);
      }
      return stamps;
    },
    namesOnDisk: base.namesOnDisk,
    async read(paths) {
      const files = await base.read(paths.filter(isUnedited));
      for (const version of paths.map((path) => edited.get(path)))
        if (version) files.set(version.path, version.content);
      return files;
    },
  };
}

/** The two sides of some edits, which `base` either holds already or is about to be given. */
export function sidesOf(
  base: Snapshot,
  edits: readonly FileChange[],
  areApplied: boolean,
): { before: Snapshot; after: Snapshot } {
  const before = areApplied ? overlay(base, edits.map(inverse)) : base;
  return { before, after: overlay(before, edits) };
}

/** A project with no file, for overlays that stand on nothing. */
export function emptySnapshot(): Snapshot {
  return { root: '', source: 'memory', list: async () => [], read: async () => new Map() };
}
