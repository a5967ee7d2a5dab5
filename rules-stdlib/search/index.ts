// Text search over the compiler's tables: the automaton here, and globs and regexes in `program.ts`. It knows bytes,
// and never files or syntax. An atom is a literal that every match of some rule must hold.
//
// The automaton finds every atom of a bank in one pass. Three sieves get finer and dearer: sixteen offsets at a time
// are tested against the atoms' first two bytes; a survivor's first eight bytes are looked up in a bit set; and only
// then does the automaton run from that offset.
//
// The automaton has no failure links. With them it would seldom be back in its start state, which is the only time
// that a prefilter may skip ahead, and its chains of single edges could not be stored as plain text. Atoms are at
// most 64 bytes, so a search is linear without them.

import { splitsWord } from '../bytes/characters';
import { commonHead, commonTail, lowerCase, otherCase, Slice } from '../bytes/slice';
import {
  FRAGMENT_BUCKET,
  HIGH_MULTIPLIER,
  IndexRow,
  LOW_MULTIPLIER,
  MAX_ATOM_BYTES,
  PAIR_SLOTS,
  State,
} from '../layout';
import { address, field } from '../tables';

/** The offsets at which each atom stands, in order. */
export type Hits = Map<i32, i32[]>;

/** Whether an atom stands at an offset depends on its own bytes and on one to each side. */
const REACH = MAX_ATOM_BYTES + 1;

export function findAtoms(index: i32, text: Slice): Hits {
  const hits = new Map<i32, i32[]>();
  findBetween(index, text, 0, text.length, hits);
  return hits;
}

/** As `findAtoms`, given the hits in another version of the text. Only the stretch where they differ is searched. */
export function findAtomsLike(index: i32, text: Slice, other: Slice, known: Hits): Hits {
  const head = commonHead(text, other);
  const tail = commonTail(text, other, min(text.length, other.length) - head);
  const from = max(head - REACH, 0);
  const to = from + ((text.length - tail + REACH - from + 15) & ~15);
  const shift = text.length - other.length;
  const hits = new Map<i32, i32[]>();
  copyHits(known, 0, from, 0, hits);
  findBetween(index, text, from, min(to, text.length), hits);
  copyHits(known, to - shift, other.length, shift, hits);
  return hits;
}

function copyHits(known: Hits, from: i32, to: i32, shift: i32, hits: Hits): void {
  if (known.size === 0) return;
  const atoms = known.keys();
  for (let index = 0; index < atoms.length; index++) {
    const offsets = known.get(atoms[index]);
    for (let at = 0; at < offsets.length; at++) {
      if (offsets[at] >= from && offsets[at] < to) addHit(hits, atoms[index], offsets[at] + shift);
    }
  }
}

/** The atoms that start there. `to` is the text's end, or whole blocks of sixteen after `from`. */
function findBetween(index: i32, text: Slice, from: i32, to: i32, hits: Hits): void {
  const buckets = address(field(index, IndexRow.Buckets));
  const firstLow = v128.load(buckets);
  const firstHigh = v128.load(buckets, 16);
  const secondLow = v128.load(buckets, 32);
  const secondHigh = v128.load(buckets, 48);
  const prefixShifts = address(field(index, IndexRow.PrefixShifts));
  const prefixBits = address(field(index, IndexRow.PrefixBits));
  const hashShift = field(index, IndexRow.HashShift) as u32;
  const start = field(index, IndexRow.Start);
  const first = text.start;

  let earlierLetters = i8x16.splat(0);
  for (let block = from; block < to; block += 16) {
    const bytes = v128.load(first + block);
    const letters = wordBytes(bytes);
    const insideWord = v128.and(letters, shiftIn(earlierLetters, letters));
    earlierLetters = letters;

    const paired = v128.and(
      classify(bytes, firstLow, firstHigh),
      classify(v128.load(first + block, 1), secondLow, secondHigh),
    );
    const possible = v128.andnot(paired, v128.and(insideWord, i8x16.splat(~FRAGMENT_BUCKET as i8)));
    for (let lanes = i8x16.bitmask(i8x16.eq(possible, i8x16.splat(0))) ^ 0xffff; lanes !== 0; lanes &= lanes - 1) {
      const offset = block + ctz(lanes);
      const word = load<u64>(first + offset);
      const slot = (((word as u32) & 0xff) + (((word as u32) >> 8) << 5)) & (PAIR_SLOTS - 1);
      const prefix = word & (u64.MAX_VALUE >> (load<u8>(prefixShifts + slot) as u64));
      const bit = ((prefix as u32) * LOW_MULTIPLIER + ((prefix >> 32) as u32) * HIGH_MULTIPLIER) >>> hashShift;
      if ((((load<u8>(prefixBits + (bit >> 3)) as u32) >> (bit & 7)) & 1) !== 0) run(start, text, offset, hits);
    }
  }
}

