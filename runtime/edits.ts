// A version of a project is the one below it with some files laid on top.

import type { FileChange, FileVersion } from './change.js';

/** By path; nothing for a file that is gone. */
export type Edits = ReadonlyMap<string, FileVersion | undefined>;

/** What turns a project into that side of these changes. */
export function editsTo(side: 'before' | 'after', files: readonly FileChange[]): Edits {
  const edits = new Map<string, FileVersion | undefined>();
  for (const { [side === 'after' ? 'before' : 'after']: gone } of files) if (gone) edits.set(gone.path, undefined);
  for (const { [side]: present } of files) if (present) edits.set(present.path, present);
  return edits;
}
