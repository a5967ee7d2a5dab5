// Equal texts are recognised by 64-bit hashes, so pairing never compares texts and stays linear.

import { BACKSLASH, BACKTICK, characterLength, isQuote, narrowAt, skipSpace, spaceLength } from './characters';
import { lowerCase, Slice } from './slice';

export const SEED: u64 = 0x243f6a88;

const MULTIPLIER: u64 = ((0x9e3779b9 as u64) << 32) | 0x7f4a7c15;

/** `hash` is `SEED` or a hash. Two addresses or other raw numbers would cancel each other's bits. */
export function mix(hash: u64, value: u64): u64 {
  const product = (rotl<u64>(hash, 23) ^ value) * MULTIPLIER;
  return product ^ (product >> 32);
}

/** Two numbers as one key, with no collisions. */
export function join(high: i32, low: i32): u64 {
  return ((high as u64) << 32) | (low as u32);
}

export function hashRange(text: Slice, start: i32, end: i32): u64 {
  let hash = mix(SEED, end - start);
  let offset = start;
  for (; offset + 8 <= end; offset += 8) hash = mix(hash, load<u64>(text.start + offset));
  for (; offset < end; offset++) hash = mix(hash, load<u8>(text.start + offset));
  return hash;
}

export function hashOf(text: Slice): u64 {
  return hashRange(text, 0, text.length);
}

/** Equal for the spellings of a clause's id, whatever their case, width and white space. */
export function hashOfId(text: Slice): u64 {
  let hash = SEED;
  for (let offset = skipSpace(text, 0); offset < text.length; ) {
    hash = mix(hash, lowerCase(narrowAt(text, offset)));
    offset = skipSpace(text, offset + characterLength(text, offset));
  }
  return hash;
}

/** Baselines store its low half, so it must never change. */
export function hashIgnoringSpace(text: Slice, start: i32, end: i32): u64 {
  let hash = SEED;
  let offset = start;
  while (offset < end) {
    const space = spaceLength(text, offset);
    if (space > 0) offset += space;
    else hash = mix(hash, text.at(offset++));
  }
  return hash;
}

/** White space counts only between quotes. A stray quote, as in a Rust lifetime, merely makes more of it count. */
export function hashOfCode(text: Slice, start: i32, end: i32): u64 {
  let hash = SEED;
  let quote = 0;
  for (let offset = start; offset < end; offset++) {
    const byte = text.at(offset);
    const space = quote === 0 ? spaceLength(text, offset) : 0;
    if (space > 0) offset += space - 1;
    else hash = mix(hash, byte);
    if (quote === 0) quote = isQuote(byte) || byte === BACKTICK ? byte : 0;
    else if (byte === quote) quote = 0;
    else if (byte === BACKSLASH && offset + 1 < end) hash = mix(hash, text.at(++offset));
  }
  return hash;
}
