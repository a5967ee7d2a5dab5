import { type Assertion, type Clause, isActive, type Policy, type Scope } from '../policy.js';

/** An assertion of an active clause. Its place among them is its number in the bundle. */
export interface Rule {
  scope: Scope;
  clause: Clause;
  assertion: Assertion;
}

export function activeClauses(policy: Policy): Clause[] {
  return policy.scopes.flatMap((scope) => scope.clauses).filter(isActive);
}

export function rulesOf(policy: Policy): Rule[] {
  return policy.scopes.flatMap((scope) =>
    scope.clauses
      .filter(isActive)
      .flatMap((clause) => clause.assertions.map((assertion) => ({ scope, clause, assertion }))),
  );
}
