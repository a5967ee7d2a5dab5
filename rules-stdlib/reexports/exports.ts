// Whether a change may alter what a module's exported names stand for, and whether what they then stand for concerns a
// rule. Only where both hold does the host look for the module's importers.

import { isNameByte, STAR } from '../bytes/characters';
import { hashOf, hashRange, mix } from '../bytes/hash';
import { MessageReader, MessageWriter } from '../bytes/message';
import { Slice, Span } from '../bytes/slice';
import { ChangedFile } from '../change/index';
import { Side } from '../change/side';
import { Header, NameRow, RequireCallRow, RuleKind } from '../layout';
import { isMemberNamed, whichSpelling } from '../match/name';
import { assertionCount, Rule } from '../match/rule';
import { ExportChange } from '../message-layout';
import { findAtoms } from '../search/index';
import { count, field, header, item } from '../tables';
import { Edit } from './edit';
import { TopLevel } from './top-level';
import { findWord, isOneOf, isWordAt, nameStart, namesIn } from './words';

const KEYWORDS = 'export exports module default import require from as const let var type ';
/** Aliases of aliases that are deeper than this all count as exported. */
const MOST_ROUNDS = 8;

/** It errs towards yes. Every file of a change comes through here, and most leave after a look at the changed lines. */
export function mayChangeExports(file: ChangedFile, edit: Edit): bool {
  const before = file.before;
  const after = file.after;
  if (!after.exists || file.isRenamed) return mayExport(before) || mayExport(after);
  if (!after.isSearched) return false;
  // A new file may take the place of another, as `auth.ts` does that of `auth/index.ts`.
  if (!before.exists && count(header(Header.RequireCallRules)) > 0) return mayExport(after);
  if (hashOfLines(before, edit.regionOf(before)) === hashOfLines(after, edit.regionOf(after))) return false;
  const earlier = new Exports(before);
  const later = new Exports(after);
  return earlier.hash !== later.hash || earlier.hasNameBeyond(later) || later.hasNameBeyond(earlier);
}

function mayExport(side: Side): bool {
  return side.isSearched && (side.isPython ? side.text.length > 0 : holdsExport(side.text, side.whole));
}

function holdsExport(text: Slice, span: Span): bool {
  const end = span.end;
  return findWord(text, 'export', span.start, end) < end || findWord(text, 'exports', span.start, end) < end;
}

function hashOfLines(side: Side, region: Span): u64 {
  let hash: u64 = 0;
  if (region.start === region.end) return hash;
  for (const line = new TopLevel(side, region); line.next(); )
    hash = mix(mix(hash, line.indent + 1), hashRange(side.text, line.start, line.end));
  return hash;
}

class Statement {
  readonly lines: Span[] = [];
  isExported: bool = false;

  constructor(readonly indent: i32) {}
}

class Exports {
  /** Of the aliases that are exported, and of all that those are made from. */
  hash: u64 = 0;
  /** The names, by the hash of all that is written up to their ends. */
  private readonly definitions: Map<u64, Slice> = new Map<u64, Slice>();
  private readonly exportedWords: Set<u64> = new Set<u64>();
  private hasStar: bool = false;

  constructor(private readonly side: Side) {
    const statements = this.read();
    const text = side.text;
    for (let round = 0, isGrowing = true; isGrowing; round++) {
      isGrowing = false;
      for (let index = statements.length - 1; index >= 0; index--) {
        const statement = statements[index];
        if (statement.isExported) continue;
        const isExport = round === 0 && (side.isPython || holdsExport(text, statement.lines[0]));
        if (!isExport && round < MOST_ROUNDS && !this.bindsExportedWord(statement)) continue;
        this.export(statement);
        isGrowing = true;
      }
    }
  }

  /** A definition matters where it hides a name that a `*` brings, or where a rule may spell it or its module. */
  hasNameBeyond(other: Exports): bool {
    const keys = this.definitions.keys();
    for (let index = 0; index < keys.length; index++) {
      if (other.definitions.has(keys[index])) continue;
      if (this.hasStar || holdsAtom(this.definitions.get(keys[index])) || holdsAtom(this.side.path)) return true;
    }
    return false;
  }

