/**
 * The bundle's layout and the kernel's messages. This file is both TypeScript and AssemblyScript, so the compiler,
 * the runtime and the kernel cannot disagree about a number.
 *
 * Tables are little-endian 32-bit words. A record is a run of words, and an enum below names them. A reference is
 * a byte offset from the start of the tables, and 0 is none. A list is a count and then that many words. A string
 * is a length and then that many bytes of UTF-8.
 *
 * Messages are read front to back, and made of the same words and strings with no padding.
 */

/** Raised whenever an older runtime would misread a bundle. */
export const BUNDLE_FORMAT = 1;

/** The last section of every bundle, in every format: a `Seal` record. */
export const SEAL_SECTION = 'reqbank';
/** JSON: the compiler's version and the digest of the bank. */
export const ORIGIN_SECTION = 'reqbank.origin';
/** Shelves: a count, that many end offsets, then the cards. A card is a JSON array, decoded only when it is shown. */
export const CLAUSE_SECTION = 'reqbank.clauses';
export const RULE_SECTION = 'reqbank.rules';
export const TEST_SECTION = 'reqbank.tests';
export const SCOPE_SECTION = 'reqbank.scopes';
/** In the order of `Header.ModulePaths`. */
export const PATH_SECTION = 'reqbank.paths';
/** Which entries hold which terms: a `RecallHeader` and what it describes. Entries are the clauses, then the tests. */
export const RECALL_SECTION = 'reqbank.recall';

export enum Seal {
  Format,
  /** The CRC-32 of every byte before this word. A flipped bit in a table would still be a valid module. */
  Checksum,
  Words,
}

export enum ClauseCard {
  Id,
  Title,
  Clarification,
  /** Of the file in which the clause and its assertions are written. */
  Path,
  Line,
  Tags,
  /** Its assertions are a run on the rule shelf. */
  FirstRule,
  Rules,
  /** Places on the test shelf. */
  Tests,
}

export enum TestCard {
  Id,
  Title,
  Tags,
  Path,
  Line,
  When,
  Expect,
  Verify,
}

/** A scope's clauses and paths are runs on their shelves. */
export enum ScopeCard {
  Name,
  FirstClause,
  Clauses,
  FirstPath,
  Paths,
  Rules,
}

export enum PathCard {
  /** A place on the scope shelf. */
  Scope,
  Glob,
  IsStrong,
  Tags,
}

/**
 * After it come the end offset of each bucket, a byte for each entry (how many terms it has), the synonym groups as
 * JSON, and the buckets. A term's bucket is the high half of its hash, modulo their number. There it is the low half,
 * as two bytes, and then LEB128 numbers: twice its only `Posting`, or else 1 + twice the size in bytes of the
 * postings that follow.
 */
export enum RecallHeader {
  Entries,
  /** The sum of the entries' bytes. */
  TotalLength,
  SynonymBytes,
  Buckets,
  Words,
}

export enum Posting {
  /** The low bits: how much the term weighs in the entry, less one. */
  WeightMask = 7,
  /** The rest: how far the entry is past the one before. */
  GapShift = 3,
}

/** Terms that no text gives: one of these, then a tag as written, or an id in lower case without its scope. */
export const TAG_MARK = '@';
export const ID_MARK = '#';

export enum RuleCard {
  /** A place on the clause shelf. */
  Clause,
  Kind,
  Pattern,
  Line,
  /** Empty where the assertion has none. */
  Message,
  Fix,
}

// ── Tables ──

export enum Header {
  /** A list of `RuleRow` references. A rule's place in it is its place on the rule shelf. */
  Rules,
  /** The `IndexRow` that is searched with file contents. */
  ContentIndex,
  /** The `IndexRow` that is searched with paths. */
  PathIndex,
  /** A list of `ModulePathRow` references: every row under a Paths heading, in the Policy's order. */
  ModulePaths,
  /** The `IndexRow` whose triggers name places in that list. */
  ModulePathIndex,
  Words,
}

export enum ModulePathRow {
  Program,
  IsStrong,
  Words,
}

export enum RuleKind {
  /** Not an assertion: inline ignores are found and paired by the same machinery. */
  Ignore,
  NoDelete,
  ForbidAdd,
  ForbidPath,
  ForbidCall,
  NoNegate,
}

