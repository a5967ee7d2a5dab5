// Whether some text lies in several languages and outside another. Asked this way, containment of globs is exact.

import type { CodePointRange, Expression } from '../patterns/expression.js';

/** The question can take exponential time. Past this many steps the answer is the cautious one. */
const MAX_STEPS = 20_000;

interface State {
  id: number;
  /** It takes one of these characters and goes on to `next`. Without them it goes on at once. */
  ranges?: readonly CodePointRange[];
  next: State[];
}

/** Where one text can lead: to a state of each language that it must match, and to all these of the other. */
interface Position {
  required: State[];
  excluded: ReadonlySet<State>;
}

/** False only where it is proved that no text matches all of `inside` and does not match `outside`. */
export function mayEscape(inside: readonly Expression[], outside: Expression): boolean {
  const automaton = new Automaton();
  const { end } = automaton;
  const queue: Position[] = [];
  const reached = new Map<string, ReadonlySet<State>[]>();
  // Whatever escapes from more excluded states escapes from fewer, so only the smallest sets are followed.
  // Without this, a list as short as `@tests` has tens of thousands.
  const reach = (choices: readonly State[][], excluded: ReadonlySet<State>): void => {
    for (const required of combinations(choices)) {
      const key = required.map(({ id }) => id).join();
      const known = reached.get(key) ?? [];
      if (known.some((fewer) => [...fewer].every((state) => excluded.has(state)))) continue;
      reached.set(key, [...known, excluded]);
      queue.push({ required, excluded });
    }
  };

  const entries = inside.map((expression) => closure([automaton.entry(expression)]));
  reach(entries, new Set(closure([automaton.entry(outside)])));
  for (const { required, excluded } of queue) {
    if (queue.length > MAX_STEPS || (required.every((state) => state === end) && !excluded.has(end))) return true;
    const choices = required.map(({ next }) => closure(next));
    for (const character of automaton.boundaries) {
      if (!required.every((state) => takes(state, character))) continue;
      const takers = [...excluded].filter((state) => takes(state, character));
      reach(choices, new Set(closure(takers.flatMap(({ next }) => next))));
    }
  }
  return false;
}

function takes({ ranges }: State, character: number): boolean {
  return ranges?.some(([first, last]) => first <= character && character <= last) ?? false;
}

/** The states that wait for a character, and the end, that these lead to without taking one. */
function closure(states: readonly State[]): State[] {
  const reached = new Set(states);
  for (const { ranges, next } of reached) if (!ranges) for (const state of next) reached.add(state);
  return [...reached].filter(({ ranges }) => ranges);
}

function combinations(choices: readonly State[][]): State[][] {
  return choices.reduce<State[][]>((all, states) => all.flatMap((some) => states.map((one) => [...some, one])), [[]]);
}

class Automaton {
  /** All the characters from one of these up to the next behave alike. */
  readonly boundaries = new Set([0]);
  private count = 0;
  readonly end = this.state([], []);

  entry(expression: Expression, next: State = this.end): State {
    switch (expression.type) {
      case 'set':
        for (const [first, last] of expression.ranges) this.boundaries.add(first).add(last + 1);
        return this.state([next], expression.ranges);
      case 'sequence':
        return expression.parts.reduceRight((rest, part) => this.entry(part, rest), next);
      case 'choice':
        return this.state(expression.options.map((option) => this.entry(option, next)));
      case 'repeat': {
        const isLoop = expression.max === Number.POSITIVE_INFINITY;
        if (expression.min > 0 || (!isLoop && expression.max !== 1)) throw new Error('a glob has no counted repeat');
        const fork = this.state([next]);
        fork.next.push(this.entry(expression.body, isLoop ? fork : next));
        return fork;
      }
      case 'position':
        throw new Error('a glob has no anchor');
    }
  }

  private state(next: State[], ranges?: readonly CodePointRange[]): State {
    return { id: this.count++, ranges, next };
  }
}