  private read(): Statement[] {
    const statements: Statement[] = [];
    const text = this.side.text;
    for (const line = new TopLevel(this.side, this.side.whole); this.side.isSearched && line.next(); ) {
      if (line.isDefinition) {
        this.definitions.set(hashRange(text, line.start, line.end), text.cut(nameStart(text, line.end), line.end));
        continue;
      }
      const span = new Span(line.start, line.end);
      const isFirst = statements.length === 0 || holdsExport(text, span);
      if (isFirst || (line.indent <= statements[statements.length - 1].indent && isNameByte(text.at(line.start))))
        statements.push(new Statement(line.indent));
      statements[statements.length - 1].lines.push(span);
    }
    return statements;
  }

  private bindsExportedWord(statement: Statement): bool {
    const words = this.exportedWords.size > 0 ? this.wordsIn(statement) : null;
    for (let index = 0; words !== null && index < words.length; index++) {
      if (this.exportedWords.has(words[index])) return true;
    }
    return false;
  }

  private export(statement: Statement): void {
    const text = this.side.text;
    statement.isExported = true;
    for (let index = 0; index < statement.lines.length; index++) {
      const line = statement.lines[index];
      this.hash = mix(this.hash + 1, hashRange(text, line.start, line.end));
      if (text.find(STAR, line.start, line.end) < line.end || holdsSpread(text, line)) this.hasStar = true;
    }
    if (this.side.isPython || isWordAt(text, statement.lines[0].start, 'import')) return;
    const words = this.wordsIn(statement);
    for (let index = 0; index < words.length; index++) this.exportedWords.add(words[index]);
  }

  private wordsIn(statement: Statement): u64[] {
    const text = this.side.text;
    const words: u64[] = [];
    for (let index = 0; index < statement.lines.length; index++) {
      const names = namesIn(text, statement.lines[index].start, statement.lines[index].end);
      for (let at = 0; at < names.length; at++) {
        if (!isOneOf(text, names[at].start, KEYWORDS)) words.push(hashOf(text.cut(names[at].start, names[at].end)));
      }
    }
    return words;
  }
}

function holdsSpread(text: Slice, line: Span): bool {
  for (let at = line.start; at < line.end; at++) if (text.spellsAt(at, '...')) return true;
  return false;
}

function holdsAtom(text: Slice): bool {
  return header(Header.ContentIndex) !== 0 && findAtoms(header(Header.ContentIndex), text).size > 0;
}

/** For each exported name, whether a call of it or of one of its members may now break a rule. */
export function weigh(message: MessageReader): MessageWriter {
  const unwanted: i32[] = [];
  const required: i32[] = [];
  for (let index = 0; index < assertionCount(); index++) {
    const rule = new Rule(index);
    if (rule.kind === RuleKind.ForbidCall) addRows(rule.pattern, unwanted);
    for (let list = 0; rule.kind === RuleKind.RequireCall && list <= RequireCallRow.Before; list++)
      addRows(field(rule.pattern, list), list === RequireCallRow.Required ? required : unwanted);
  }

  const weights = new MessageWriter();
  for (let left = message.word(); left > 0; left--) {
    const name = message.string();
    const change: ExportChange = message.word();
    const before = message.strings();
    const after = message.strings();
    // Where it is not, a `*` in some other file may bring a package's name in its place.
    const hides =
      change !== ExportChange.Rebound && namesMember(change === ExportChange.Added ? required : unwanted, name);
    weights.word(i32(hides || gainsName(unwanted, before, after) || gainsName(required, after, before)));
  }
  return weights;
}

function addRows(names: i32, rows: i32[]): void {
  for (let index = 0; index < count(names); index++) rows.push(item(names, index));
}

function namesMember(rows: i32[], name: Slice): bool {
  for (let index = 0; index < rows.length; index++) if (isMemberNamed(rows[index], name)) return true;
  return false;
}

function gainsName(rows: i32[], from: Slice[], to: Slice[]): bool {
  for (let index = 0; index < rows.length; index++) {
    for (let row = rows[index]; row !== 0; row = field(row, NameRow.Receiver)) {
      const gained = whichSpelling(to, row);
      if (gained !== 0 && gained !== whichSpelling(from, row)) return true;
    }
  }
  return false;
}
