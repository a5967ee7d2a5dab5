// Lays names out for `rules-stdlib/match/name.ts`.

import { NameFlag, NameRow, SEGMENT_BREAK } from '../../rules-stdlib/layout.js';
import { CALLED, longestRun, type Name, nameExpression } from '../patterns/name.js';
import type { Atom } from './automaton.js';
import type { Lowering } from './lowering.js';

/** A list of `NameRow`s. Given a rule's number, the rule is triggered wherever one of the names may stand. */
export function lowerNames(out: Lowering, names: readonly Name[], rule?: number): number {
  return out.tables.list(names.flatMap(byLastSpelling).map((name) => lowerName(out, name, rule)));
}

/**
 * After Python's `from . import` or Rust's `super::`, a callee's first segments are in the file's path and not its
 * text.
 */
export function triggerOnRelativeImport(out: Lowering, names: readonly Name[], rule: number): void {
  for (const name of names.flatMap(byLastSpelling)) {
    const [first, ...rest] = wordsOf(name);
    const last = atomsOf(out, rest.slice(-1));
    if (last.length === 0) continue;
    out.contents.trigger(rule, [...last, ...(first?.[0] === 'crate' ? [] : [out.contents.word('from .')])]);
  }
}

/** A definition need not spell the module that holds it. */
export function triggerOnLastSegments(out: Lowering, names: readonly Name[], rule: number): void {
  for (const name of names.flatMap(byLastSpelling)) out.contents.trigger(rule, atomsOf(out, wordsOf(name).slice(-1)));
}

/** The kernel looks for one word at a time. */
function byLastSpelling(name: Name): Name[] {
  const last = name.segments.findLastIndex(([spelling]) => spelling !== CALLED);
  return (name.segments[last] ?? []).map((spelling) => ({ ...name, segments: name.segments.with(last, [spelling]) }));
}

function lowerName(out: Lowering, name: Name, rule: number | undefined): number {
  const words = wordsOf(name);
  const last = words.at(-1)?.[0] ?? '';
  const found = last.includes('*') ? (atomsOf(out, [[last]])[0]?.id ?? -1) : out.text(last).reference;
  if (rule !== undefined) out.contents.trigger(rule, atomsOf(out, words));
  return lowerRow(out, name, found);
}

function lowerRow(out: Lowering, name: Name, lastSegment: number): number {
  const words = wordsOf(name);
  const isPlain = !name.isAnnotation && words.every(([first, second]) => !second && !first?.includes('*'));
  const segmentBreak = String.fromCharCode(SEGMENT_BREAK);
  const row: number[] = [];
  row[NameRow.LastSegment] = lastSegment;
  // A program is several times the size of its text, and a hook loads the whole bundle.
  row[NameRow.Segments] = isPlain
    ? out.tables.string(name.segments.join(segmentBreak).replaceAll(segmentBreak + CALLED, CALLED))
    : out.program(nameExpression(name));
  row[NameRow.Flags] =
    (isPlain ? NameFlag.Plain : 0) |
    (name.whole ? NameFlag.Whole : 0) |
    (words.at(-1)?.[0]?.includes('*') ? NameFlag.WildcardInLast : 0) |
    (name.isAnnotation ? NameFlag.Annotation : words.length > 1 ? NameFlag.HasReceiver : 0);
  row[NameRow.Receiver] = words.length > 1 ? lowerRow(out, receiverOf(name), 0) : 0;
  return out.tables.record(row);
}

/** `pg.connect`, of `pg.connect().query`. */
function receiverOf(name: Name): Name {
  const places = name.segments.flatMap(([spelling], index) => (spelling === CALLED ? [] : index));
  return { ...name, isAnnotation: false, segments: name.segments.slice(0, (places.at(-2) ?? 0) + 1) };
}

function wordsOf({ segments }: Name): string[][] {
  return segments.filter(([spelling]) => spelling !== CALLED);
}

/** Of the segments that have one spelling, and some text in it. */
function atomsOf({ contents }: Lowering, segments: readonly string[][]): Atom[] {
  return segments.flatMap(([spelling = '', other], index) => {
    const run = longestRun(spelling);
    if (other || run === '') return [];
    // Go's `NewStore()` may be all that names the type `Store`.
    const mayBeType = index < segments.length - 1 && /^[A-Z]/.test(spelling);
    return run === spelling && !mayBeType ? contents.word(run) : contents.fragment(run);
  });
}
