/** A file on one side of a change. */
export interface FileVersion {
  /** From the project's root, with `/` between folders. */
  path: string;
  /** The bytes as saved, or text. `null` for what is only a path: a symbolic link or a submodule. */
  content: Uint8Array | string | null;
}

/** An added file has no `before`, a deleted one no `after`, and a renamed one has two paths. */
export interface FileChange {
  before?: FileVersion;
  after?: FileVersion;
}

/** Read once and in any order, so a large change need not be in memory all at once. */
export type FileChanges = Iterable<FileChange> | AsyncIterable<FileChange>;

export interface Change {
  files: FileChanges;
  /** While a merge is being concluded: the same result, compared with each of its other parents. */
  otherParents?: FileChanges[];
}
