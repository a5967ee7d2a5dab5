import { type Context, createContext, runInContext } from 'node:vm';
import { CaptureQuantifier, type Language as Grammar, Query as TreeQuery } from 'web-tree-sitter';
import { t } from '../../rules-stdlib/locale/index.js';
import type { Query, Site, Span, SyntaxProblem } from '../facts.js';
import type { ParsedFile } from '../semantic/index.js';

const MAX_QUERY_LENGTH = 4096;
/** How many matches may be under way at once. */
const MATCH_LIMIT = 4096;
const SEARCH_MILLISECONDS = 2000;
/** `#match?` runs after the search, as a backtracking regex that nothing but V8 can interrupt. */
const TOTAL_MILLISECONDS = 3000;

const compiled = new WeakMap<Grammar, Map<string, TreeQuery>>();
let timed: Context | undefined;

export function querySites(file: ParsedFile, _spans: readonly Span[], { detail = '' }: Query): Site[] {
  const query = compileQuery(file.root.tree.language, detail);
  if ('problem' in query) return [];
  const deadline = performance.now() + SEARCH_MILLISECONDS;
  const progressCallback = (): boolean => {
    const isLate = performance.now() > deadline;
    file.overrun ||= isLate;
    return isLate;
  };
  const matches = inTime(() => query.matches(file.root.tree.rootNode, { matchLimit: MATCH_LIMIT, progressCallback }));
  file.overrun ||= !matches || query.didExceedMatchLimit();
  const spans = new Map<number, Span>();
  for (const { captures } of matches ?? []) {
    const node = (captures.find(({ name }) => name === 'hit') ?? captures[0])?.node;
    // What the parser invented is no code, and only a query that names it is about it.
    if (!node || (node.startIndex === node.endIndex && node.hasError && !detail.includes('(MISSING'))) continue;
    spans.set(node.id, { start: file.source.byteAt(node.startIndex), end: file.source.byteAt(node.endIndex) });
  }
  return [...spans.values()].sort((a, b) => a.start - b.start || b.end - a.end).map((span) => file.site(span));
}

export function compileQuery(grammar: Grammar, source: string): TreeQuery | SyntaxProblem {
  const known = compiled.get(grammar) ?? new Map<string, TreeQuery>();
  const query = known.get(source) ?? compile(grammar, source);
  // A problem is in one language, and a server may speak another for its next project.
  if (!('problem' in query)) compiled.set(grammar, known.set(source, query));
  return query;
}

function compile(grammar: Grammar, source: string): TreeQuery | SyntaxProblem {
  if (source.length > MAX_QUERY_LENGTH) {
    return {
      problem: t('the query is longer than {limit} characters', { limit: MAX_QUERY_LENGTH }),
      remedy: t('split it in two'),
      index: 0,
    };
  }
  let query: TreeQuery;
  try {
    query = new TreeQuery(grammar, source);
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    return {
      problem: t('the query is not valid: {reason}', { reason: reasonOf(error) }),
      remedy: t("use the node and field names of the language's tree-sitter grammar, as in (call_expression) @hit"),
      index: 'index' in error && typeof error.index === 'number' ? error.index : 0,
    };
  }
  const problem = problemIn(query, source);
  if (problem) query.delete();
  return problem ?? query;
}

/** tree-sitter's words, translated where they are the usual ones. */
function reasonOf({ message }: Error): string {
  const [, what, detail = ''] = /^Bad (\w+ name|syntax|pattern structure) (?:at offset )?(.*)/s.exec(message) ?? [];
  if (what === 'node name') return t('bad node name {detail}', { detail });
  if (what === 'field name') return t('bad field name {detail}', { detail });
  if (what === 'capture name') return t('bad capture name {detail}', { detail });
  if (what === 'syntax') return t('bad syntax at offset {detail}', { detail });
  if (what === 'pattern structure') return t('bad pattern structure at offset {detail}', { detail });
  return message.replace(/^\w/, (first) => first.toLowerCase());
}

function problemIn(query: TreeQuery, source: string): SyntaxProblem | undefined {
  const unknown = query.predicates.flat()[0]?.operator ?? /#(is\?|is-not\?)\s/.exec(source)?.[1];
  if (unknown) {
    const index = Math.max(source.indexOf(`#${unknown}`), 0);
    return {
      problem: t('#{name} is not a known predicate', { name: unknown }),
      remedy: t('use #eq?, #match?, #any-of? or one of their not- forms'),
      index,
    };
  }
  const captures = (quantifiers: CaptureQuantifier[]): boolean => quantifiers.some((q) => q !== CaptureQuantifier.Zero);
  if (query.patternCount() > 0 && query.captureQuantifiers.every(captures)) return undefined;
  return { problem: t('the query captures nothing'), remedy: t('write @hit after the node to report'), index: 0 };
}

function inTime<T>(work: () => T): T | undefined {
  timed ??= createContext();
  timed.work = work;
  try {
    return runInContext('work()', timed, { timeout: TOTAL_MILLISECONDS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  }
}
