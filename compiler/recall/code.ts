// The code that an assertion touches, as words for the index.

import { KINDS } from '../model/kinds.js';
import type { Assertion } from '../model/policy.js';
import { expandChoices, splitNames } from '../patterns/name.js';

export interface TouchedCode {
  /** What the rule is about: its pattern, its targets, and the functions and files where it holds. */
  subjects: string[];
  /** What makes an exception to it, or only surrounds a match. */
  surroundings: string[];
}

/** Folders that any project has, whatever its code does. */
const LAYOUT = /(?<=^|[/{,])(?:src|lib|apps?|packages|pkg|internal|main|java|com|server|web|modules)(?=$|[/,}])/g;
/** Of a file that is not named: `*.ts` or `*.{js,ts}`. */
const ANY_NAME = /(?<=^|\/)\*+\.(?:\w+|\{[\w,]+\})$/;
const WORD_WITH_CHOICE = /\w*\{[\w,*]+\}\w*/g;

export function touchedCode(assertion: Assertion): TouchedCode {
  const { fix = '', within = [], entry = [], unless = [], inside = [], has = [], lacks = [] } = assertion;
  const paths = placesOf(assertion).map(tellingPart);
  return {
    subjects: [wordsOfPattern(assertion), fix, ...targetsOf(assertion), ...within, ...paths].map(spelledOut),
    surroundings: [...entry, ...unless, ...[...inside, ...has, ...lacks].flat()].map(spelledOut),
  };
}

/** The calls that set off a rule which requires something. */
export function targetsOf({ before = [], after = [], around = [], with: along = [] }: Assertion): string[] {
  return [...before, ...after, ...around, ...along].flatMap(splitNames);
}

/** The globs of the files that it is confined to. */
export function placesOf({ in: confined = [], when = [] }: Assertion): string[] {
  return [...confined, ...when].filter((glob) => !/^@(?:tests|module)$/.test(glob));
}

function wordsOfPattern({ kind, pattern }: Assertion): string {
  const form = KINDS[kind].pattern;
  if (form === 'glob') return tellingPart(pattern);
  return form === 'regex' || form === 'message' ? pattern.replace(/\\[A-Za-z]/g, ' ').replaceAll('\\', '') : pattern;
}

function tellingPart(glob: string): string {
  return glob.replace(ANY_NAME, '').replace(LAYOUT, '');
}

/** A task says `UserMapper`, where the rule has `{User,Role}Mapper`. */
function spelledOut(code: string): string {
  return code.replace(WORD_WITH_CHOICE, (word) => expandChoices(word)?.join(' ') ?? word);
}
