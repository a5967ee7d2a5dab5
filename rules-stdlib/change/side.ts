import { SLASH, skipSpace, splitsWord } from '../bytes/characters';
import { hashIgnoringFormat } from '../bytes/formatting';
import { hashIgnoringSpace, join } from '../bytes/hash';
import { MessageReader } from '../bytes/message';
import { EMPTY, Slice, Span } from '../bytes/slice';
import { BINARY_PROBE_LENGTH, Flaw, Presence, ReadingCode } from '../message-layout';
import { Hits } from '../search/index';
import { Lines } from './lines';
import { Reexport } from './reexport';

/** `(`, `:`, `<`, `=` and `[`. */
const AFTER_DECLARED_NAME = [0x28, 0x3a, 0x3c, 0x3d, 0x5b];
const NO_HITS: i32[] = [];

/** A file as it was before a change, or as it is after. */
export class Side {
  /** Whether any kind looks at its content. */
  isSearched: bool;
  /** As the host spells it, and wants it back. `path` is in NFC, as globs and baselines are. */
  givenPath: Slice;
  flaw: Flaw = Flaw.None;
  /** A rule asked about its syntax, and it was too large to parse. */
  lacksTree: bool = false;
  /** A code pattern was looked for, and it has a syntax error. Unlike a name, a pattern has no reading as text. */
  hidesShapes: bool = false;
  /** The version of the project in which its imports are resolved; or 0, where the change leaves them alone. */
  version: i32 = 0;
  /** Of a shell line: the branches of each command for which they are known, by its offset. */
  branches: Map<i32, Slice[]> | null = null;
  /** Of the imported names that the host was asked to follow. Null where none has another name. */
  reexports: Reexport[] | null = null;
  hits: Hits | null = null;
  /** By all rules together. Each costs the host some hundred bytes, and it cannot recover from running out. */
  placesAsked: i32 = 0;
  reading: ReadingCode = ReadingCode.Text;
  /** The keys of the owners that the host has named on this side. */
  ownerKeys: Set<u64> | null = null;
  private lineTable: Lines | null = null;
  private storedHashes: Map<u64, u64> | null = null;
  private codeHashes: Map<u64, u64> | null = null;

  constructor(
    readonly isAfter: bool,
    readonly presence: Presence,
    public path: Slice,
    readonly text: Slice,
  ) {
    const isText = presence === Presence.Text || (presence === Presence.Bytes && !holdsNul(text));
    this.isSearched = presence === Presence.Command || (isText && !isOwnFile(path));
    this.givenPath = path;
  }

  static read(message: MessageReader, isAfter: bool): Side {
    const presence = message.word();
    const path = presence === Presence.Absent ? EMPTY : message.string();
    return new Side(isAfter, presence, path, presence >= Presence.Bytes ? message.string() : EMPTY);
  }

  readDetails(message: MessageReader): void {
    this.path = message.string();
    this.flaw = message.word();
    if (this.flaw >= Flaw.TooLargeToRead) this.isSearched = false;
  }

  readBranches(message: MessageReader): void {
    const branches = new Map<i32, Slice[]>();
    for (let left = message.word(); left > 0; left--) {
      const start = message.word();
      if (!branches.has(start)) branches.set(start, []);
      branches.get(start).push(message.string());
    }
    this.branches = branches;
  }

  get exists(): bool {
    return this.presence !== Presence.Absent && this.presence < Presence.Command;
  }

  get isCommand(): bool {
    return this.presence === Presence.Command;
  }

  get isMessage(): bool {
    return this.presence >= Presence.Message;
  }

  get whole(): Span {
    return new Span(0, this.text.length);
  }

  get isMarkdown(): bool {
    return this.hasEnding('.md') || this.hasEnding('.markdown') || this.hasEnding('.mdx');
  }

  get isPython(): bool {
    return this.hasEnding('.py') || this.hasEnding('.pyi');
  }

  /** PHP calls a function, a method or a class by its name in any letter case. */
  get hasCaselessNames(): bool {
    return this.hasEnding('.php') || this.hasEnding('.phtml');
  }

  get hasGrammar(): bool {
    return this.reading <= ReadingCode.Broken || this.reading === ReadingCode.Partial;
  }

  get lines(): Lines {
    if (this.lineTable === null) this.lineTable = new Lines(this.text);
    return this.lineTable as Lines;
  }

  hitsOf(atom: i32): i32[] {
    const hits = this.hits;
    return hits !== null && hits.has(atom) ? hits.get(atom) : NO_HITS;
  }

  hasOwner(key: u64): bool {
    const keys = this.ownerKeys;
    return keys !== null && keys.has(key);
  }

  /** What a baseline stores. Remembered, because one statement may be a megabyte long and hold every match. */
  storedHash(statement: Span): u64 {
    if (this.storedHashes === null) this.storedHashes = new Map<u64, u64>();
    const known = this.storedHashes as Map<u64, u64>;
    const key = join(statement.start, statement.end);
    if (!known.has(key)) known.set(key, hashIgnoringSpace(this.text, statement.start, statement.end));
    return known.get(key);
  }

  /** Equal for code that a formatter rewrote. Where it declares the function `name`, a rename is no difference. */
  codeHash(code: Span, name: Slice = EMPTY, bodyStart: i32 = 0): u64 {
    if (this.codeHashes === null) this.codeHashes = new Map<u64, u64>();
    const known = this.codeHashes as Map<u64, u64>;
    const key = join(code.start, code.end);
    if (!known.has(key)) {
      const declared = findDeclared(this.text, name, code.start, min(code.end, bodyStart));
      known.set(key, hashIgnoringFormat(this.text, code, declared));
    }
    return known.get(key);
  }

  hasEnding(ending: string): bool {
    return endsWith(this.path, ending);
  }
}

/** Where a name first stands before parameters or a value, and so not in an annotation's string. */
function findDeclared(text: Slice, name: Slice, from: i32, to: i32): Span | null {
  for (let start = from; name.length > 0 && start + name.length <= to; start++) {
    if (!text.holdsAt(start, name) || splitsWord(text, start)) continue;
    if (AFTER_DECLARED_NAME.includes(text.at(skipSpace(text, start + name.length))))
      return new Span(start, start + name.length);
  }
  return null;
}

function holdsNul(text: Slice): bool {
  const end = min(text.length, BINARY_PROBE_LENGTH);
  return text.find(0, 0, end) < end;
}

function endsWith(path: Slice, ending: string): bool {
  return path.spellsAt(path.length - ending.length, ending, true);
}

/**
 * A bank or an installed copy of reqbank. A package of a monorepo may have its own, but below the root the folder's
 * name alone would let any code hide there.
 */
function isOwnFile(path: Slice): bool {
  for (let start = 0; start < path.length; start = path.find(SLASH, start, path.length) + 1) {
    if (!path.spellsAt(start, '.agentdoc/harness/') && !path.spellsAt(start, '.harness/')) continue;
    return (
      start === 0 ||
      endsWith(path, '.md') ||
      endsWith(path, '.json') ||
      endsWith(path, '.cjs') ||
      endsWith(path, '.mjs')
    );
  }
  return false;
}
