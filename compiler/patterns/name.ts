// Names: what the call rules look for, and what the flow rules' places are made of.

import { ANNOTATION_MARK, SEGMENT_BREAK } from '../../rules-stdlib/layout.js';
import { anyOf, choice, EVERYTHING, type Expression, literal, optional, repeat, sequence } from './expression.js';

export interface Name {
  /** Each segment is a choice of spellings, in which `*` is any text. The `()` of a called receiver is one too. */
  segments: string[][];
  /** Written with a leading `^`: nothing may stand before the first segment. */
  whole: boolean;
  isAnnotation?: boolean;
}

export const CALLED = '()';
const MAX_SPELLINGS = 64;
const SPELLING = /^[@#]?[\p{L}\p{N}\p{M}_$*][\p{L}\p{N}\p{M}_$*-]*$/u;
const BREAK = literal(String.fromCharCode(SEGMENT_BREAK));
const RECEIVER = repeat(allBut(SEGMENT_BREAK));
/** It stops short of a receiver's `()`, so `db.*.*` is not about what a call of `db` returns. */
const WILDCARD = repeat(allBut(SEGMENT_BREAK, CALLED.charCodeAt(0), ANNOTATION_MARK));

/** A name with no wildcard and no choice, as `no-negate` takes it. */
export function parseName(text: string): Name | undefined {
  return /[*{}]/.test(text) ? undefined : readName(text)?.[0];
}

/** A list, of which any name counts. Nothing, unless each of its items is a name. */
export function parseNames(text: string): Name[] | undefined {
  const names = splitNames(text).map((item) => readName(item)?.flatMap((name) => readingsOf(name, item)));
  return names.every((each) => each !== undefined) ? names.flat() : undefined;
}

/** For the back end, which only ever sees names that the checker has passed. */
export function namesIn(texts: string | readonly string[] = []): Name[] {
  return [texts].flat().flatMap((text) => {
    const names = parseNames(text);
    if (!names) throw new Error(`the checker let "${text}" through as a name`);
    return names;
  });
}

export function splitNames(text: string): string[] {
  return outsideBraces(text, /[,，]/);
}

/**
 * Reads a name the way that people write one in a sentence about calls: `new Function`, `eval(`, `dbg!`,
 * `.unwrap()` and `!isAdmin` all name what they seem to. It gives several where a choice has dots in it.
 */
function readName(text: string): Name[] | undefined {
  const bare = text
    .replace(/^\^?\s*(new\s+|not\s+|!|\??\.|::)?/, '')
    .replace(/!?(\(\)?)?;?$/, '')
    .replace(/(\?\.)?\[(["'`])([^"'`]*)\2\]/g, '.$3')
    .replace(/^\\|^\$(?=\w+\??->)/, '')
    .replace(/\?\.|::|\/|\??->|\\/g, '.');
  return segmentsOf(outsideBraces(bare, /\./))?.map((segments) => ({ segments, whole: text.startsWith('^') }));
}

/** `@` opens an annotation, and also a package's scope, as in `@sentry/node.init`. */
function readingsOf(name: Name, text: string): Name[] {
  const [first = [], ...rest] = name.segments;
  if (!text.includes('@') || text.includes('/')) return [name];
  const marked = first.flatMap((spelling) => (spelling.startsWith('@') ? spelling.slice(1) : []));
  if (marked.length === 0) return [name];
  const annotation = { ...name, segments: [marked, ...rest], isAnnotation: true };
  const others = rest.length > 0 ? first : first.filter((spelling) => !spelling.startsWith('@'));
  return others.length > 0 ? [annotation, { ...name, segments: [others, ...rest] }] : [annotation];
}

function outsideBraces(text: string, mark: RegExp): string[] {
  if (!/[{}]/.test(text)) return text.split(mark).map((piece) => piece.trim());
  const pieces = [''];
  let depth = 0;
  for (const character of text) {
    depth += Number(character === '{') - Number(character === '}');
    if (depth === 0 && mark.test(character)) pieces.push('');
    else pieces[pieces.length - 1] += character;
  }
  return pieces.map((piece) => piece.trim());
}

/** From what stands between a name's dots. There are several names where a choice has dots in it. */
export function segmentsOf(pieces: readonly string[]): Name['segments'][] | undefined {
  let names: Name['segments'][] = [[]];
  for (const piece of pieces) {
    const spellings = expandChoices(piece.replace(/\(\)$/, ''));
    if (!spellings?.every((spelling) => spelling.split('.').every(isSpelling))) return undefined;
    const isDotted = spellings.some((spelling) => spelling.includes('.'));
    const ways = isDotted
      ? spellings.map((spelling) => spelling.split('.').map((segment) => [segment]))
      : [[spellings]];
    const call = piece.endsWith(CALLED) ? [[CALLED]] : [];
    names = names.flatMap((name) => ways.map((way) => [...name, ...way, ...call]));
    if (names.length > MAX_SPELLINGS) return undefined;
  }
  return names;
}

export function isSpelling(text: string): boolean {
  return SPELLING.test(text);
}

/** `a{b,c}` is `ab` and `ac`. */
export function expandChoices(text: string): string[] | undefined {
  const spellings = [text];
  if (!text.includes('{')) return spellings;
  for (let index = 0; index < spellings.length; ) {
    const spelling = spellings[index] ?? '';
    const braces = /\{([^{}]*)\}/.exec(spelling);
    if (!braces) index++;
    else
      spellings.splice(
        index,
        1,
        ...(braces[1] ?? '').split(',').map((each) => spelling.replace(braces[0], () => each.trim())),
      );
    if (spellings.length > MAX_SPELLINGS) return undefined;
  }
  return [...new Set(spellings)];
}

/** Text that every match of a spelling holds. It is empty for `*`. */
export function longestRun(spelling: string): string {
  return spelling.split(/\*|\(\)/).reduce((best, run) => (run.length > best.length ? run : best));
}

/** The callees that have the name, spelled as the host spells them. A leading `*` is any receiver, called or not. */
export function nameExpression({ segments, whole, isAnnotation }: Name): Expression {
  const spell = (spelling: string, index: number): Expression =>
    index === 0 && spelling === '*' && segments.length > 1
      ? RECEIVER
      : sequence(spelling.split(/(\*+)/).map((piece) => (piece.startsWith('*') ? WILDCARD : literal(piece))));
  return sequence([
    ...(whole ? [] : [optional(sequence([EVERYTHING, BREAK]))]),
    ...segments.flatMap((spellings, index) => [
      ...(index === 0 || spellings[0] === CALLED ? [] : [BREAK]),
      choice(spellings.map((spelling) => spell(spelling, index))),
    ]),
    literal(isAnnotation ? String.fromCharCode(ANNOTATION_MARK) : ''),
  ]);
}

/** The code points must be sorted. */
function allBut(...codePoints: number[]): Expression {
  const ranges = [-1, ...codePoints].map((last, index) => [last + 1, (codePoints[index] ?? 0x110000) - 1] as const);
  return anyOf(ranges.filter(([first, last]) => first <= last));
}
