// The names that a file of JavaScript or Python seems to import, or to assign from an import. It may take too many:
// this only decides whether the host is asked, and the host reads the imports again.

import {
  BACKSLASH,
  CLOSING_BRACE,
  CLOSING_PARENTHESIS,
  COLON,
  COMMA,
  DOT,
  EQUALS,
  HASH,
  isNameByte,
  isQuote,
  LINE_FEED,
  OPENING_BRACE,
  OPENING_PARENTHESIS,
  SPACE,
  STAR,
  skipSpace,
} from '../bytes/characters';
import { hashOf, hashRange, mix, SEED } from '../bytes/hash';
import { Slice } from '../bytes/slice';
import { Side } from '../change/side';
import { findWord, isWordAt, lineStart, nameAt, nameEnd, nameStart, openingOf, skipSpaceBack } from './words';

const LONGEST_LIST = 16 * 1024;
const LONGEST_LINE = 256;

export class Bindings {
  /** By the hash of a name, a hash of where it comes from. */
  readonly origins: Map<u64, u64> = new Map<u64, u64>();
  /** Of Python's `import *`, which may bind any name; or 0. */
  wildcard: u64 = 0;
  private readonly text: Slice;

  constructor(side: Side) {
    const text = side.text;
    const end = side.isSearched ? text.length : 0;
    const isPython = side.isPython;
    this.text = text;
    for (let at = findWord(text, 'import', 0, end); at < end; at = findWord(text, 'import', at, end)) {
      at = isPython ? this.readPythonImport(at) : this.readImport(at);
    }
    for (let at = text.find(EQUALS, 0, end); at < end; at = text.find(EQUALS, at + 1, end)) this.readAssignment(at);
  }

  /** 0 for a name that is not imported. */
  originOf(name: Slice): u64 {
    const key = hashOf(name);
    return this.origins.has(key) ? this.origins.get(key) : this.wildcard;
  }

  /** Gives where to read on. */
  private readImport(keyword: i32): i32 {
    const text = this.text;
    const start = nameEnd(text, keyword);
    let end = start;
    while (isInList(text.at(end)) || text.spellsAt(end, '//') || text.spellsAt(end, '/*')) end = this.next(end);
    if (isQuote(text.at(end))) this.bindList(start, nameStart(text, skipSpaceBack(text, end)), this.specifierAt(end));
    return end;
  }

  private readPythonImport(keyword: i32): i32 {
    const text = this.text;
    const start = skipSpace(text, nameEnd(text, keyword));
    const closer = text.at(start) === OPENING_PARENTHESIS ? CLOSING_PARENTHESIS : LINE_FEED;
    let end = start;
    while (end < text.length && (text.at(end) !== closer || text.at(skipSpaceBack(text, end) - 1) === BACKSLASH)) {
      end = this.next(end);
    }
    const module = hashRange(text, lineStart(text, keyword, max(keyword - LONGEST_LINE, 0)), keyword);
    if (text.at(start) === STAR) this.wildcard += module | 1;
    else this.bindList(start, end, module | 1);
    return end;
  }

  /** `run = shell.exec`, and `{ run } = require('./shell')`. */
  private readAssignment(equals: i32): void {
    const text = this.text;
    const origin = text.at(equals - 1) === EQUALS ? 0 : this.valueAt(skipSpace(text, equals + 1));
    if (origin === 0) return;
    const end = skipSpaceBack(text, equals);
    if (text.at(end - 1) === CLOSING_BRACE) {
      const opening = openingOf(text, end - 1, end - LONGEST_LIST);
      if (opening >= 0) this.bindList(opening, end, origin);
      return;
    }
    // A type may stand between the name and its value.
    const colon = text.find(COLON, lineStart(text, end, max(end - LONGEST_LINE, 0)), end);
    this.bind(nameStart(text, end), origin);
    if (colon < end) this.bind(nameStart(text, colon), origin);
  }

  /** 0 unless it is a module, or a plain path from an imported name. */
  private valueAt(from: i32): u64 {
    const text = this.text;
    let start = from + i32(text.at(from) === OPENING_PARENTHESIS);
    if (isWordAt(text, start, 'await')) start = skipSpace(text, nameEnd(text, start));
    let end = nameEnd(text, start);
    if (end === start) return 0;
    if (isLoaderAt(text, start)) {
      const line = hashRange(text, end, text.find(LINE_FEED, end, min(end + LONGEST_LINE, text.length)));
      return this.specifierAt(skipSpace(text, end + 1)) === 0 ? 0 : line | 1;
    }
    const origin = this.originOf(text.cut(start, end));
    if (origin === 0) return 0;
    while (text.at(end) === DOT) end = nameEnd(text, end + 1);
    const isCall = text.at(end) === OPENING_PARENTHESIS && !text.spellsAt(end - 5, '.bind');
    return isCall ? 0 : mix(origin, hashRange(text, start, end)) | 1;
  }

  /** 0 for one of Node's own modules. */
  private specifierAt(quote: i32): u64 {
    const text = this.text;
    const end = text.find(text.at(quote), quote + 1, min(quote + LONGEST_LINE, text.length));
    return text.spellsAt(quote + 1, 'node:') ? 0 : hashRange(text, min(quote + 1, end), end) | 1;
  }

  /** In `a as b` and `a: b`, it is `b` that is bound, and `a` tells to what. */
  private bindList(from: i32, to: i32, origin: u64): void {
    const text = this.text;
    let taken: u64 = 0;
    for (let start = from; start < to && origin !== 0; start = this.next(start)) {
      if (!isNameByte(text.at(start)) || isWordAt(text, start, 'as')) continue;
      const after = skipSpace(text, nameEnd(text, start));
      const isRenamed = text.at(after) === COLON || isWordAt(text, after, 'as');
      if (!isRenamed) this.bind(start, mix(origin, taken));
      taken = isRenamed ? hashOf(nameAt(text, start)) : 0;
    }
  }

  private bind(start: i32, origin: u64): void {
    const key = hashOf(nameAt(this.text, start));
    this.origins.set(key, mix(this.origins.has(key) ? this.origins.get(key) : SEED, origin) | 1);
  }

  /** Past a name, a comment or a byte. */
  private next(offset: i32): i32 {
    const text = this.text;
    if (text.at(offset) === HASH || text.spellsAt(offset, '//')) return text.find(LINE_FEED, offset, text.length);
    if (!text.spellsAt(offset, '/*')) return max(nameEnd(text, offset), offset + 1);
    let end = offset + 2;
    while (end < text.length && !text.spellsAt(end, '*/')) end++;
    return end + 2;
  }
}

export function isLoaderAt(text: Slice, start: i32): bool {
  return text.spellsAt(start, 'require(') || text.spellsAt(start, 'import(');
}

/** What may stand between `import` and its specifier: names, white space, `*`, `,` and braces. */
function isInList(byte: i32): bool {
  const isMark = byte === STAR || byte === COMMA || byte === OPENING_BRACE || byte === CLOSING_BRACE;
  return isMark || isNameByte(byte) || (byte > 0 && byte <= SPACE);
}
