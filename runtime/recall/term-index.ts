import { termHash } from '../../grammars/words.js';
import { Posting, RECALL_SECTION, RecallHeader } from '../../rules-stdlib/layout.js';
import type { Bundle } from '../bundle.js';

/** From the place of each entry that holds a term to the term's weight there. */
export type Postings = Map<number, number>;

/** The recall section, searched where it lies. */
export class TermIndex {
  readonly entries: number;
  readonly totalLength: number;
  private readonly bytes: Buffer;
  private readonly buckets: number;
  private readonly lengthsAt: number;
  private readonly bucketsAt: number;

  constructor(bundle: Bundle) {
    this.bytes = bundle.section(RECALL_SECTION);
    this.entries = this.word(RecallHeader.Entries);
    this.totalLength = this.word(RecallHeader.TotalLength);
    this.buckets = this.word(RecallHeader.Buckets);
    this.lengthsAt = (RecallHeader.Words + this.buckets) * 4;
    this.bucketsAt = this.lengthsAt + this.entries + this.word(RecallHeader.SynonymBytes);
  }

  /** Each member of a group is its terms, with spaces between. */
  synonyms(): string[][] {
    return JSON.parse(this.bytes.toString('utf8', this.lengthsAt + this.entries, this.bucketsAt));
  }

  length(entry: number): number {
    return this.bytes[this.lengthsAt + entry] ?? 0;
  }

  postings(term: string): Postings {
    const { bytes } = this;
    const hash = termHash(term);
    const bucket = (hash >>> 16) % this.buckets;
    const end = this.bucketsAt + this.word(RecallHeader.Words + bucket);
    let at = this.bucketsAt + (bucket === 0 ? 0 : this.word(RecallHeader.Words + bucket - 1));

    const postings: Postings = new Map();
    while (at < end) {
      const order = bytes.readUInt16LE(at) - (hash & 0xffff);
      if (order > 0) break;
      at += 2;
      for (let entry = -1, posting: number = Posting.HasNext; posting & Posting.HasNext; ) {
        posting = 0;
        for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
          byte = bytes[at++] ?? 0;
          posting |= (byte & 0x7f) << shift;
        }
        entry += (posting >>> Posting.GapShift) + 1;
        if (order === 0) postings.set(entry, (posting & Posting.WeightMask) + 1);
      }
    }
    return postings;
  }

  private word(place: number): number {
    return this.bytes.readUInt32LE(place * 4);
  }
}
