/**
 * The tables and messages of the flow rules, in the terms of `layout.ts`. It is a file of its own so that a bank with
 * no such rule loads none of it. `grammars/flow/ir.ts` says what the instructions mean.
 */

// ── Tables ──

/** The pattern of `require-guard`, `forbid-flow` and `require-flow`. Each list holds `PlaceRow`s. */
export enum ContractRow {
  /** A list with a program for each segment of each name, or `CALL_SEGMENT`, or 0 for a gap. A segment is a bit. */
  Segments,
  /** A list: the guards, or the sources. */
  Causes,
  /** A list: the targets, or the sinks. */
  Effects,
  /** A list: what `unless` names. */
  Cleaners,
  /** A list: what `entry` names. */
  Entries,
  /** A `Timing`. */
  Timing,
  AtLeast,
  /** A program over paths: the files that are no part of the project, as far as this rule goes. */
  Unseen,
  Words,
}

/** The `()` of a receiver that is called. */
export const CALL_SEGMENT = -1;
/** The bits are two lanes of a vector, and no name lies across both. */
export const LANE_SEGMENTS = 64;

export enum Timing {
  None,
  Before,
  After,
  Around,
}

export enum PlaceRow {
  /** String: as written. */
  Text,
  /** `PlaceFlag` bits. */
  Flags,
  /** The bits of the name's two ends. */
  First,
  Last,
  /** From 1; 0 is the receiver, and -1 any argument. */
  Position,
  /** Strings, or none. */
  Keyword,
  Constant,
  /** Where the constant is written as a name, such as `Action.DELETE`: that name's last bit. Or else -1. */
  ConstantName,
  /** A list of alternatives, each a list of strings: the fields below the result or the argument. */
  Fields,
  /** A list of alternatives, each a list of strings that a file which spells the name must hold, the rarest first. */
  Needles,
  Words,
}

export enum PlaceFlag {
  Call = 1 << 0,
  Annotation = 1 << 1,
  IfTrue = 1 << 2,
  IfFalse = 1 << 3,
  Whole = 1 << 4,
  Return = 1 << 5,
  Anything = 1 << 6,
  /** Its last segment is `*` alone. */
  OpenEnded = 1 << 7,
}

// ── Messages ──

/**
 * `explore` gives a list of requests, which is empty where the kernel only wants to be called again. Each is a
 * `RequestCode`, a version, a path and two strings. Version 0 is the project after the change, and the others are its
 * parents. `supply` takes the index of one request and its answer: a module, or else a list of paths and a string.
 */
export enum RequestCode {
  /** The file at the path. */
  Module,
  /** Where a specifier's member may be, seen from the path. The string in the answer is the submodule, if any. */
  Member,
  /** The files that may hold a subtype of a type, with a method. */
  Subtypes,
  /** The files that hold a text. */
  Holders,
  /** A file that holds any line of the text, if there is one among the path and all that it depends on. */
  HolderBelow,
  /** The files that import the path. */
  Importers,
  /** The files that hold a word and depend on the path, however indirectly. */
  Users,
  /** The same for a method, which may also be called through a supertype. */
  MethodUsers,
}

/** A module starts with one of these and its text. Only `Lowered` goes on, as `runtime/flow/encode.ts` writes it. */
export enum ModuleStatus {
  Lowered,
  /** Code in a language that is not followed. */
  Foreign,
  TooLarge,
  /** It says where imports lead, and its text is only that part. */
  Manifest,
  NoCode,
}

/** An instruction is seven words: this and its flags, three operands, a name or key, and a span. */
export enum OpCode {
  Constant,
  Parameter,
  Read,
  Global,
  Write,
  Address,
  Import,
  Object,
  Load,
  Store,
  Delete,
  Append,
  Spread,
  Element,
  Unpack,
  Operate,
  Cast,
  Function,
  Class,
  Extend,
  Super,
  Decorate,
  Call,
  Await,
  Yield,
  Enter,
  Leave,
  Caught,
  Unknown,
}

export const INSTRUCTION_WORDS = 7;

export enum OpFlag {
  Binding = 1 << 8,
  Last = 1 << 9,
  Discarded = 1 << 10,
  New = 1 << 11,
  Fallible = 1 << 12,
  Element = 1 << 15,
  /** These are set by the kernel: the result is passed straight to a call, or is its callee. */
  Passed = 1 << 13,
  Called = 1 << 14,
}

export enum ExitCode {
  Jump,
  Branch,
  Return,
  Throw,
}

export enum ConstantCode {
  Unknown,
  String,
  Integer,
  Boolean,
  Null,
  Undefined,
}

export enum OperatorCode {
  Combine,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Test,
  Equal,
  Less,
  Not,
  Nullish,
  Truthy,
  Falsy,
  Present,
}

export enum ShapeCode {
  Record,
  List,
  Map,
}

export enum PartCode {
  Item,
  Key,
  Value,
}

export enum SpreadCode {
  None,
  Positions,
  Keywords,
}

export enum RoleCode {
  Function,
  Method,
  Static,
  Getter,
  Setter,
  Constructor,
  Initializer,
}

export enum ParameterCode {
  Plain,
  Receiver,
  Rest,
  Keywords,
  All,
}

export enum FunctionFlag {
  Async = 1 << 0,
  Generator = 1 << 1,
  Abstract = 1 << 2,
  Fallible = 1 << 3,
  Handler = 1 << 4,
}

/**
 * `traces` gives a list with 0 or 1 for each finding of `decide`. After a 1 come a `Doubt`, a `Timing`, the target or
 * sink as written, the path of the file that holds the finding's owner, and a list of steps. A step is a `NoteCode`,
 * its subject, a path, a line, a start and an end column, and the line's text with its column.
 */
export enum NoteCode {
  Entry,
  Source,
  Call,
  Callback,
  Return,
  Built,
  StoppedGuarding,
  Changed,
  Unknown,
  Target,
  /** A step of `through: imports`. */
  Import,
  Mount,
  // The rest are only in explanations: how a guard took effect, and from `Cleaned` on, what ended a value.
  Guard,
  Carries,
  Mounted,
  Behind,
  Awaited,
  Accepted,
  Cleaned,
  Overwritten,
  Compared,
}

/** Why a finding is for review. */
export enum Doubt {
  None,
  /** The object comes whole from outside the project. */
  Opaque,
  /** A later spread may overwrite the field. */
  Overwritten,
  Construct,
  Language,
  SyntaxError,
  Size,
  /** It stands in a template, or in a page's script. */
  Markup,
  // The rest are only in explanations, and say that the rule holds.
  Met,
  /** Fewer calls than `at-least` are outside a guard. */
  TooFew,
  /** Something ends the value before it reaches the sink. */
  Stopped,
  /** The place is a source, whose value goes to no sink. */
  Unsent,
}

/** For one rule, from one entry. */
export const MAX_FLOW_STEPS = 1000000;
export const MAX_CALL_DEPTH = 150;
