import {
  CLAUSE_SECTION,
  ClauseCard,
  PATH_SECTION,
  PathCard,
  RULE_SECTION,
  RuleCard,
  SCOPE_SECTION,
  ScopeCard,
  TEST_SECTION,
  TestCard,
} from '../../rules-stdlib/layout.js';
import type { Bundle } from '../bundle.js';

/** A clause, or a test case in a clause's shape. */
export interface RecalledText {
  id: string;
  title: string;
  tags: string[];
  clarification: string;
  source: { path: string; line: number };
  /** `reach` and `message` are empty where the assertion has none. */
  assertions: { kind: string; pattern: string; reach: string; message: string }[];
  tests: RelatedTest[];
}

export interface RelatedTest {
  id: string;
  title: string;
  /** The test's `W=`, `E=` and `V=`. */
  trigger: string;
  mustVerify: string;
  verify: string;
}

/** A run of places on a shelf. */
export interface Run {
  first: number;
  count: number;
}

export interface BundledScope {
  name: string;
  clauses: Run;
  paths: Run;
  assertions: number;
}

export interface BundledPath {
  scope: number;
  glob: string;
  isStrong: boolean;
  tags: string[];
}

export function placesIn({ first, count }: Run): number[] {
  return Array.from({ length: count }, (_, at) => first + at);
}

export function scopeAt(bundle: Bundle, place: number): BundledScope {
  const card = bundle.card(SCOPE_SECTION, place);
  return {
    name: String(card[ScopeCard.Name]),
    clauses: { first: Number(card[ScopeCard.FirstClause]), count: Number(card[ScopeCard.Clauses]) },
    paths: { first: Number(card[ScopeCard.FirstPath]), count: Number(card[ScopeCard.Paths]) },
    assertions: Number(card[ScopeCard.Rules]),
  };
}

export function pathAt(bundle: Bundle, place: number): BundledPath {
  const card = bundle.card(PATH_SECTION, place);
  return {
    scope: Number(card[PathCard.Scope]),
    glob: String(card[PathCard.Glob]),
    isStrong: card[PathCard.IsStrong] === 1,
    tags: card[PathCard.Tags] as string[],
  };
}

/** The entries of the index are the clauses, then the tests. */
export function entryAt(bundle: Bundle, entry: number): RecalledText {
  const clauses = bundle.count(CLAUSE_SECTION);
  return entry < clauses ? clauseAt(bundle, entry) : testAt(bundle, entry - clauses);
}

export function testEntriesOf(bundle: Bundle, entry: number): number[] {
  const clauses = bundle.count(CLAUSE_SECTION);
  if (entry >= clauses) return [];
  return (bundle.card(CLAUSE_SECTION, entry)[ClauseCard.Tests] as number[]).map((place) => clauses + place);
}

function clauseAt(bundle: Bundle, place: number): RecalledText {
  const card = bundle.card(CLAUSE_SECTION, place);
  const rules = placesIn({ first: Number(card[ClauseCard.FirstRule]), count: Number(card[ClauseCard.Rules]) });
  return {
    ...bundle.clause(place),
    tags: card[ClauseCard.Tags] as string[],
    assertions: rules.map((rule) => {
      const ruleCard = bundle.card(RULE_SECTION, rule);
      return {
        kind: String(ruleCard[RuleCard.Kind]),
        pattern: String(ruleCard[RuleCard.Pattern]),
        reach: String(ruleCard[RuleCard.Reach] ?? ''),
        message: String(ruleCard[RuleCard.Message]),
      };
    }),
    tests: (card[ClauseCard.Tests] as number[]).map((test) => relatedTest(bundle.card(TEST_SECTION, test))),
  };
}

function testAt(bundle: Bundle, place: number): RecalledText {
  const card = bundle.card(TEST_SECTION, place);
  const test = relatedTest(card);
  return {
    id: test.id,
    title: test.title,
    tags: card[TestCard.Tags] as string[],
    clarification: test.trigger,
    source: { path: String(card[TestCard.Path]), line: Number(card[TestCard.Line]) },
    assertions: [],
    tests: [test],
  };
}

function relatedTest(card: unknown[]): RelatedTest {
  return {
    id: String(card[TestCard.Id]),
    title: String(card[TestCard.Title]),
    trigger: String(card[TestCard.When]),
    mustVerify: String(card[TestCard.Expect]),
    verify: String(card[TestCard.Verify]),
  };
}
