/**
 * The messages between the kernel and the runtime. They are read front to back, and made of the words, lists and
 * strings of `layout.ts`, with no padding.
 */

/**
 * `add` takes two sides, each a `Presence`; then a path unless absent; then the text, if it has any. For a file, hosts
 * after release 1.0 go on with each side's path in NFC and its `Flaw`. Where the file's imports may have changed, and
 * that matters to a rule, there follows a string: where they lead, a line for each.
 */
export enum Presence {
  Absent,
  PathOnly,
  /** Binary, if a NUL is among its first `BINARY_PROBE_LENGTH` bytes. */
  Bytes,
  Text,
  /**
   * A shell line, as the after side of a file with no path. Hosts after release 1.0 go on with a list: an offset and
   * a name for each branch of each command whose branches are known.
   */
  Command,
  /** A commit's message, as the after side of a file whose path is the commit's id, if it has one. */
  Message,
  PartOfMessage,
}

export const BINARY_PROBE_LENGTH = 8000;

/** Why a file's content cannot be judged in full. From `TooLargeToRead` to `Binary`, it is not searched at all. */
export enum Flaw {
  None,
  NotUtf8,
  NotText,
  TooLargeToParse,
  TooLargeToRead,
  LfsPointer,
  Binary,
  PartlyParsed,
  SyntaxError,
}

/**
 * `question` gives an id and a list of subjects. Each is a path, the address and length of its text, and a list of
 * queries: a `TopicCode`, a detail, a depth, and a list of start and end offsets.
 */
export enum TopicCode {
  Text,
  Guard,
  Directive,
  Call,
  Use,
  Owner,
  Import,
  Condition,
  Shape,
  Query,
  Command,
  Ancestor,
  Descendant,
  Definition,
}

/**
 * `answer` takes the id and, for each subject, a `ReadingCode`, a list of owners, and a list of sites for each query.
 * An owner is its key, name and qualified name, its body and a list of comments; then, except for the kernel of
 * release 1.0, the index of its outer owner or -1, 1 if it is only a legacy one, and its span.
 * A site is its span, owner, statement and `SiteFlag` bits; then each part that a `Has…` flag announces, in their order.
 */
export enum ReadingCode {
  Parsed,
  Broken,
  Text,
  Oversize,
  Overrun,
  Partial,
}

export enum SiteFlag {
  InString = 1 << 0,
  InComment = 1 << 1,
  Quoted = 1 << 2,
  InTest = 1 << 3,
  Unsure = 1 << 4,
  Bound = 1 << 5,
  Replaceable = 1 << 6,
  Negated = 1 << 7,
  WasText = 1 << 24,
  /** A string. */
  HasArguments = 1 << 8,
  /** A `ModuleForm`. Its names then have `/` between their segments. */
  HasModule = 1 << 9,
  /** A list of strings: spellings, or a command's words. */
  HasNames = 1 << 10,
  /** A span. */
  HasCover = 1 << 11,
  /** A list of `Step`s. An operand is followed by its text. */
  HasFormula = 1 << 12,
  /** A label, a span and a list of shapes; then, except for the kernel of release 1.0, a `ShapeRole` and an alias. */
  HasShape = 1 << 13,
  /** A string. Never sent to the kernel of release 1.0. */
  HasVariable = 1 << 14,
  /** A command's subcommands come first among its words. The host of release 1.0 gives them only as written. */
  Normalized = 1 << 15,
  /** The index of an owner. Never sent to the kernel of release 1.0, which is given that owner as the site's own. */
  HasLegacyOwner = 1 << 16,
  TypeOnly = 1 << 17,
  /** A list of strings. Sent only to a kernel that asked for `CallDetail.Types`. */
  HasNamesByType = 1 << 18,
  /** A list of strings, after all other parts. */
  HasResolved = 1 << 25,
}

/** What a query about calls wants besides. */
export enum CallDetail {
  Annotations = 1 << 0,
  Types = 1 << 1,
  Extent = 1 << 2,
  Arguments = 1 << 3,
}

