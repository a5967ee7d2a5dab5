import type { Assertion, Clause, Policy, Scope } from '../policy.js';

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

function isActive(clause: Clause): boolean {
  return clause.status === 'active';
}
