import { posix } from 'node:path';
import type { ModuleFiles } from '../../grammars/reexports/names.js';
import { canReexport } from '../../grammars/text/import-changes.js';
import type { Edits } from '../edits.js';
import { addPath, type ProbedProject, sourceOf } from './project.js';

/** The project after a change, or as one of its parents had it. */
export class ProbedVersion implements ModuleFiles {
  private readonly editedFolders = new Map<string, Set<string>>();

  constructor(
    private readonly project: ProbedProject,
    private readonly edited: Edits,
  ) {
    for (const [path, version] of this.edited) if (version) addPath(this.editedFolders, path);
  }

  has(path: string): boolean {
    if (this.edited.has(path)) return this.edited.get(path) !== undefined;
    return this.project.namesIn(posix.dirname(path)).has(posix.basename(path));
  }

  /** The one step that needs the whole project listed. */
  async modules(): Promise<string[]> {
    const paths = new Set([...(await this.project.list()), ...this.edited.keys()]);
    return [...paths].filter((path) => canReexport(path) && (!this.edited.has(path) || this.edited.get(path)));
  }

  foldersIn(folder: string): string[] {
    return [...new Set([...this.project.namesIn(folder), ...(this.editedFolders.get(folder) ?? [])])]
      .filter((name) => name.endsWith('/') && !name.startsWith('.') && name !== 'node_modules/')
      .map((name) => posix.join(folder, name.slice(0, -1)))
      .sort();
  }

  async text(path: string): Promise<string> {
    return this.edited.has(path) ? sourceOf(this.edited.get(path)?.content) : this.project.text(path);
  }
}
