/**
 * This folder is the kernel: all rule logic, in AssemblyScript, which the compiler links into every bundle. Imports run
 * from `judge/` (the entry) through `kinds/`, `match/`, `change/` and `search/` to `bytes/`. It never calls its host.
 * `packs/` has ready-made rules.
 *
 * The host may import only this file and the `*-layout.ts` beside it. They are both TypeScript and AssemblyScript, so
 * the compiler, the runtime and the kernel cannot disagree about a number. This one has the tables, which the compiler
 * writes and the kernel reads.
 *
 * Tables are little-endian 32-bit words. A record is a run of words, and an enum below names them. A reference is
 * a byte offset from the start of the tables, and 0 is none. A list is a count and then that many words. A string
 * is a length and then that many bytes of UTF-8.
 */

export enum Header {
  /** A list of `RuleRow` references: the assertions, in the order of the rule table, then those of `BuiltIn`. */
  Rules,
  /** The `IndexRow` that is searched with file contents. */
  ContentIndex,
  /** The `IndexRow` that is searched with paths. */
  PathIndex,
  /** The `IndexRow` that is searched with shell lines. */
  CommandIndex,
  /** A list of `ModulePathRow` references: every row under a Paths heading, in the Policy's order. */
  ModulePaths,
  /** The `IndexRow` whose triggers are indices into that list. */
  ModulePathIndex,
  /** A list: the rules that follow calls and values. No file triggers them. */
  FlowRules,
  /** A list: the rules of `forbid-import`. */
  ImportRules,
  /** A list: the rules that every commit's message triggers. */
  MessageRules,
  /** A list: the rules of `require-call`. */
  RequireCallRules,
  Words,
}

export enum ModulePathRow {
  Program,
  IsStrong,
  Words,
}

/** The rules that follow the assertions in every bundle. */
export enum BuiltIn {
  /** Reviews what weakens the policy, and an agent's edit to what enforces it. */
  Guard,
  /** Warns of a flipped condition under a strong path. */
  Flip,
  Ignore,
  Count,
}

/** Each has a file of its name in `kinds/`. The comment says what its `RuleRow.Pattern` refers to. */
export enum RuleKind {
  /** A list of `TextRow`s. Not an assertion: inline ignores are found and paired by the same machinery. */
  Ignore,
  /** `TextRow` */
  NoDelete,
  /** `TextRow` */
  ForbidAdd,
  /** A program. */
  ForbidPath,
  /** A list of `NameRow`s. */
  ForbidCall,
  /** A list of `NameRow`s. */
  NoNegate,
  /** The same, or none for any name. */
  NoFlip,
  /** `RegexRow` */
  ForbidMatch,
  /** A program for each `ModuleForm`. */
  ForbidImport,
  /** Nothing: it has `RuleRow.Variants`. */
  ForbidSyntax,
  /** `CommandRuleRow` */
  ForbidCommand,
  /** `RequireCallRow` */
  RequireCall,
  /** `TextRow` */
  RequireText,
  /** `CompanionRow` */
  RequireChange,
  /** `CompanionRow` */
  RequirePass,
  /** These two have a `MessageRow`. */
  ForbidMessage,
  RequireMessage,
  /** These three have a `ContractRow` of `flow-layout.ts`, and share the folder `flow/`. */
  RequireGuard,
  ForbidFlow,
  RequireFlow,
  /** A list of `NameRow`s. */
  NoChange,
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
  /** A program over owners' names. */
  Within,
  Pattern,
  /** String. */
  Fix,
  /** A list of `VariantRow`s, for a rule that has `lang`. */
  Variants,
  /** A list of `TextRow`s. A match that lies within one is no match. */
  Exemptions,
  Words,
}

export enum RuleFlag {
  SkipsMarkdown = 1 << 0,
  SkipsCode = 1 << 1,
  SkipsStrings = 1 << 2,
  SkipsComments = 1 << 3,
  SkipsAdded = 1 << 4,
  SkipsModified = 1 << 5,
  SkipsDeleted = 1 << 6,
  SkipsRenamed = 1 << 7,
  /** `@tests` reaches into Rust source files. */
  SkipsTestItems = 1 << 8,
  TakesTestItems = 1 << 9,
  OnlyInEdits = 1 << 10,
  NeverInEdits = 1 << 11,
  Locked = 1 << 12,
  OnStrongPaths = 1 << 13,
  /** Nothing suppresses its findings, or a change could suppress its own. */
  GuardsRules = 1 << 14,
  /** Any of its findings may be half of a move, and not only a removal. */
  CancelledByMove = 1 << 15,
  CancelledByCompanion = 1 << 16,
  /** It looks for text beyond ASCII, which a file in another encoding spells with other bytes. */
  HasNonAscii = 1 << 17,
  Multiline = 1 << 22,
  WhileOwner = 1 << 23,
  SkipsTypeImports = 1 << 25,
  FollowsImports = 1 << 26,
  /** Its pattern may match the path that an import resolves to. */
  NamesPaths = 1 << 27,
}

export enum TextRow {
  /** The atom with which every match starts. */
  Anchor,
  /** String. One space stands for any run of white space. */
  Text,
}

