// The lines of a JavaScript or Python file that may say what one of its names stands for. Indentation tells which are
// in a function. A line that is not plainly something else is taken for an alias, and the host reads it again.

import {
  AT_SIGN,
  BACKTICK,
  CLOSING_BRACE,
  CLOSING_BRACKET,
  CLOSING_PARENTHESIS,
  COLON,
  COMMA,
  DOT,
  EQUALS,
  HASH,
  isNameByte,
  isQuote,
  LESS_THAN,
  LINE_FEED,
  OPENING_BRACE,
  OPENING_BRACKET,
  OPENING_PARENTHESIS,
  SEMICOLON,
  SPACE,
  STAR,
} from '../bytes/characters';
import { Slice, Span } from '../bytes/slice';
import { Side } from '../change/side';
import { isLoaderAt } from './bindings';
import { findWord, isOneOf, isWordAt, nameEnd, skipSpaceBack } from './words';

const MODIFIERS = 'export default const let var async declare abstract ';
const DEFINERS = 'function class def interface type enum namespace ';
const VALUES = 'new async function class lambda true false null True False None ';
const NO_BODY = i32.MAX_VALUE;

export class TopLevel {
  /** The line without its indentation. A definition's ends with its name. */
  start: i32 = 0;
  end: i32 = 0;
  indent: i32 = 0;
  /** It gives a name a value of its own. Otherwise it is an alias, or part of one. */
  isDefinition: bool = false;
  private readonly text: Slice;
  private readonly isPython: bool;
  private offset: i32;
  private readonly limit: i32;
  /** Lines that are indented further are in a function, a class or a call. */
  private body: i32 = NO_BODY;

  constructor(side: Side, span: Span) {
    this.text = side.text;
    this.isPython = side.isPython;
    this.offset = span.start;
    this.limit = span.end;
  }

  next(): bool {
    const text = this.text;
    while (this.offset < this.limit) {
      const feed = text.find(LINE_FEED, this.offset, this.limit);
      let start = this.offset;
      while (start < feed && text.at(start) <= SPACE) start++;
      this.indent = start - this.offset;
      this.offset = feed + 1;
      if (start === feed || (this.indent > this.body && !this.exportsAt(start))) continue;
      this.start = start;
      this.end = skipSpaceBack(text, feed);
      this.isDefinition = false;
      if (this.read()) return true;
    }
    return false;
  }

  /** CommonJS exports from inside a function too. */
  private exportsAt(start: i32): bool {
    return !this.isPython && (this.text.spellsAt(start, 'export') || this.text.spellsAt(start, 'module.exports'));
  }

  /** False for a line that is neither an alias nor a definition. */
  private read(): bool {
    const text = this.text;
    const first = text.at(this.start);
    const last = text.at(this.end - 1);
    if (first === HASH || text.spellsAt(this.start, '//')) return false;
    if (text.spellsAt(this.start, '/*')) return !this.skipComment();
    if (first === STAR) return text.spellsAt(this.end - 2, '*/') || text.spellsAt(this.start, '* as ');
    // The end of a signature that takes several lines.
    if (this.indent === this.body && !isNameByte(first) && (isOpening(last) || last === COLON)) return false;
    this.body = NO_BODY;
    if (this.isPython && (this.holds('import') || this.holdsLongQuote())) return true;
    if (isClosing(first) && this.end - this.start <= 3) return false;
    return isQuote(first) ? !this.isPython : this.readStatement();
  }

  private readStatement(): bool {
    const text = this.text;
    let name = this.start;
    while (this.isKeywordAt(name, MODIFIERS)) name = this.skipBlanks(nameEnd(text, name));
    const isDefiner = this.isKeywordAt(name, DEFINERS);
    if (isDefiner) name = this.skipBlanks(nameEnd(text, name) + 1);
    const end = this.pathEnd(name);
    const value = isDefiner ? name : this.valueAfter(name, end);
    if (!isDefiner && this.isAliasAt(value)) return true;
    if (isDefiner || isOpening(text.at(this.end - 1))) this.body = this.indent;
    if (this.hasAnother(name === this.start && !this.isPython)) return true;
    const isMethod = text.at(end) === OPENING_PARENTHESIS && text.find(OPENING_BRACE, end, this.end) < this.end;
    this.end = end;
    // A default export is also called by the name that it is defined with.
    this.isDefinition = !text.spellsAt(this.start, 'export default');
    return isDefiner || isMethod || value !== name;
  }

