/** The values of literals, whichever way they are spelled. */

import type { Node } from './node.js';

const OPENING = /^([a-zA-Z]{0,3})(#*)("""|'''|["'`])/;

/** A string's text without its quotes. `fill` spells each of the `interpolations` in it. */
export function stringValue(
  node: Node,
  interpolations: readonly Node[] = [],
  fill = (interpolation: Node): string => interpolation.text,
): string {
  // C#'s `@"…"`, whose only escape is a doubled quote.
  if (node.type === 'verbatim_string_literal')
    return node.text.slice(2, -1).replaceAll('""', '"').replaceAll('\r\n', '\n');
  const [opening = '', prefix = '', hashes = '', quote = ''] = OPENING.exec(node.text) ?? [];
  const raw = /r/i.test(prefix) || node.type === 'raw_string_literal';
  let value = '';
  for (let index = 0; index <= interpolations.length; index++) {
    const interpolation = interpolations[index];
    let piece = node.textBetween(interpolations[index - 1], interpolation);
    if (index === 0) piece = piece.slice(opening.length);
    // The parser may have invented the closing quote.
    const isClosed = !interpolation && (piece.endsWith(quote + hashes) || !node.hasError);
    if (isClosed) piece = piece.slice(0, piece.length - quote.length - hashes.length);
    value += (raw ? piece : plainEscapes(piece)) + (interpolation ? fill(interpolation) : '');
  }
  return value.replaceAll('\r\n', '\n');
}

function plainEscapes(text: string): string {
  return text.replace(/\\(?:x\w{2}|u\w{4}|U\w{8}|[\s\S])/g, (sequence) => {
    if (sequence.length > 2) return sequence.slice(0, 2) + sequence.slice(2).toLowerCase();
    return /["'`]/.test(sequence) ? sequence.slice(1) : sequence;
  });
}

/** `1.50`, `1.5` and `1.5E0` agree. `1.0` keeps its point, which makes it a float in most languages. */
export function numberValue(text: string): string {
  const lower = text.toLowerCase().replaceAll('_', '');
  const match = /^(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?([a-z]\w*)?$/.exec(lower);
  if (!match || /^0[box]/.test(lower)) return lower;
  const [, whole, fraction, exponent, suffix = ''] = match;
  if (fraction === undefined && exponent === undefined) return lower;
  const power = Number(exponent ?? 0);
  return `${whole || '0'}.${(fraction ?? '').replace(/(?<!0)0+$/, '')}${power ? `e${power}` : ''}${suffix}`;
}
