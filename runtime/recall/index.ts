// Recall: ranks the clauses of a bundle for a prompt or a path, by BM25 over the index that `compiler/recall/` built.
// It only chooses what an agent is told, and never whether a change passes.

import { termsOf } from '../../grammars/text/terms.js';
import { CLAUSE_SECTION, ID_MARK, SCOPE_SECTION, TAG_MARK } from '../../rules-stdlib/bundle-layout.js';
import type { Bundle } from '../bundle.js';
import { type CoveringScope, coverageOf } from './coverage.js';
import { idsIn, pathsIn } from './mentions.js';
import { clausesPlacedAt } from './placed.js';
import { entryAt, type IndexRange, indicesIn, type RecalledText, scopeAt, testEntriesOf } from './records.js';
import { type Relevance, relevanceOf } from './relevance.js';
import { TermIndex } from './term-index.js';

export interface RecallQuery {
  text?: string;
  /** From the project's root. Where there are any, only the clauses that cover them are recalled. */
  paths?: readonly string[];
  top?: number;
  /** Test cases may be hits too. */
  withTests?: boolean;
}

export interface Hit extends RecalledText {
  /** Comparable within one Recall only. */
  score: number;
  byStrongPath: boolean;
}

export interface Recall {
  /** Best first. */
  hits: Hit[];
  strategy: 'id' | 'paths' | 'keywords' | 'none';
  /** The paths that were given, or else those in the text that some scope covers. */
  pathCandidates: string[];
  keywordCount: number;
}

interface Candidate {
  entry: number;
  score: number;
  byStrongPath: boolean;
  /** By the text's words alone. */
  isConvincing: boolean;
}

export const DEFAULT_TOP = 3;

/** For scale, a rare word in a title scores about 0.6. */
const NAMED_BONUS = 100;
const STRONG_PATH_BONUS = 1;
const WEAK_PATH_BONUS = 0.3;
const PATH_TAG_BONUS = 0.1;
const GLOBAL_SHARE_OF_BEST = 0.6;