  /** Where the value of `a = b`, `a: T = b` or `a: b` starts. Anything else is its own value. */
  private valueAfter(name: i32, end: i32): i32 {
    const text = this.text;
    const mark = this.skipBlanks(end);
    if (end === name || (text.at(mark) !== COLON && text.at(mark) !== EQUALS)) return name;
    const isProperty = text.at(mark) === COLON && name === this.start && !this.isPython;
    let equals = isProperty ? mark : text.find(EQUALS, mark, this.end);
    while (equals < this.end && text.spellsAt(equals, '=>')) equals = text.find(EQUALS, equals + 1, this.end);
    return equals < this.end ? this.skipBlanks(equals + 1) : name;
  }

  private isAliasAt(value: i32): bool {
    const text = this.text;
    const start = isWordAt(text, value, 'await') ? this.skipBlanks(nameEnd(text, value)) : value;
    const first = text.at(start);
    if (first === OPENING_PARENTHESIS) return !this.holdsArrow() && !isOpening(text.at(this.end - 1));
    if (first === OPENING_BRACE) return !this.isPython;
    if (first === LESS_THAN) return text.spellsAt(start, '<script');
    if (isQuote(first) || first === BACKTICK || first === OPENING_BRACKET || first === AT_SIGN) return false;
    if (((first - 0x30) as u32) < 10 || isOneOf(text, start, VALUES)) return false;
    if (isLoaderAt(text, start) || isOneOf(text, start, 'import from as ')) return true;
    const end = this.pathEnd(start);
    const next = this.skipBlanks(end);
    const mark = text.at(next);
    if (end === start) return true;
    if (mark === OPENING_PARENTHESIS) return text.spellsAt(end - 5, '.bind') || text.spellsAt(end - 7, '.freeze');
    if (isNameByte(mark)) return isOneOf(text, next, 'as satisfies from ');
    return mark !== LESS_THAN && mark !== BACKTICK && !isQuote(mark) && !text.spellsAt(next, '=>');
  }

  /** Whether a second statement, or in a list a second item, follows on the line. */
  private hasAnother(isInList: bool): bool {
    const text = this.text;
    for (let at = this.start + 1, depth = 0, quote = 0; at < this.end - 1; at++) {
      const byte = text.at(at);
      if (quote !== 0) quote = byte === quote ? 0 : quote;
      else if (isQuote(byte)) quote = byte;
      else if (isOpening(byte)) depth++;
      else if (isClosing(byte)) depth--;
      else if (depth <= 0 && (byte === SEMICOLON || (byte === COMMA && isInList))) return true;
      else if (!isNameByte(byte) && byte !== DOT && this.exportsAt(at + 1)) return true;
    }
    return false;
  }

  /** False for one that does not end here, and so may hide any of the lines below. */
  private skipComment(): bool {
    const text = this.text;
    let star = text.find(STAR, this.start + 2, this.limit);
    while (star < this.limit && !text.spellsAt(star, '*/')) star = text.find(STAR, star + 1, this.limit);
    if (star < this.limit) this.offset = this.skipBlanks(star + 2);
    return star < this.limit;
  }

  /** And not a property of that name. */
  private isKeywordAt(start: i32, keywords: string): bool {
    const next = this.text.at(nameEnd(this.text, start));
    return (next === SPACE || next === STAR) && isOneOf(this.text, start, keywords);
  }

  private holds(word: string): bool {
    return findWord(this.text, word, this.start, this.end) < this.end;
  }

  private holdsArrow(): bool {
    let at = this.start;
    while (at < this.end && !this.text.spellsAt(at, '=>')) at++;
    return at < this.end;
  }

  private holdsLongQuote(): bool {
    return this.text.spellsAt(this.start, '"""') || this.text.spellsAt(this.start, "'''");
  }

  private pathEnd(start: i32): i32 {
    let end = start;
    while (isNameByte(this.text.at(end)) || this.text.at(end) === DOT) end++;
    return end;
  }

  private skipBlanks(from: i32): i32 {
    let offset = from;
    while (offset < this.end && this.text.at(offset) <= SPACE) offset++;
    return offset;
  }
}

function isOpening(byte: i32): bool {
  return byte === OPENING_PARENTHESIS || byte === OPENING_BRACKET || byte === OPENING_BRACE;
}

function isClosing(byte: i32): bool {
  return byte === CLOSING_PARENTHESIS || byte === CLOSING_BRACKET || byte === CLOSING_BRACE;
}
