import { termHash, termsOf } from '../../grammars/words.js';
import { Posting, RecallHeader } from '../../rules-stdlib/layout.js';
import { leb128 } from '../emit/leb128.js';
import type { Policy } from '../policy.js';
import { type Entry, entriesOf } from './entries.js';
import { SYNONYMS } from './vocabulary.js';

/** With 16 bits of hash kept for each, one absent term in 4,000 is taken for one that is there. */
const TERMS_PER_BUCKET = 16;

/** From an entry's place to the term's weight in it, in the order of the places. */
type Postings = Map<number, number>;

/** The recall section. It holds whole numbers only: scores are worked out by the reader. */
export function recallIndex(policy: Policy): Buffer {
  const entries = entriesOf(policy);
  const terms = new Set(entries.flatMap((entry) => [...entry.keys()]));
  const buckets = bucketsOf(entries, Math.floor(terms.size / TERMS_PER_BUCKET) + 1);
  const lengths = entries.map(({ size }) => Math.min(size, 0xff));
  const synonyms = Buffer.from(JSON.stringify(synonymsFor(terms, [...policy.recall.synonyms, ...SYNONYMS])));

  const words = Buffer.alloc((RecallHeader.Words + buckets.length) * 4);
  const totalLength = lengths.reduce((sum, length) => sum + length, 0);
  words.writeUInt32LE(entries.length, RecallHeader.Entries * 4);
  words.writeUInt32LE(totalLength, RecallHeader.TotalLength * 4);
  words.writeUInt32LE(synonyms.length, RecallHeader.SynonymBytes * 4);
  words.writeUInt32LE(buckets.length, RecallHeader.Buckets * 4);
  let end = 0;
  buckets.forEach((bucket, place) => {
    end += bucket.length;
    words.writeUInt32LE(end, (RecallHeader.Words + place) * 4);
  });
  return Buffer.concat([words, Buffer.from(lengths), synonyms, ...buckets]);
}

function bucketsOf(entries: readonly Entry[], count: number): Buffer[] {
  const buckets = Array.from({ length: count }, () => new Map<number, Postings>());
  entries.forEach((entry, place) => {
    for (const [term, weight] of entry) {
      const hash = termHash(term);
      const bucket = buckets[(hash >>> 16) % count];
      const postings: Postings = bucket?.get(hash & 0xffff) ?? new Map();
      bucket?.set(hash & 0xffff, postings.set(place, Math.max(weight, postings.get(place) ?? 0)));
    }
  });
  return buckets.map((bucket) => {
    const sorted = [...bucket].sort(([left], [right]) => left - right);
    return Buffer.from(sorted.flatMap(([key, postings]) => [key & 0xff, key >>> 8, ...postingBytes(postings)]));
  });
}

function postingBytes(postings: Postings): number[] {
  let previous = -1;
  const numbers = [...postings].map(([place, weight]) => {
    const gap = place - previous - 1;
    previous = place;
    return (gap << Posting.GapShift) | Math.min(weight - 1, Posting.WeightMask);
  });
  if (numbers.length === 1) return numbers.flatMap((only) => leb128(only * 2));
  const bytes = numbers.flatMap(leb128);
  return [...leb128(bytes.length * 2 + 1), ...bytes];
}

/** The groups that could find something in this bank. Each member is its terms, with spaces between. */
function synonymsFor(terms: ReadonlySet<string>, groups: readonly string[][]): string[][] {
  return groups
    .map((group) => group.map(termsOfMember).filter((member) => member.length > 0))
    .filter((group) => group.some((member) => member.every((term) => terms.has(term))))
    .map((group) => [...new Set(group.map((member) => member.join(' ')))]);
}

/** `sign-in` is met by its joined form alone, so that it is not met by every `sign`. */
function termsOfMember(member: string): string[] {
  const terms = termsOf(member);
  return /^[\w.-]+$/.test(member) ? terms.slice(-1) : terms;
}
