import { ANY, choice, type Expression, literal, sequence, withWildcards } from './expression.js';
import type { Glob } from './glob.js';

/** The names that a `within` glob matches. A name has no folders, so `*` runs over the `/` of `app.post('/pay')`. */
export function ownerExpression(glob: Glob): Expression {
  return choice(glob.spellings.map((spelling) => withWildcards(spelling.replaceAll('::', '.'), inAnyCase)));
}

function inAnyCase(text: string): Expression {
  const spell = (character: string): Expression =>
    choice([...new Set([character, character.toLowerCase(), character.toUpperCase()])].map(literal));
  return sequence(Array.from(text, (character) => (character === '?' ? ANY : spell(character))));
}
