import { groupBy } from '../../system/group.js';
import { type Content, isOnlyPath } from './content.js';
import { baseName } from './names.js';
import { ChunkIndex, type Fingerprint, fingerprint, similarity } from './similarity.js';

/** What is kept of a deleted or added file while its other end is looked for. */
export interface Candidate<File> extends Fingerprint {
  file: File;
  path: string;
}

interface Match<File> {
  source: Candidate<File>;
  target: Candidate<File>;
  score: number;
}

const MIN_PERCENT = 50;
/** Thousands of files made from one template all resemble each other; each is compared with only so many. */
const MAX_COMPARISONS = 100;

export function candidate<File>(file: File, content: Content & { path: string; mode?: string }): Candidate<File> {
  const { path, mode, bytes, size } = content;
  const print = fingerprint(bytes, size);
  if (!isOnlyPath(mode)) return { ...print, file, path };
  // A link or a submodule pairs only with its equal.
  return { chunks: new Float64Array(), size, digest: `${mode} ${print.digest}`, file, path };
}

/** Pairs deleted with added files: equal ones first, then those that are at least half alike, best first. */
export function pairRenames<File>(deleted: Candidate<File>[], added: Candidate<File>[]): [File, File][] {
  const identical = pairIdentical(deleted, added, ({ size, digest }) => (size > 0 ? digest : undefined));
  const paired = new Set(identical.flat());
  const isLeft = (file: Candidate<File>): boolean => !paired.has(file);
  const similar = pairSimilar(deleted.filter(isLeft), added.filter(isLeft));
  return [...identical, ...similar].map(([source, target]) => [source.file, target.file]);
}

/** Pairs files of equal identity, those that kept their base name first. */
export function pairIdentical<File extends { path: string }>(
  deleted: File[],
  added: File[],
  identity: (file: File) => string | undefined,
): [File, File][] {
  const pairs: [File, File][] = [];
  const paired = new Set<File>();
  const isLeft = (file: File): boolean => !paired.has(file) && identity(file) !== undefined;
  for (const key of [(file: File): string => `${identity(file)}/${baseName(file.path)}`, identity]) {
    const sources = groupBy(deleted.filter(isLeft).reverse(), key);
    for (const target of added.filter(isLeft)) {
      const source = sources.get(key(target))?.pop();
      if (!source) continue;
      paired.add(source).add(target);
      pairs.push([source, target]);
    }
  }
  return pairs;
}

function pairSimilar<File>(deleted: Candidate<File>[], added: Candidate<File>[]): [Candidate<File>, Candidate<File>][] {
  if (deleted.length === 0 || added.length === 0) return [];
  const sources = new Sources(deleted);
  const percentOf = (match: Match<File>): number => Math.floor(match.score * 100);
  const waiting: Map<number, Match<File>[]> = groupBy(
    added.flatMap((target) => sources.bestFor(target) ?? []),
    percentOf,
  );
  const pairs: [Candidate<File>, Candidate<File>][] = [];
  for (let percent = 100; percent >= MIN_PERCENT; percent--) {
    for (const wish of waiting.get(percent)?.sort(byMerit) ?? []) {
      // A file whose best source went to a better match queues again with its next best.
      const match = sources.taken.has(wish.source) ? sources.bestFor(wish.target) : wish;
      if (!match) continue;
      if (percentOf(match) < percent) {
        addTo(waiting, percentOf(match), match);
      } else {
        sources.taken.add(match.source);
        pairs.push([match.source, match.target]);
      }
    }
  }
  return pairs;
}

class Sources<File> {
  readonly taken = new Set<Candidate<File>>();
  private readonly index: ChunkIndex;
  private readonly byName: Map<string, Candidate<File>[]>;

  constructor(private readonly files: Candidate<File>[]) {
    this.index = new ChunkIndex(files);
    this.byName = groupBy(files, ({ path }) => baseName(path));
  }

  bestFor(target: Candidate<File>): Match<File> | undefined {
    let best: Match<File> | undefined;
    const compared = new Set<Candidate<File>>();
    const scoreToReach = (): number => best?.score ?? MIN_PERCENT / 100;
    const consider = (source: Candidate<File> | undefined): void => {
      if (!source || this.taken.has(source) || compared.has(source)) return;
      if (Math.min(source.size, target.size) / Math.max(source.size, target.size) < scoreToReach()) return;
      compared.add(source);
      const match = { source, target, score: similarity(source, target) };
      if (match.score >= scoreToReach() && (!best || byMerit(match, best) < 0)) best = match;
    };

    for (const source of this.byName.get(baseName(target.path)) ?? []) {
      if (compared.size >= MAX_COMPARISONS / 10) break;
      consider(source);
    }
    const postings = this.index.postings(target);
    // A file that none of the rarer chunks led to can share no more than the chunks that are left.
    let bytesLeft = postings.reduce((total, { bytes }) => total + bytes, 0);
    for (const { start, end, bytes } of postings) {
      if (bytesLeft / target.size < scoreToReach()) break;
      for (let position = start; position < end && compared.size < MAX_COMPARISONS; position++) {
        consider(this.files[this.index.fileAt(position)]);
      }
      bytesLeft -= bytes;
    }
    return best;
  }
}

function byMerit<File>(a: Match<File>, b: Match<File>): number {
  const keepsName = ({ source, target }: Match<File>): number =>
    Number(baseName(source.path) === baseName(target.path));
  return b.score - a.score || keepsName(b) - keepsName(a);
}

function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}
