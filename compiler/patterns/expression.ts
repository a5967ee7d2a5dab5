/** A regular language over code points. Globs are lowered to it, and it is compiled to a program for the kernel. */
export type Expression =
  | { type: 'set'; ranges: readonly CodePointRange[] }
  | { type: 'sequence'; parts: readonly Expression[] }
  | { type: 'choice'; options: readonly Expression[] }
  | { type: 'repeat'; body: Expression };

/** Both ends are included. */
export type CodePointRange = readonly [first: number, last: number];

/** The ranges must be sorted and apart. */
export function anyOf(ranges: readonly CodePointRange[]): Expression {
  return { type: 'set', ranges };
}

export const ANY: Expression = anyOf([[0, 0x10ffff]]);

export function literal(text: string): Expression {
  const codePoints = Array.from(text, (character) => character.codePointAt(0) ?? 0);
  return sequence(codePoints.map((codePoint) => anyOf([[codePoint, codePoint]])));
}

export function sequence(parts: readonly Expression[]): Expression {
  return { type: 'sequence', parts };
}

export function choice(options: readonly Expression[]): Expression {
  return { type: 'choice', options };
}

export function optional(body: Expression): Expression {
  return choice([body, sequence([])]);
}

export function repeat(body: Expression): Expression {
  return { type: 'repeat', body };
}