/** The most that any rule does with imports: `importUse` says it of the bundle, and `importUseAt` of a file. */
export enum ImportUse {
  None,
  /** It names packages only, so where an import leads matters only if that is to another package. */
  Packages,
  Resolved,
  /** It has `through: imports`. */
  Followed,
}

/**
 * A version of the project is 1 after the change, and 2 and on for its parents. It is the depth of a query about imports
 * that are to be resolved.
 */
export const AFTER_VERSION = 1;

/**
 * `followImports` takes, for each parent, 1 if a manifest now sends imports elsewhere. It gives a list of requests: one
 * of these, a version and a path. `supplyImports` takes a request's index, and then a list of paths for `Files`.
 * For the others it takes a string and a list of imports. An import is its span, `SiteFlag` bits, the end of its cover, a
 * `ModuleForm`, and three lists of strings: its names, what it resolves to, and the files that it loads.
 */
export enum ImportRequest {
  /** The source files. */
  Files,
  /**
   * The file is read as text, which may give too many imports and gives none of their spans. Where they may have other
   * names too, the string holds every word of those.
   */
  Outline,
  /** The file is parsed, and the string is its text. */
  Imports,
}

// `followReexports` gives a list of files. Each is its parent's index, a list of names, and for the side before and the
// side after a path and the address and length of its text. `supplyReexports` takes, for each of those sides, a list of
// the callees that start with one of the names: the last word, and two lists of spellings. The first has those that a
// site of the call has too, and the second those that other files give it.
//
// `changedExporters` gives a list of the files so far whose exports may stand for something else: a parent's index and
// a path. `weighExports` takes a list of those exports: a name, an `ExportChange`, and its spellings before and after.
// It gives a word for each, which is 1 where its callers are to come by `addImporter`.

export enum ExportChange {
  Rebound,
  Added,
  Removed,
}

export enum Step {
  Operand,
  Not,
  And,
  Or,
}

/**
 * `compare` gives a list of the findings that wait for the host: a rule, a path and a text. `settle` takes a
 * `ReplyCode` and a clause for each. Then 1 if the tests of blocked clauses have passed; a list of the ways in which
 * the policy was weakened, as a path and a line each; and the baseline: a list of exempt clauses and a list of
 * entries. An entry is a clause, an identity, a path, an owner, a `CauseCode`, a count, how many were standing, and a
 * list of statement hashes.
 */
export enum ReplyCode {
  /** Recall has no clause for the path, or the test case was not run. */
  Unknown,
  Clause,
  TestPassed,
  TestFailed,
}

/**
 * `decide` gives a `Level` and a list of findings. A finding is a rule, the index of its reply or weakening, a
 * `Level`, a `CauseCode`, a `Suppression`, 1 for the after side, a path, line, column, end line, end column, a text,
 * its column, an owner, start and end offsets, how many are standing, and a statement hash.
 */
export enum Level {
  Allow,
  Warn,
  Modify,
  Review,
  Block,
}

export enum CauseCode {
  Introduced,
  Removed,
  ArgumentsChanged,
  NegationDropped,
  PathAdded,
  PathModified,
  PathDeleted,
  PathRenamed,
  Flipped,
  CommandRun,
  Missing,
  TestFailed,
  Weakened,
  Changed,
}

export enum Suppression {
  None,
  Ignore,
  Baseline,
}

/**
 * `details`, which the kernel of release 1.0 lacks, gives one of these for each finding of `decide`. Then a list of
 * the files that some rule could not judge in full: a path, a `Flaw`, and 1 if only the old side has it.
 */
export enum Cancellable {
  Never,
  ByMove,
  ByCompanion,
}

/** After a trap, `refusal` gives one of these and a path. */
export enum Limit {
  None,
  TooManyMatches,
  TooManyMoves,
  TooLargeToParse,
  TooManyOperands,
  TooManySteps,
  LineTooLong,
  /** With these two, the path is followed by a colon and the entry's name. */
  TooManyPaths,
  TooManyCalls,
}

export const MAX_MATCHES = 1000000;
export const MAX_OPERANDS = 12;
