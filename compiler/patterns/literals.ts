import type { Expression } from './expression.js';

/** Enough for four letters in either case. */
const MAX_TEXTS = 48;
/** A letter in its cases; `k` and `s` have three. */
const MAX_SET_SIZE = 4;

interface Literals {
  /** Everything that the expression matches, where that is little. */
  exact?: string[];
  /** Every match holds one of these. */
  required?: string[];
}

/** Texts of which every match holds one, so that the automaton can rule a file out. None, where nothing is sure. */
export function requiredTexts(expression: Expression): string[] {
  const texts = bestOf(literalsOf(expression)) ?? [];
  return shortest(texts) >= 2 ? texts : [];
}

function literalsOf(expression: Expression): Literals {
  switch (expression.type) {
    case 'position':
      return { exact: [''] };
    case 'set': {
      const size = expression.ranges.reduce((total, [first, last]) => total + last - first + 1, 0);
      // A byte that is not UTF-8 reads as its Latin-1 character, which the automaton would spell in two bytes.
      if (size > MAX_SET_SIZE || expression.ranges.some(([first, last]) => first <= 0xff && last >= 0x80)) return {};
      const spell = ([first, last]: readonly [number, number]): string[] =>
        Array.from({ length: last - first + 1 }, (_, index) => String.fromCodePoint(first + index));
      return { exact: expression.ranges.flatMap(spell) };
    }
    case 'repeat':
      return expression.min > 0 ? { required: bestOf(literalsOf(expression.body)) } : {};
    case 'choice': {
      const options = expression.options.map(literalsOf);
      return { exact: unionOf(options.map(({ exact }) => exact)), required: unionOf(options.map(bestOf)) };
    }
    case 'sequence':
      return literalsInRow(expression.parts.map(literalsOf));
  }
}

function literalsInRow(parts: readonly Literals[]): Literals {
  let run = [''];
  let required: string[] | undefined;
  let isExact = true;
  for (const part of parts) {
    const { exact } = part;
    if (exact && run.length * exact.length <= MAX_TEXTS) {
      run = run.flatMap((head) => exact.map((tail) => head + tail));
      continue;
    }
    required = better(better(required, run), part.required);
    run = exact ?? [''];
    isExact = false;
  }
  return isExact ? { exact: run } : { required: better(required, run) };
}

function unionOf(sets: readonly (string[] | undefined)[]): string[] | undefined {
  return sets.every((texts) => texts !== undefined) ? [...new Set(sets.flat())] : undefined;
}

function bestOf({ exact, required }: Literals): string[] | undefined {
  return better(exact, required);
}

function better(left: string[] | undefined, right: string[] | undefined): string[] | undefined {
  return right && (!left || shortest(right) > shortest(left)) ? right : left;
}

function shortest(texts: readonly string[]): number {
  return Math.min(...texts.map((text) => Buffer.byteLength(text)));
}