/** A name with one spelling of its last segment. */
export enum NameRow {
  /** `TextRow`. With `WildcardInLast`, an atom that the segment holds, or -1. */
  LastSegment,
  /** A program over spellings. With `Plain`, a string with `SEGMENT_BREAK` between the segments. */
  Segments,
  /** `NameFlag` bits. */
  Flags,
  /** A `NameRow` for what it is a member of, which has no `LastSegment`; or 0. */
  Receiver,
}

export enum NameFlag {
  Plain = 1 << 0,
  Whole = 1 << 1,
  WildcardInLast = 1 << 2,
  Annotation = 1 << 3,
  HasReceiver = 1 << 4,
}

export enum RegexRow {
  Program,
  /** A list of atoms, of which every match holds one; empty where none is known. */
  Atoms,
}

export enum ModuleForm {
  Package,
  Dotted,
  Path,
  /** The path of a file that an import leads to. No site has this form. */
  Resolved,
}

/** A composed pattern, as one grammar reads it. */
export enum VariantRow {
  /** A program over paths. */
  Files,
  /** `PatternRow` */
  Pattern,
  /** A list of `CodeRow`s. */
  Codes,
}

export enum PatternRow {
  Form,
  Operand,
}

export enum PatternForm {
  /** For these four, the operand is an index into the variant's codes, and the form says which node must fit it. */
  Match,
  /** The match once more, as another query shows it. */
  Itself,
  Ancestor,
  Descendant,
  /** A list of `PatternRow`s. */
  All,
  Any,
  /** `PatternRow` */
  Not,
}

/** A code pattern or a query. */
export enum CodeRow {
  /** The `TopicCode` by which to ask for the nodes that may fit. */
  Topic,
  /** String: the type of the pattern's outermost node, or the query. */
  Detail,
  Depth,
  /** `ShapeRow`; none for a query. */
  Shape,
  /** `TextRow`: a word that stands in every match, if one is known. */
  Word,
  /** 1 if one of its metavariables stands in another code of the variant. */
  SharesVariables,
  Words,
}

export enum ShapeRow {
  Form,
  /** For a node, a string. For `One`, the variable's number, or -1. */
  Label,
  /** A list of `ShapeRow`s. */
  Children,
  /** For `One`, a program that must accept the node's text, or none. */
  Regex,
  Words,
}

export enum ShapeForm {
  Node,
  One,
  Many,
  /** A node that fits any of its siblings. These come first in a list. */
  Anywhere,
}

export enum ShapeRole {
  None,
  Optional,
  Operand,
}

export enum CommandRuleRow {
  /** A list of `CommandRow`s, of which any one counts. */
  Commands,
  /** A program over branches' names, or none for any branch. */
  Branch,
}

/** A program over one word, and lists of them. */
export enum CommandRow {
  Program,
  Arguments,
  Flags,
  /** They must come straight after the program. */
  Subcommands,
  /** 1 to match the words as `grammars/shell/arguments.ts` sorts them, and 0 to match them as written. */
  IsNormalized,
  /** Empty, or one for each flag: the last word that matches it must match the flag. */
  Settings,
  /** A list of lists. No run of words, as they are written, may match one of them. */
  Negations,
  /** A list of `CommandRow`s. A command that fits one of them is let pass. */
  Exemptions,
}

export enum MessageRow {
  Program,
  Extent,
}

/** What of a message a regex is applied to. */
export enum MessageExtent {
  EachLine,
  Subject,
  Whole,
}

/** Lists of `NameRow`s. */
export enum RequireCallRow {
  Required,
  With,
  Before,
}

/** Programs over paths. */
export enum CompanionRow {
  When,
  Companion,
  /** For `require-pass`, a `CommandRuleRow`. */
  Before,
}

export const SEGMENT_BREAK = 0;
/** `@`, which ends the spelling of an annotation. */
export const ANNOTATION_MARK = 0x40;

/** An index finds the rules that a text could match, from the atoms that any match of each must hold. */
export enum IndexRow {
  /** Four 16-byte tables of bucket bits, for the low and high half of an atom's first and second byte. */
  Buckets,
  /** For each of the `PAIR_SLOTS`: how many bits of eight bytes to drop, so that no atom that starts so is shorter than the rest. */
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
/** A prefix's hash is its low word times the one, plus its high word times the other. */
export const LOW_MULTIPLIER = 0x2c9277b5;
export const HIGH_MULTIPLIER = 0x5f356495;
/** The slot of an atom's first two bytes is the first plus 32 times the second, modulo this. */
export const PAIR_SLOTS = 1024;
/** The automaton restarts at each offset, so this bounds its work per byte. A kind checks the rest of a longer atom. */
export const MAX_ATOM_BYTES = 64;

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
  /** Always the last. Its operand counts the forks. */
  Accept,
  CodePoint,
  /** The operand counts the ranges that follow, as two words each. */
  Ranges,
  /** The operand is a `Position`. */
  Position,
  /** The next word numbers the fork. Try what follows it, and failing that the operand. */
  Fork,
  /** The same, with the operand tried first. */
  LazyFork,
  Jump,
}

export enum Position {
  Start,
  End,
  WordEdge,
  NoWordEdge,
  LineStart,
  LineEnd,
  /** Anywhere but before a CRLF. */
  NoCrlf,
}