/** Whatever the letter case. The sieves know one spelling, so the automaton runs from every offset, down both cases. */
export function findFoldedAtoms(index: i32, text: Slice): Hits {
  const hits = new Map<i32, i32[]>();
  const start = field(index, IndexRow.Start);
  for (let offset = 0; offset < text.length; offset++) runFolded(start, text, offset, offset, hits);
  return hits;
}

/** The bits that both halves of each byte select. */
function classify(bytes: v128, byLowHalf: v128, byHighHalf: v128): v128 {
  const half = i8x16.splat(0x0f);
  return v128.and(
    i8x16.swizzle(byLowHalf, v128.and(bytes, half)),
    i8x16.swizzle(byHighHalf, v128.and(i16x8.shr_u(bytes, 4), half)),
  );
}

function wordBytes(bytes: v128): v128 {
  const letters = i8x16.lt_u(i8x16.sub(v128.or(bytes, i8x16.splat(0x20)), i8x16.splat(0x61)), i8x16.splat(26));
  const digits = i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(0x30)), i8x16.splat(10));
  return v128.or(v128.or(letters, digits), i8x16.eq(bytes, i8x16.splat(0x5f)));
}

/** Each lane's left neighbour. */
function shiftIn(earlier: v128, lanes: v128): v128 {
  return i8x16.shuffle(earlier, lanes, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
}

function run(start: i32, text: Slice, from: i32, hits: Hits): void {
  let state = start;
  let offset = from;
  while (true) {
    const sizes = field(state, State.Sizes);
    const edgeCount = sizes & 0xffff;
    const leadLength = sizes >>> 16;
    const edges = address(state) + (State.Words + edgeCount) * 4;
    if (offset + leadLength > text.length) return;
    for (let index = 0; index < leadLength; index++) {
      if (load<u8>(edges + edgeCount + index) !== load<u8>(text.start + offset++)) return;
    }

    if (field(state, State.Accepts) !== 0) accept(state, text, from, offset, hits);

    const edge = findEdge(edges, edgeCount, text.at(offset++));
    if (edge >= edgeCount) return;
    state = field(state, State.Words + edge);
  }
}

function runFolded(state: i32, text: Slice, from: i32, reached: i32, hits: Hits): void {
  const sizes = field(state, State.Sizes);
  const edgeCount = sizes & 0xffff;
  const offset = reached + (sizes >>> 16);
  const edges = address(state) + (State.Words + edgeCount) * 4;
  if (offset > text.length) return;
  for (let index = 0; reached + index < offset; index++) {
    if (lowerCase(load<u8>(edges + edgeCount + index)) !== lowerCase(text.at(reached + index))) return;
  }

  if (field(state, State.Accepts) !== 0) accept(state, text, from, offset, hits);

  const byte = text.at(offset);
  const same = findEdge(edges, edgeCount, byte);
  const other = otherCase(byte) === byte ? edgeCount : findEdge(edges, edgeCount, otherCase(byte));
  if (same < edgeCount) runFolded(field(state, State.Words + same), text, from, offset + 1, hits);
  if (other < edgeCount) runFolded(field(state, State.Words + other), text, from, offset + 1, hits);
}

function findEdge(edges: usize, edgeCount: i32, byte: i32): i32 {
  const wanted = i8x16.splat(byte as i8);
  for (let block = 0; block < edgeCount; block += 16) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(edges + block), wanted));
    if (found !== 0) return block + ctz(found);
  }
  return edgeCount;
}

function accept(state: i32, text: Slice, from: i32, end: i32, hits: Hits): void {
  const accepts = field(state, State.Accepts);
  const isFragment = (accepts & 1) !== 0;
  if (!isFragment && (splitsWord(text, from) || splitsWord(text, end))) return;
  addHit(hits, (accepts >> 1) - 1, from);
}

function addHit(hits: Hits, atom: i32, offset: i32): void {
  if (!hits.has(atom)) hits.set(atom, []);
  hits.get(atom).push(offset);
}
