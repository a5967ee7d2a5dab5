// Tells that two pieces of code differ only in what a formatter rewrites. It keeps no track of strings: a stray quote,
// as in a comment or a Rust lifetime, must not change how the rest is read.

import {
  BACKSLASH,
  BACKTICK,
  CLOSING_BRACE,
  CLOSING_BRACKET,
  CLOSING_PARENTHESIS,
  COLON,
  COMMA,
  isNameByte,
  isQuote,
  isWordByte,
  OPENING_BRACE,
  OPENING_PARENTHESIS,
  QUOTE,
  SEMICOLON,
  skipSpace,
} from './characters';
import { mix, SEED } from './hash';
import { Slice, Span } from './slice';

/** A parenthesis after one of these opens no call. */
const KEYWORDS = [
  'return',
  'throw',
  'yield',
  'await',
  'async',
  'assert',
  'if',
  'elif',
  'while',
  'in',
  'not',
  'and',
  'or',
];

/**
 * Leaves out white space, semicolons, trailing commas, parentheses that only group, the quotes around a key, and
 * which quote a string has. The bytes of `omitted` are left out too.
 */
export function hashIgnoringFormat(text: Slice, code: Span, omitted: Span | null = null): u64 {
  let hash = SEED;
  let last = 0;
  let wordEnd = 0;
  let keyEnd = -1;
  /** A bit for each open parenthesis, set where it only groups. */
  let groups: u64 = 0;
  for (let at = skipSpace(text, code.start); at < code.end; at = skipSpace(text, at + 1)) {
    const byte = isAnyQuote(text.at(at)) ? QUOTE : text.at(at);
    let isLeftOut = omitted !== null && at >= omitted.start && at < omitted.end;
    if (byte === SEMICOLON) {
      isLeftOut = true;
    } else if (byte === BACKSLASH) {
      isLeftOut = isAnyQuote(text.at(at + 1));
    } else if (byte === COMMA) {
      const next = skipSpace(text, at + 1);
      isLeftOut = next >= code.end || isCloser(text.at(next)) || text.spellsAt(next, '>');
    } else if (byte === QUOTE) {
      if (last === OPENING_BRACE || last === COMMA) keyEnd = max(keyEnd, endOfKey(text, at));
      isLeftOut = at <= keyEnd;
    } else if (byte === OPENING_PARENTHESIS) {
      isLeftOut = isNameByte(last) ? endsWithKeyword(text, wordEnd) : !isCloser(last);
      groups = (groups << 1) | (isLeftOut ? 1 : 0);
    } else if (byte === CLOSING_PARENTHESIS) {
      isLeftOut = (groups & 1) !== 0;
      groups >>= 1;
    }
    if (!isLeftOut) hash = mix(hash, byte);
    last = byte;
    wordEnd = at + 1;
  }
  return hash;
}

function isAnyQuote(byte: i32): bool {
  return isQuote(byte) || byte === BACKTICK;
}

function isCloser(byte: i32): bool {
  return byte === CLOSING_PARENTHESIS || byte === CLOSING_BRACKET || byte === CLOSING_BRACE;
}

/** Where the closing quote of `"name":` stands, or -1. */
function endOfKey(text: Slice, opening: i32): i32 {
  let end = opening + 1;
  while (isWordByte(text.at(end))) end++;
  return isQuote(text.at(end)) && text.at(end + 1) === COLON ? end : -1;
}

function endsWithKeyword(text: Slice, end: i32): bool {
  for (let index = 0; index < KEYWORDS.length; index++) {
    const start = end - KEYWORDS[index].length;
    if (text.spellsAt(start, KEYWORDS[index]) && !isWordByte(text.at(start - 1))) return true;
  }
  return false;
}
