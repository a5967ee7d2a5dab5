// Names, strings and paths as numbers, which are cheap to compare. As a key, a negative number is an index.

import { DOT, SLASH } from '../bytes/characters';
import { hashOf } from '../bytes/hash';
import { allocate, EMPTY, Slice } from '../bytes/slice';

export enum Key {
  None,
  // No program can spell these. They are what the analysis keeps on an object.
  /** Whatever was stored under a key that is not known. */
  Any,
  /** Those keys themselves. */
  Keys,
  Length,
  Born,
  Clean,
  Guarded,
  // These are in the order of `spellKnownKeys`.
  Pointee,
  Constructor,
  Prototype,
  Default,
  Value,
  Callable,
  Enter,
}

class Symbols {
  readonly texts: Slice[] = [];
  readonly byHash: Map<u64, i32> = new Map<u64, i32>();
}

/** Nothing in this folder is made at start-up, so the linker can drop all of it. */
let symbols: Symbols | null = null;

export function resetSymbols(): void {
  const fresh = new Symbols();
  symbols = fresh;
  intern(EMPTY);
  while (fresh.texts.length < Key.Pointee) fresh.texts.push(EMPTY);
  spellKnownKeys();
}

function spellKnownKeys(): void {
  const words = '* constructor prototype default value __call__ __enter__'.split(' ');
  for (let index = 0; index < words.length; index++) symbolFor(words[index]);
}

export function intern(text: Slice): i32 {
  const table = symbols as Symbols;
  const hash = hashOf(text);
  if (!table.byHash.has(hash)) table.byHash.set(hash, table.texts.push(text) - 1);
  return table.byHash.get(hash);
}

/** For an ASCII constant. */
export function symbolFor(word: string): i32 {
  const text = allocate(word.length);
  for (let index = 0; index < word.length; index++) store<u8>(text.start + index, word.charCodeAt(index));
  return intern(text);
}

export function textOf(symbol: i32): Slice {
  return symbol < 0 ? EMPTY : (symbols as Symbols).texts[symbol];
}

export function indexKey(index: i32): i32 {
  return -1 - index;
}

/** Whether it is a key that the program itself can name. */
export function isMember(key: i32): bool {
  return key <= Key.None || key >= Key.Pointee;
}

export function spells(symbol: i32, word: string): bool {
  return textOf(symbol).length === word.length && startsWith(symbol, word);
}

export function startsWith(symbol: i32, word: string): bool {
  return textOf(symbol).spellsAt(0, word);
}

export function endsWith(symbol: i32, word: string): bool {
  return textOf(symbol).spellsAt(textOf(symbol).length - word.length, word);
}

export function isCapital(byte: i32): bool {
  return ((byte - 0x41) as u32) < 26;
}

/** `separator` is a byte, or 0 for none. */
export function joined(left: i32, separator: i32, right: i32): i32 {
  const first = textOf(left);
  const second = textOf(right);
  const gap = separator === 0 ? 0 : 1;
  const text = allocate(first.length + gap + second.length);
  memory.copy(text.start, first.start, first.length);
  store<u8>(text.start + first.length, separator);
  memory.copy(text.start + first.length + gap, second.start, second.length);
  return intern(text);
}

/** The field that `getTotal` or `SetTotal` stands for, in the case of its first letter; or else none. */
export function propertyOf(accessor: i32, verb: string): i32 {
  const name = textOf(accessor);
  if (!name.spellsAt(0, verb, true) || !isCapital(name.at(verb.length))) return Key.None;
  const text = allocate(name.length - verb.length);
  memory.copy(text.start, name.start + verb.length, text.length);
  if (!isCapital(name.at(0)) && !isCapital(text.at(1))) store<u8>(text.start, text.at(0) | 0x20);
  return intern(text);
}

/** Of a specifier, without a file's extension. */
export function segmentsOf(specifier: i32): i32[] {
  const text = textOf(specifier);
  const segments: i32[] = [];
  for (let start = 0; start < text.length; ) {
    const end = text.find(SLASH, start, text.length);
    if (end > start) segments.push(intern(text.cut(start, end < text.length ? end : text.find(DOT, start, end))));
    start = end + 1;
  }
  return segments;
}
