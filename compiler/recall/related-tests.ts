import { type Clause, isActive, type Policy, type TestCase } from '../policy.js';

/** Each active clause's tests. A link counts from either end: one that is not returned is only a lint. */
export function relatedTests(policy: Policy): Map<Clause, TestCase[]> {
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
