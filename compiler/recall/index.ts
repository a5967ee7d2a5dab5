// Builds the inverted index by which `runtime/recall/` finds the clauses for a prompt or a path. It never ranks.

import { termHash } from '../../grammars/text/terms.js';
import { Posting, RecallHeader } from '../../rules-stdlib/bundle-layout.js';
import type { Policy } from '../model/policy.js';
import { lexiconOf, type RelatedTests } from './entries.js';
import { leb128 } from './leb128.js';
import type { Term } from './lexicon.js';
import { synonymsFor } from './synonyms.js';

/** With 16 bits of hash kept for each, one absent term in 4,000 is taken for one that is there. */
const TERMS_PER_BUCKET = 16;

type Postings = Pick<Term, 'entries' | 'weights'>;

/** The recall section. It holds whole numbers only: scores are worked out by the reader. */
export function recallIndex(policy: Policy, related: RelatedTests): Buffer {
  const lexicon = lexiconOf(policy, related);
  const { terms } = lexicon;
  const buckets = bucketsOf(terms, Math.floor(terms.size / TERMS_PER_BUCKET) + 1);
  const lengths = lexicon.lengths.map((length) => Math.min(length, 0xff));
  const synonyms = Buffer.from(JSON.stringify(synonymsFor(terms, policy.recall.synonyms)));

  const words = Buffer.alloc((RecallHeader.Words + buckets.length) * 4);
  const totalLength = lengths.reduce((sum, length) => sum + length, 0);
  words.writeUInt32LE(lengths.length, RecallHeader.Entries * 4);
  words.writeUInt32LE(totalLength, RecallHeader.TotalLength * 4);
  words.writeUInt32LE(synonyms.length, RecallHeader.SynonymBytes * 4);
  words.writeUInt32LE(buckets.length, RecallHeader.Buckets * 4);
  let end = 0;
  buckets.forEach((bucket, at) => {
    end += bucket.length;
    words.writeUInt32LE(end, (RecallHeader.Words + at) * 4);
  });
  return Buffer.concat([words, Buffer.from(lengths), synonyms, ...buckets]);
}

function bucketsOf(terms: ReadonlyMap<string, Term>, count: number): Buffer[] {
  const buckets = Array.from({ length: count }, () => new Map<number, Postings>());
  for (const [text, term] of terms) {
    const hash = termHash(text);
    const bucket = buckets[(hash >>> 16) % count];
    const rival = bucket?.get(hash & 0xffff);
    bucket?.set(hash & 0xffff, rival ? merged(rival, term) : term);
  }
  return buckets.map((bucket) => {
    const bytes: number[] = [];
    for (const [key, postings] of [...bucket].sort(([left], [right]) => left - right)) {
      bytes.push(key & 0xff, key >>> 8);
      writePostings(postings, bytes);
    }
    return Buffer.from(bytes);
  });
}

/** Of two terms that the index cannot tell apart. */
function merged(...terms: Postings[]): Postings {
  const heaviest = new Map<number, number>();
  for (const { entries, weights } of terms) {
    for (const [at, entry] of entries.entries()) {
      heaviest.set(entry, Math.max(weights[at] ?? 0, heaviest.get(entry) ?? 0));
    }
  }
  const entries = [...heaviest.keys()].sort((left, right) => left - right);
  return { entries, weights: entries.map((entry) => heaviest.get(entry) ?? 0) };
}

/** A lone posting is written in place of the length. */
function writePostings({ entries, weights }: Postings, bytes: number[]): void {
  const body: number[] = entries.length === 1 ? bytes : [];
  let previous = -1;
  entries.forEach((entry, at) => {
    const posting = ((entry - previous - 1) << Posting.GapShift) | Math.min((weights[at] ?? 1) - 1, Posting.WeightMask);
    previous = entry;
    leb128(entries.length === 1 ? posting * 2 : posting, body);
  });
  if (body === bytes) return;
  leb128(body.length * 2 + 1, bytes);
  for (const byte of body) bytes.push(byte);
}