/** The clauses that matter for a text, for some paths, or for a text about those paths. */
export function recall(bundle: Bundle, query: RecallQuery): Recall {
  const { text = '', top = DEFAULT_TOP, withTests = false } = query;
  const given = (query.paths ?? []).map((path) => path.replaceAll('\\', '/').replace(/^\.\//, ''));
  const index = new TermIndex(bundle);
  const clauses = bundle.count(CLAUSE_SECTION);
  const mentioned = given.length > 0 ? [] : pathsIn(text);
  const coverage = coverageOf(bundle, [...given, ...mentioned]);
  const terms = termsOf([text, ...given.map(fileName)].join('\n'));

  const named = namedEntries(bundle, index, text);
  const relevance = relevanceOf(index, { text, terms, placed: clausesPlacedAt(bundle, mentioned) }, clauses);
  const candidates = candidatesOf(index, relevance, coverage.scopes, named, given.length > 0);
  const ranked = candidates
    .filter(({ entry }) => withTests || entry < clauses)
    .sort((left, right) => right.score - left.score || left.entry - right.entry);
  const chosen = choose(ranked, named, relevance.duties, coverage.scopes, globalClauses(bundle), top);
  const shown = withTests ? filledWithTests(bundle, chosen, top) : chosen;

  return {
    hits: shown.map(({ entry, score, byStrongPath }) => ({ ...entryAt(bundle, entry), score, byStrongPath })),
    strategy: strategyOf(chosen, named, given.length > 0),
    pathCandidates: given.length > 0 ? given : coverage.paths,
    keywordCount: new Set(terms).size,
  };
}

/** The best clause for a piece of code, among those of the modules that have its file under a strong path. */
export function strongPathClause(bundle: Bundle, path: string, text: string): Hit | undefined {
  return recall(bundle, { text, paths: [path] }).hits.find((hit) => hit.byStrongPath);
}

/** The entries whose ids are in the text. A test's id also names its clauses. */
function namedEntries(bundle: Bundle, index: TermIndex, text: string): Set<number> {
  const named = new Set<number>();
  for (const { id, lead } of idsIn(text)) {
    const scopes = lead ? indicesIn({ first: 0, count: bundle.count(SCOPE_SECTION) }) : [];
    const [scope] = scopes
      .map((at) => scopeAt(bundle, at).name.toLowerCase())
      .filter((name) => lead.endsWith(name))
      .sort((left, right) => right.length - left.length);
    for (const entry of index.postings(ID_MARK + id).keys()) {
      const found = entryAt(bundle, entry);
      const ids = [found, ...found.tests].map((each) => each.id.toLowerCase());
      if (ids.some((each) => (scope ? each === `${scope}:${id}` : each.endsWith(`:${id}`)))) named.add(entry);
    }
  }
  return named;
}

function candidatesOf(
  index: TermIndex,
  { scores, convincing }: Relevance,
  scopes: readonly CoveringScope[],
  named: ReadonlySet<number>,
  isConfined: boolean,
): Candidate[] {
  const candidates = new Map<number, Candidate>();
  const admit = (entry: number): Candidate => {
    const score = (scores[entry] ?? 0) + (named.has(entry) ? NAMED_BONUS : 0);
    const candidate = candidates.get(entry) ?? {
      entry,
      score,
      isConvincing: convincing.has(entry),
      byStrongPath: false,
    };
    candidates.set(entry, candidate);
    return candidate;
  };

  if (!isConfined) for (const entry of [...convincing, ...named]) admit(entry);
  for (const { name, clauses, isStrong, tags } of scopes) {
    const tagged = [...tags].map((tag) => index.postings(TAG_MARK + tag));
    for (const entry of indicesIn(clauses)) {
      if (!isStrong && !isConfined && !candidates.has(entry)) continue;
      const candidate = admit(entry);
      candidate.byStrongPath = isStrong;
      // Global paths tend to cover everything, so they say less about a file than a module's do.
      candidate.score += (isStrong ? STRONG_PATH_BONUS : WEAK_PATH_BONUS) * (name === 'global' ? 0.5 : 1);
      candidate.score += PATH_TAG_BONUS * Math.sqrt(tagged.reduce((sum, it) => sum + (it.get(entry) ?? 0), 0));
    }
  }
  return [...candidates.values()];
}

/**
 * Slots go to named entries, to the best of each scope with a strong path, to the best of all, to what the sort of task
 * calls for, to a close global clause, and then by rank.
 */
function choose(
  ranked: readonly Candidate[],
  named: ReadonlySet<number>,
  duties: readonly number[],
  scopes: readonly CoveringScope[],
  global: IndexRange,
  top: number,
): Candidate[] {
  const isIn = (range: IndexRange, { entry }: Candidate): boolean =>
    entry >= range.first && entry < range.first + range.count;
  const leaders = new Set(
    scopes.filter(({ isStrong }) => isStrong).map(({ clauses }) => ranked.find((it) => isIn(clauses, it))),
  );
  const [best] = ranked;
  const least = ((best?.score ?? 0) - (best?.byStrongPath ? STRONG_PATH_BONUS : 0)) * GLOBAL_SHARE_OF_BEST;
  const claims = new Set([
    ...ranked.filter(({ entry }) => named.has(entry)),
    ...ranked.filter((it) => leaders.has(it)),
    best,
    ...ranked.filter(({ entry }) => duties.includes(entry)),
    ranked.find((it) => isIn(global, it) && it.isConvincing && it.score >= least) ?? best,
    ...ranked,
  ]);
  const chosen = new Set([...claims].slice(0, Math.max(top, 0)));
  return ranked.filter((it) => chosen.has(it));
}

/** A test never takes a slot from the clause that it tests. */
function filledWithTests(bundle: Bundle, chosen: readonly Candidate[], top: number): Candidate[] {
  const shown = new Map(chosen.map((candidate) => [candidate.entry, candidate]));
  for (const clause of chosen) {
    for (const entry of testEntriesOf(bundle, clause.entry)) {
      if (shown.size < top && !shown.has(entry)) shown.set(entry, { ...clause, entry, score: 0 });
    }
  }
  return [...shown.values()];
}

function globalClauses(bundle: Bundle): IndexRange {
  const first = bundle.count(SCOPE_SECTION) > 0 ? scopeAt(bundle, 0) : undefined;
  return first?.name === 'global' ? first.clauses : { first: 0, count: 0 };
}

function strategyOf(chosen: readonly Candidate[], named: ReadonlySet<number>, isConfined: boolean): Recall['strategy'] {
  if (chosen.length === 0) return 'none';
  if (chosen.some(({ entry }) => named.has(entry))) return 'id';
  return isConfined || chosen.some(({ byStrongPath }) => byStrongPath) ? 'paths' : 'keywords';
}

function fileName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).replace(/(?<=.)\.[^.]*$/, '');
}