export enum RuleRow {
  Kind,
  /** `RuleFlag` bits. */
  Flags,
  /** A `Level`: the verdict of its findings, before fixes are tried. */
  Level,
  /** String: the clause's id. */
  Clause,
  /** String: kind, a space and pattern, as a baseline names the assertion. */
  Identity,
  /** Programs over paths. */
  In,
  Except,
  /** The atom with which every match of `Text` starts. */
  Anchor,
  /** String: what to look for. One space stands for any run of white space. For a name, its last segment. */
  Text,
  /** For a name, a string of its segments with `SEGMENT_BREAK` between them. For a glob, its program. */
  Pattern,
  /** String. */
  Fix,
  Words,
}

export enum RuleFlag {
  SkipsMarkdown = 1,
  WholeName = 2,
  SkipsCode = 4,
  SkipsStrings = 8,
  SkipsComments = 16,
}

export const SEGMENT_BREAK = 0;

/** An index finds the rules that a text could match, from the atoms that any match of each must hold. */
export enum IndexRow {
  /** Four 16-byte tables of bucket bits, for the low and high half of an atom's first and second byte. */
  Buckets,
  /** 256 bytes: for each first byte, how far to shift a word left so that only its atoms' shortest prefix stays. */
  PrefixShifts,
  /** A bit for each hashed prefix. */
  PrefixBits,
  /** How far to shift a prefix's hash right to get its bit. */
  HashShift,
  /** The automaton's first `State`. */
  Start,
  /** A list with, for each atom, a list of triggers. A trigger is a list: a rule, then the other atoms it needs. */
  Triggers,
  /** A list of the rules that have no atoms. */
  Unconditional,
  Words,
}

/** The bucket of the atoms that may start inside a word. The other seven hold whole words. */
export const FRAGMENT_BUCKET = 0x80;
export const PREFIX_MULTIPLIER = 0x2c9277b5;

/**
 * A state is followed by a reference for each edge, a byte for each edge, and the bytes that must come before any
 * edge is taken.
 */
export enum State {
  /** 0, or twice (the atom that ends here + 1), plus 1 if it may touch other letters. */
  Accepts,
  /** The number of edges, plus 65,536 times the number of bytes that come first. */
  Sizes,
  Words,
}

/** A program is a list of instructions: an `Op` in the low byte of a word, and its operand above. */
export enum Op {
  Accept,
  CodePoint,
  /** The operand counts the ranges that follow, as two words each. */
  Ranges,
  /** Go on at the next instruction and, with lower priority, at the operand. */
  Fork,
  Jump,
}

// ── Messages ──

/** `add` takes two sides, each a `Presence`; then a path unless absent; then the text, if it has any. */
export enum Presence {
  Absent,
  PathOnly,
  Bytes,
  /** Transcoded from UTF-16, so a NUL does not make it binary. */
  Text,
}

/**
 * `question` gives an id and a list of subjects. Each is a path, the address and length of its text, and a list of
 * queries: a `TopicCode` and a list of start and end offsets.
 */
export enum TopicCode {
  Text,
  Guard,
  Directive,
  Call,
  Use,
}

/**
 * `answer` takes the id and, for each subject, a `ReadingCode`, a list of owners, and a list of sites for each query.
 * An owner is its key, its body and a list of comments. A site is its span, owner, statement, `SiteFlag` bits and,
 * as the flags say, its arguments, a list of names, and the span that it covers.
 */
export enum ReadingCode {
  Parsed,
  Broken,
  Text,
}

export enum SiteFlag {
  InString = 1,
  InComment = 2,
  Unsure = 4,
  Bound = 8,
  Replaceable = 16,
  Negated = 32,
  HasArguments = 64,
  HasNames = 128,
  HasCover = 256,
}

/**
 * `settle` takes the baseline: a list of exempt clauses, then a list of entries. An entry is a clause, an identity,
 * a path, an owner, a `CauseCode`, a count, how many were standing, and a list of statement hashes.
 *
 * `decide` gives a `Level` and a list of findings. A finding is a rule, a `Level`, a `CauseCode`, a `Suppression`,
 * 1 for the after side, a path, line, column, end line, end column, a text, its column, an owner, start and end
 * offsets, how many are standing, and a statement hash.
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
}

export enum Suppression {
  None,
  Ignore,
  Baseline,
}

/** After a trap, `refusal` gives one of these and a path. */
export enum Refusal {
  None,
  TooManyMatches,
  TooManyMoves,
}

export const MAX_MATCHES = 1000000;
