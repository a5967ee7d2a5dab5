import {
  FRAGMENT_BUCKET,
  HIGH_MULTIPLIER,
  IndexRow,
  LOW_MULTIPLIER,
  PAIR_SLOTS,
  State,
} from '../../rules-stdlib/layout.js';
import type { TableWriter } from './table-writer.js';

export interface Atom {
  id: number;
  /** UTF-8, with a character for each byte, so that sorting and slicing go by bytes. */
  bytes: string;
  /** It may start or end inside a word. */
  isFragment: boolean;
}

const WHOLE_WORD_BUCKETS = 7;
const PREFIX_LENGTH = 8;
/** Sparse enough that few prefixes pass by chance, and small enough to stay in the cache. */
const BITS_PER_ATOM = 64;
const MAX_HASH_BITS = 18;

/** Writes the automaton and its two prefilters, for `rules-stdlib/search/index.ts`, into an index's row. */
export function writeAutomaton(atoms: readonly Atom[], tables: TableWriter, row: number[]): void {
  const sorted = atoms.toSorted((left, right) => (left.bytes < right.bytes ? -1 : 1));
  const shifts = prefixShifts(sorted);
  const hashBits = Math.min(MAX_HASH_BITS, Math.ceil(Math.log2((atoms.length + 1) * BITS_PER_ATOM)));
  row[IndexRow.Buckets] = tables.bytes(bucketTables(sorted));
  row[IndexRow.PrefixShifts] = tables.bytes(shifts);
  row[IndexRow.PrefixBits] = tables.bytes(prefixBits(sorted, shifts, hashBits));
  row[IndexRow.HashShift] = 32 - hashBits;
  row[IndexRow.Start] = writeState(sorted, 0, tables);
}

/** Neighbours in sorted order share a bucket: they share first bytes too, so the bucket admits few other pairs. */
function bucketTables(sorted: readonly Atom[]): Uint8Array {
  const tables = new Uint8Array(64);
  sorted.forEach(({ bytes, isFragment }, index) => {
    const bucket = isFragment ? FRAGMENT_BUCKET : 1 << Math.floor((index * WHOLE_WORD_BUCKETS) / sorted.length);
    const admit = (slot: number): void => {
      tables[slot] = (tables[slot] ?? 0) | bucket;
    };
    for (const position of [0, 1]) {
      const table = position * 32;
      if (position < bytes.length) {
        admit(table + (bytes.charCodeAt(position) & 0x0f));
        admit(table + 16 + (bytes.charCodeAt(position) >> 4));
      } else {
        for (let slot = table; slot < table + 32; slot++) admit(slot);
      }
    }
  });
  return tables;
}

function prefixShifts(atoms: readonly Atom[]): Uint8Array {
  const shifts = new Uint8Array(PAIR_SLOTS);
  for (const { bytes } of atoms) {
    for (const slot of slotsOf(bytes)) shifts[slot] = Math.max(shifts[slot] ?? 0, (PREFIX_LENGTH - bytes.length) * 8);
  }
  return shifts;
}

/** Any byte may follow an atom of one. */
function slotsOf(bytes: string): number[] {
  const seconds = bytes.length > 1 ? [bytes.charCodeAt(1)] : Array.from({ length: 256 }, (_, byte) => byte);
  return seconds.map((second) => (bytes.charCodeAt(0) + second * 32) % PAIR_SLOTS);
}

function prefixBits(atoms: readonly Atom[], shifts: Uint8Array, hashBits: number): Uint8Array {
  const bits = new Uint8Array(2 ** hashBits / 8);
  const prefix = Buffer.alloc(PREFIX_LENGTH);
  for (const { bytes } of atoms) {
    // An atom of one byte gives all its slots the same shift, so the first stands for them all.
    const [slot = 0] = slotsOf(bytes);
    prefix.fill(0).write(bytes.slice(0, PREFIX_LENGTH - (shifts[slot] ?? 0) / 8), 'latin1');
    const hash = Math.imul(prefix.readInt32LE(0), LOW_MULTIPLIER) + Math.imul(prefix.readInt32LE(4), HIGH_MULTIPLIER);
    const bit = hash >>> (32 - hashBits);
    bits[bit >> 3] = (bits[bit >> 3] ?? 0) | (1 << (bit & 7));
  }
  return bits;
}

/** The atoms are sorted, and agree on their first `depth` bytes. */
function writeState(atoms: readonly Atom[], depth: number, tables: TableWriter): number {
  const first = atoms[0]?.bytes ?? '';
  const last = atoms.at(-1)?.bytes ?? '';
  let fork = depth;
  while (fork < first.length && first[fork] === last[fork]) fork++;
  const accepted = first.length === fork ? atoms[0] : undefined;

  const edges: number[] = [];
  const targets: number[] = [];
  for (let from = accepted ? 1 : 0, to = from; from < atoms.length; from = to) {
    const byte = atoms[from]?.bytes.charCodeAt(fork) ?? 0;
    while (atoms[to]?.bytes.charCodeAt(fork) === byte) to++;
    edges.push(byte);
    targets.push(writeState(atoms.slice(from, to), fork + 1, tables));
  }

  const row: number[] = [];
  row[State.Accepts] = accepted ? (accepted.id + 1) * 2 + Number(accepted.isFragment) : 0;
  row[State.Sizes] = edges.length + (fork - depth) * 0x10000;
  const state = tables.record(row.concat(targets));
  for (let at = depth; at < fork; at++) edges.push(first.charCodeAt(at));
  tables.bytes(edges);
  return state;
}
