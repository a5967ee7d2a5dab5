import { ID_MARK, TAG_MARK } from '../../rules-stdlib/bundle-layout.js';
import { type Clause, isActive, localId, type Policy, type Scope, type TestCase } from '../model/policy.js';
import { touchedCode } from './code.js';
import { dutiesOf } from './duties.js';
import { Lexicon } from './lexicon.js';
import { GENERIC_TAGS } from './vocabulary.js';

/** What a term weighs in an entry is the sum over the fields that hold it. */
const SCOPE_NAME = 4;
const HEADLINE = 3;
const BODY = 2;
const DETAIL = 1;

export type RelatedTests = ReadonlyMap<Clause, readonly TestCase[]>;

/** The active clauses, then every test. A test's words find its clauses; only one that has none keeps them. */
export function lexiconOf(policy: Policy, related: RelatedTests): Lexicon {
  const lexicon = new Lexicon();
  const generic = new Set((policy.recall.genericTags ?? GENERIC_TAGS).map((tag) => tag.toLowerCase()));
  const linked = new Set([...related.values()].flat());

  const addHead = (scope: Scope, { title, tags }: Clause | TestCase): void => {
    if (scope.name !== 'global') lexicon.addText(SCOPE_NAME, [scope.name]);
    lexicon.addText(HEADLINE, [title]);
    for (const weight of [HEADLINE, DETAIL]) {
      const chosen = tags.filter((tag) => generic.has(tag.toLowerCase()) === (weight === DETAIL));
      lexicon.addText(weight, chosen);
      lexicon.addMarks(weight, chosen.map(tagTerm));
    }
  };

  for (const scope of policy.scopes) {
    for (const clause of scope.clauses.filter(isActive)) {
      const tests = related.get(clause) ?? [];
      lexicon.openEntry();
      lexicon.addMarks(DETAIL, [clause, ...tests].map(idTerm));
      addHead(scope, clause);
      addBody(lexicon, clause, tests);
      for (const [mark, weight] of dutiesOf(clause)) if (weight > 0) lexicon.addMarks(weight, [mark]);
    }
  }
  for (const scope of policy.scopes) {
    for (const test of scope.tests) {
      lexicon.openEntry();
      lexicon.addMarks(DETAIL, [idTerm(test)]);
      if (linked.has(test)) continue;
      addHead(scope, test);
      addBody(lexicon, undefined, [test]);
    }
  }
  return lexicon;
}

function addBody(lexicon: Lexicon, clause: Clause | undefined, tests: readonly TestCase[]): void {
  const body = [clause?.clarification];
  const code: (string | undefined)[] = [];
  const details: (string | undefined)[] = [];
  for (const assertion of clause?.assertions ?? []) {
    const { subjects, surroundings } = touchedCode(assertion);
    code.push(...subjects);
    details.push(assertion.message, ...surroundings);
  }
  for (const { title, steps } of tests) {
    body.push(steps?.when);
    details.push(title, steps?.given, steps?.expect);
  }
  lexicon.addText(BODY, body);
  lexicon.addText(BODY, code);
  lexicon.addText(DETAIL, details);
}

function idTerm({ id }: Clause | TestCase): string {
  return ID_MARK + localId(id).toLowerCase();
}

function tagTerm(tag: string): string {
  return TAG_MARK + tag;
}

/** Each active clause's tests. A link counts from either end: one that is not returned is only a lint. */
export function relatedTests(policy: Policy): RelatedTests {
  const related = new Map<Clause, TestCase[]>();
  for (const scope of policy.scopes) {
    const clauses = new Map(scope.clauses.filter(isActive).map((it) => [it.id, it]));
    const tests = new Map(scope.tests.map((test) => [test.id, test]));
    const link = (clause: Clause | undefined, test: TestCase | undefined): void => {
      if (!clause || !test) return;
      const linked = related.get(clause) ?? [];
      if (!linked.includes(test)) linked.push(test);
      related.set(clause, linked);
    };
    for (const clause of clauses.values()) for (const id of clause.tests) link(clause, tests.get(id));
    for (const test of scope.tests) for (const id of test.clauses) link(clauses.get(id), test);
  }
  return related;
}
