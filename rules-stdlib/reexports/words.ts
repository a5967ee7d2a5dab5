// Names in a text that nobody has parsed.

import { CLOSING_PARENTHESIS, DOT, isNameByte, LINE_FEED, OPENING_PARENTHESIS, SPACE } from '../bytes/characters';
import { Slice, Span } from '../bytes/slice';

export function nameEnd(text: Slice, from: i32): i32 {
  let end = from;
  while (isNameByte(text.at(end))) end++;
  return end;
}

export function nameStart(text: Slice, to: i32): i32 {
  let start = to;
  while (isNameByte(text.at(start - 1))) start--;
  return start;
}

export function nameAt(text: Slice, start: i32): Slice {
  return text.cut(start, nameEnd(text, start));
}

export function isWordAt(text: Slice, start: i32, word: string): bool {
  return text.spellsAt(start, word) && !isNameByte(text.at(start - 1)) && !isNameByte(text.at(start + word.length));
}

/** Each of the words is followed by a space. */
export function isOneOf(text: Slice, start: i32, words: string): bool {
  for (let index = 0, length = 0, isSame = true; index < words.length; index++) {
    const letter = words.charCodeAt(index);
    const byte = text.at(start + length);
    if (letter === SPACE && isSame && !isNameByte(byte)) return true;
    isSame = letter === SPACE || (isSame && byte === letter);
    length = letter === SPACE ? 0 : length + 1;
  }
  return false;
}

/** Where a word of two letters or more first stands in the span, or the span's end. */
export function findWord(text: Slice, word: string, from: i32, end: i32): i32 {
  // Of the words sought here, the second letter is the rarer.
  const letter = word.charCodeAt(1);
  for (let at = text.find(letter, from, end); at < end; at = text.find(letter, at + 1, end)) {
    if (at > from && isWordAt(text, at - 1, word)) return at - 1;
  }
  return end;
}

/** The names between two offsets, but not their members. */
export function namesIn(text: Slice, from: i32, end: i32): Span[] {
  const names: Span[] = [];
  for (let start = from; start < end; start++) {
    const after = nameEnd(text, start);
    if (after > start && (text.at(start - 1) !== DOT || text.at(start - 2) === DOT)) names.push(new Span(start, after));
    start = after;
  }
  return names;
}

export function skipSpaceBack(text: Slice, to: i32): i32 {
  let offset = to;
  while (offset > 0 && text.at(offset - 1) <= SPACE) offset--;
  return offset;
}

/** It looks no further back than `limit`. */
export function lineStart(text: Slice, offset: i32, limit: i32 = 0): i32 {
  let start = offset;
  while (start > limit && text.at(start - 1) !== LINE_FEED) start--;
  return start;
}

/** Where the bracket that closes at an offset was opened, or -1 if that is not from `limit` on. */
export function openingOf(text: Slice, closing: i32, limit: i32): i32 {
  const closer = text.at(closing);
  const opener = closer === CLOSING_PARENTHESIS ? OPENING_PARENTHESIS : closer - 2;
  for (let offset = closing, depth = 0; offset >= max(limit, 0); offset--) {
    // The arrow in `run<() => void>` closes nothing.
    if (text.at(offset) === closer && !text.spellsAt(offset - 1, '=>')) depth++;
    else if (text.at(offset) === opener && --depth === 0) return offset;
  }
  return -1;
}
