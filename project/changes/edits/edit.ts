// An agent's edit, apart from any client's words for it. `targets.ts` finds its files, `rebuild.ts` works out what it
// would leave in them, and `rewrite.ts` puts fixes into its texts. Nothing here writes a file.

/** What an agent's tool is asked to do to files. Paths are absolute. */
export type Edit =
  | { kind: 'write'; path: string; content: string; appends: boolean }
  | { kind: 'replace'; path: string; replacements: Replacement[] }
  | { kind: 'notebook'; path: string; cell: CellEdit }
  | { kind: 'patch'; cwd: string; patch: string }
  | { kind: 'delete'; path: string }
  /** Edits that are made in turn by one call. */
  | { kind: 'batch'; edits: Edit[] }
  /** The file is written, and the call does not show with what. */
  | { kind: 'opaque'; path: string };

export interface Replacement {
  old: string;
  new: string;
  everywhere: boolean;
  /** What the tool overlooks where the old text is not in the file as it was given. */
  forgives?: 'quotes' | 'spacing';
}

export interface CellEdit {
  mode: 'replace' | 'insert' | 'delete';
  /** An id, or `cell-N` for a place. With none, a cell is inserted at the start. */
  id: string | undefined;
  type: string | undefined;
  source: string;
}

/** The texts that the tool puts into files. A fix may rewrite these, and nothing else. */
export function textsOf(edit: Edit): string[] {
  if (edit.kind === 'write') return [edit.content];
  if (edit.kind === 'replace') return edit.replacements.map((replacement) => replacement.new);
  if (edit.kind === 'batch') return edit.edits.flatMap(textsOf);
  if (edit.kind === 'notebook') return [edit.cell.source];
  return edit.kind === 'patch' ? [edit.patch] : [];
}
