import {
  anyOf,
  EVERYTHING,
  type Expression,
  literal,
  optional,
  repeat,
  sequence,
  withWildcards,
} from './expression.js';
import { type PatternProblem, refuse } from './problem.js';

/** Each expression matches one whole word of a simple command. */
export interface CommandPattern {
  /** Matches the base name. */
  program: Expression;
  /** Text that a line must hold to run the program. */
  programText: string;
  /** In this order. */
  words: Expression[];
  /** In any order. */
  flags: Expression[];
}

/** `-rf` is two flags and `-delete` is one. */
const CLUSTER = /^-[A-Za-z0-9]{1,3}$/;
const OTHER_FLAGS = repeat(
  anyOf([
    [0x30, 0x39],
    [0x41, 0x5a],
    [0x61, 0x7a],
  ]),
);

export function parseCommand(text: string): CommandPattern | PatternProblem {
  const unquoted = text.replace(/"[^"]*"|'[^']*'/g, (quoted) => '_'.repeat(quoted.length));
  const operator = unquoted.search(/[|;&<>]/);
  if (operator >= 0) {
    return refuse(operator, 'a pattern is one simple command', 'name the command on one side, or write a row for each');
  }
  const quote = unquoted.search(/["']/);
  if (quote >= 0) return refuse(quote, 'this quote is never closed', 'close it');

  const [first = '', ...rest] = Array.from(text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [], (word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'),
  );
  const program = first.slice(first.lastIndexOf('/') + 1);
  if (program === '' || program.startsWith('-')) {
    return refuse(0, 'a pattern starts with the program', 'put its name first, or "*" for any program');
  }
  const isFlag = (word: string): boolean => /^--?[^-]/.test(word);
  return {
    program: sequence([withWildcards(program), optional(literal('.exe'))]),
    programText: program.split('*').reduce((longest, run) => (run.length > longest.length ? run : longest)),
    words: rest.filter((word) => !isFlag(word)).map((word) => withWildcards(word)),
    flags: rest.filter(isFlag).flatMap(flagExpressions),
  };
}

function flagExpressions(flag: string): Expression[] {
  if (!CLUSTER.test(flag)) return [sequence([withWildcards(flag), optional(sequence([literal('='), EVERYTHING]))])];
  return Array.from(flag.slice(1), (letter) => sequence([literal('-'), OTHER_FLAGS, literal(letter), OTHER_FLAGS]));
}
