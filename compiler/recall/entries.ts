import { termsOf, withCharacters } from '../../grammars/words.js';
import { ID_MARK, TAG_MARK } from '../../rules-stdlib/layout.js';
import type { Clause, Policy, Scope, TestCase } from '../policy.js';
import { relatedTests } from './related-tests.js';
import { GENERIC_TAGS } from './vocabulary.js';

/** How much each term weighs in one clause or test: the sum over the fields that hold it. */
export type Entry = Map<string, number>;

type Field = [weight: number, texts: (string | undefined)[]];

const SCOPE_NAME = 4;
const HEADLINE = 3;
const BODY = 2;
const DETAIL = 1;

/** The active clauses, then every test. A test's words find its clauses; only one that has none keeps them. */
export function entriesOf(policy: Policy): Entry[] {
  const generic = new Set((policy.recall.genericTags ?? GENERIC_TAGS).map((tag) => tag.toLowerCase()));
  const related = relatedTests(policy);
  const spokenFor = new Set([...related.values()].flat());

  const entryOf = (scope: Scope, { id, title, tags }: Clause | TestCase, body: Field[], ids: string[]): Entry => {
    const isGeneric = (tag: string): boolean => generic.has(tag.toLowerCase());
    const entry = weigh([
      [SCOPE_NAME, scope.name === 'global' ? [] : [scope.name]],
      [HEADLINE, [title]],
      [HEADLINE, tags.filter((tag) => !isGeneric(tag))],
      [DETAIL, tags.filter(isGeneric)],
      ...body,
    ]);
    for (const tag of tags) entry.set(TAG_MARK + tag, isGeneric(tag) ? DETAIL : HEADLINE);
    for (const each of [id, ...ids]) entry.set(idTerm(each), DETAIL);
    return entry;
  };

  const clauses = policy.scopes.flatMap((scope) =>
    scope.clauses
      .filter(({ status }) => status === 'active')
      .map((clause) => {
        const tests = related.get(clause) ?? [];
        const testIds = tests.map(({ id }) => id);
        return entryOf(scope, clause, bodyOf(clause, tests), testIds);
      }),
  );
  const tests = policy.scopes.flatMap((scope) =>
    scope.tests.map((test): Entry => {
      return spokenFor.has(test)
        ? new Map([[idTerm(test.id), DETAIL]])
        : entryOf(scope, test, bodyOf(null, [test]), []);
    }),
  );
  return [...clauses, ...tests];
}

function bodyOf(clause: Clause | null, tests: readonly TestCase[]): Field[] {
  const assertions = clause?.assertions ?? [];
  const details = tests.flatMap(({ title, steps }) => [title, steps?.given, steps?.expect]);
  return [
    [BODY, [clause?.clarification, ...tests.map(({ steps }) => steps?.when)]],
    [BODY, assertions.flatMap(({ pattern, fix }) => [pattern, fix])],
    [DETAIL, [...assertions.map(({ message }) => message), ...details]],
  ];
}

function weigh(fields: readonly Field[]): Entry {
  const entry: Entry = new Map();
  for (const [weight, texts] of fields) {
    for (const term of withCharacters(termsOf(texts.join('\n')))) entry.set(term, (entry.get(term) ?? 0) + weight);
  }
  return entry;
}

function idTerm(id: string): string {
  return ID_MARK + id.slice(id.lastIndexOf(':') + 1).toLowerCase();
}
