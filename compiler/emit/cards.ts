import { ClauseCard, PathCard, ScopeCard, TestCard } from '../../rules-stdlib/layout.js';
import { type Clause, isActive, type Policy } from '../policy.js';
import { relatedTests } from '../recall/related-tests.js';

export type Card = (string | number | string[] | number[])[];

export function clauseCards(policy: Policy, clauses: readonly Clause[]): Card[] {
  const testPlaces = new Map(policy.scopes.flatMap((scope) => scope.tests).map((test, place) => [test, place]));
  const related = relatedTests(policy);
  let firstRule = 0;
  return clauses.map((clause) => {
    const card: Card = [];
    card[ClauseCard.Id] = clause.id;
    card[ClauseCard.Title] = clause.title;
    card[ClauseCard.Clarification] = clause.clarification;
    card[ClauseCard.Path] = clause.source.path;
    card[ClauseCard.Line] = clause.source.line;
    card[ClauseCard.Tags] = clause.tags;
    card[ClauseCard.FirstRule] = firstRule;
    card[ClauseCard.Rules] = clause.assertions.length;
    card[ClauseCard.Tests] = (related.get(clause) ?? []).flatMap((test) => testPlaces.get(test) ?? []);
    firstRule += clause.assertions.length;
    return card;
  });
}

export function testCards(policy: Policy): Card[] {
  return policy.scopes
    .flatMap((scope) => scope.tests)
    .map((test) => {
      const card: Card = [];
      card[TestCard.Id] = test.id;
      card[TestCard.Title] = test.title;
      card[TestCard.Tags] = test.tags;
      card[TestCard.Path] = test.source.path;
      card[TestCard.Line] = test.source.line;
      card[TestCard.When] = test.steps?.when ?? '';
      card[TestCard.Expect] = test.steps?.expect ?? '';
      card[TestCard.Verify] = test.steps?.verify ?? '';
      card[TestCard.Commands] = test.steps?.commands ?? [];
      return card;
    });
}

export function scopeCards(policy: Policy): Card[] {
  let firstClause = 0;
  let firstPath = 0;
  return policy.scopes.map((scope) => {
    const clauses = scope.clauses.filter(isActive);
    const card: Card = [];
    card[ScopeCard.Name] = scope.name;
    card[ScopeCard.FirstClause] = firstClause;
    card[ScopeCard.Clauses] = clauses.length;
    card[ScopeCard.FirstPath] = firstPath;
    card[ScopeCard.Paths] = scope.paths.length;
    card[ScopeCard.Rules] = clauses.reduce((sum, clause) => sum + clause.assertions.length, 0);
    firstClause += clauses.length;
    firstPath += scope.paths.length;
    return card;
  });
}

export function pathCards(policy: Policy): Card[] {
  return policy.scopes.flatMap((scope, place) =>
    scope.paths.map((path) => {
      const card: Card = [];
      card[PathCard.Scope] = place;
      card[PathCard.Glob] = path.glob;
      card[PathCard.IsStrong] = Number(path.strength === 'strong');
      card[PathCard.Tags] = path.tags;
      return card;
    }),
  );
}
