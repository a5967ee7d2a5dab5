import { isPair } from '../../grammars/words.js';
import { isEveryday } from './everyday.js';
import type { Postings, TermIndex } from './term-index.js';

export interface Relevance {
  score: number;
  /** Enough of the text's telling words are in the entry that it can be shown for them alone. */
  isConvincing: boolean;
}

/** One thing that the text says: a term, or a phrase with its synonyms. */
interface Concept {
  postings: Postings;
  worth: number;
  isTelling: boolean;
}

/** BM25's k1 and b. k1 is high because weights are: a word in a title alone weighs 3. */
const SATURATION = 2;
const LENGTH_EFFECT = 0.4;

const SYNONYM_WEIGHT = 0.7;
const EVERYDAY_WORTH = 0.35;
/** Pairs overlap, so a word of three characters counts twice. */
const PAIR_WORTH = 0.85;

/** Rarity is reckoned as if among this many more entries. Otherwise no word in a bank of three clauses is rare. */
const UNSEEN_ENTRIES = 30;

export function relevanceOf(index: TermIndex, terms: ReadonlySet<string>, clauses: number): Map<number, Relevance> {
  const meanLength = index.totalLength / Math.max(clauses, 1);
  const population = clauses + UNSEEN_ENTRIES;
  const sums = new Map<number, { score: number; evidence: number }>();
  for (const { postings, worth, isTelling } of conceptsOf(index, terms)) {
    const rarity = Math.log(1 + population / postings.size) / Math.log(1 + population);
    postings.forEach((weight, entry) => {
      const damping = SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * index.length(entry)) / meanLength);
      const sum = sums.get(entry) ?? { score: 0, evidence: 0 };
      sum.score += (worth * rarity * weight) / (weight + damping);
      if (isTelling) sum.evidence += (worth * Math.sqrt(rarity) * weight) / (weight + SATURATION);
      sums.set(entry, sum);
    });
  }
  const needed = evidenceNeeded(terms);
  const relevance = new Map<number, Relevance>();
  sums.forEach(({ score, evidence }, entry) => {
    relevance.set(entry, { score, isConvincing: evidence >= needed });
  });
  return relevance;
}

/** One shared word is a match for a text of one word, and chance for a text of twenty. */
function evidenceNeeded(terms: ReadonlySet<string>): number {
  let words = 0;
  // Every other pair lies across the border of two words.
  for (const term of terms) if (!isEveryday(term)) words += isPair(term) ? 0.5 : 1;
  return 0.15 + 0.27 * Math.log(Math.max(words, 1));
}

function conceptsOf(index: TermIndex, terms: ReadonlySet<string>): Concept[] {
  const concepts: Concept[] = [];
  const spokenFor = new Set<string>();
  for (const group of index.synonyms()) {
    const members = group.map((member) => member.split(' '));
    const said = members.filter((member) => member.every((term) => terms.has(term)));
    if (said.length === 0) continue;
    const postings: Postings = new Map();
    for (const member of members) {
      const share = said.includes(member) ? 1 : SYNONYM_WEIGHT;
      phrasePostings(index, member).forEach((weight, entry) => {
        postings.set(entry, Math.max(weight * share, postings.get(entry) ?? 0));
      });
    }
    concepts.push({ postings, worth: 1, isTelling: true });
    for (const term of said.flat()) spokenFor.add(term);
  }
  for (const term of terms) {
    const postings = index.postings(term);
    if (postings.size === 0) continue;
    const isTelling = !isEveryday(term) && !spokenFor.has(term);
    concepts.push({ postings, worth: (isTelling ? 1 : EVERYDAY_WORTH) * (isPair(term) ? PAIR_WORTH : 1), isTelling });
  }
  return concepts;
}

/** The entries that hold every term, each with its least weight. */
function phrasePostings(index: TermIndex, terms: readonly string[]): Postings {
  const [shared = new Map<number, number>(), ...others] = terms.map((term) => index.postings(term));
  shared.forEach((weight, entry) => {
    const least = Math.min(weight, ...others.map((postings) => postings.get(entry) ?? 0));
    if (least === 0) shared.delete(entry);
    else shared.set(entry, least);
  });
  return shared;
}
