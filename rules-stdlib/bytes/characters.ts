import { Slice } from './slice';

export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const HASH = 0x23;
export const OPENING_PARENTHESIS = 0x28;
export const CLOSING_PARENTHESIS = 0x29;
export const STAR = 0x2a;
export const COMMA = 0x2c;
export const HYPHEN = 0x2d;
export const DOT = 0x2e;
export const SLASH = 0x2f;
export const COLON = 0x3a;
export const SEMICOLON = 0x3b;
export const LESS_THAN = 0x3c;
export const EQUALS = 0x3d;
export const AT_SIGN = 0x40;
export const OPENING_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSING_BRACKET = 0x5d;
export const BACKTICK = 0x60;
export const OPENING_BRACE = 0x7b;
export const CLOSING_BRACE = 0x7d;

export function isQuote(byte: i32): bool {
  return byte === 0x22 || byte === 0x27;
}

/** An ASCII letter, a digit or `_`. */
export function isWordByte(byte: i32): bool {
  return (((byte | 0x20) - 0x61) as u32) < 26 || ((byte - 0x30) as u32) < 10 || byte === 0x5f;
}

/** Also `$`, and all beyond ASCII. */
export function isNameByte(byte: i32): bool {
  return isWordByte(byte) || byte === 0x24 || byte >= 0x80;
}

/** Whether the bytes on both sides of this offset belong to one word. */
export function splitsWord(text: Slice, offset: i32): bool {
  return isWordByte(text.at(offset)) && isWordByte(text.at(offset - 1));
}

/** How many bytes the character here has. A byte that is not UTF-8 is a character by itself, as in Latin-1. */
export function characterLength(text: Slice, offset: i32): i32 {
  const lead = text.at(offset);
  if (lead < 0xc2 || lead > 0xf4) return 1;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  for (let index = 1; index < length; index++) {
    if ((text.at(offset + index) & 0xc0) !== 0x80) return 1;
  }
  return length;
}

export function codePointAt(text: Slice, offset: i32, length: i32): i32 {
  if (length === 1) return text.at(offset);
  let codePoint = text.at(offset) & (0x7f >> length);
  for (let index = 1; index < length; index++) codePoint = (codePoint << 6) | (text.at(offset + index) & 0x3f);
  return codePoint;
}

/** The code point here, or the ASCII that it stands for if it is a full-width form or a dash. */
export function narrowAt(text: Slice, offset: i32): i32 {
  const codePoint = codePointAt(text, offset, characterLength(text, offset));
  if (codePoint >= 0xff01 && codePoint <= 0xff5e) return codePoint - 0xfee0;
  return codePoint >= 0x2010 && codePoint <= 0x2015 ? 0x2d : codePoint;
}

/** The length of the white-space character here, or 0. The set is JavaScript's `\s`, which splits the patterns. */
export function spaceLength(text: Slice, offset: i32): i32 {
  const byte = text.at(offset);
  if (byte < 0x80) return byte === SPACE || ((byte - 9) as u32) < 5 ? 1 : 0;
  const length = characterLength(text, offset);
  return length > 1 && isWideSpace(codePointAt(text, offset, length)) ? length : 0;
}

export function skipSpace(text: Slice, from: i32): i32 {
  let offset = from;
  for (let length = spaceLength(text, offset); length > 0; length = spaceLength(text, offset)) offset += length;
  return offset;
}

function isWideSpace(codePoint: i32): bool {
  if (codePoint >= 0x2000 && codePoint <= 0x200a) return true;
  switch (codePoint) {
    case 0xa0:
    case 0x1680:
    case 0x2028:
    case 0x2029:
    case 0x202f:
    case 0x205f:
    case 0x3000:
    case 0xfeff:
      return true;
    default:
      return false;
  }
}
