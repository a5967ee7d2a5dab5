import { ClauseRecord, PathRecord, ScopeRecord, TestRecord } from '../../rules-stdlib/bundle-layout.js';
import { type Clause, isActive, type Policy, testsOf } from '../model/policy.js';
import type { RelatedTests } from '../recall/entries.js';

export type BundleRecord = (string | number | string[] | string[][] | number[])[];

export function clauseRecords(policy: Policy, clauses: readonly Clause[], related: RelatedTests): BundleRecord[] {
  const testIndices = new Map(testsOf(policy).map((test, index) => [test, index]));
  let firstRule = 0;
  return clauses.map((clause) => {
    const record: BundleRecord = [];
    record[ClauseRecord.Id] = clause.id;
    record[ClauseRecord.Title] = clause.title;
    record[ClauseRecord.Clarification] = clause.clarification;
    record[ClauseRecord.Path] = clause.source.path;
    record[ClauseRecord.Line] = clause.source.line;
    record[ClauseRecord.Tags] = clause.tags;
    record[ClauseRecord.FirstRule] = firstRule;
    record[ClauseRecord.Rules] = clause.assertions.length;
    record[ClauseRecord.Tests] = (related.get(clause) ?? []).map((test) => testIndices.get(test) ?? -1);
    firstRule += clause.assertions.length;
    return record;
  });
}

export function testRecords(policy: Policy): BundleRecord[] {
  return testsOf(policy).map((test) => {
    const record: BundleRecord = [];
    record[TestRecord.Id] = test.id;
    record[TestRecord.Title] = test.title;
    record[TestRecord.Tags] = test.tags;
    record[TestRecord.Path] = test.source.path;
    record[TestRecord.Line] = test.source.line;
    record[TestRecord.When] = test.steps?.when ?? '';
    record[TestRecord.Expect] = test.steps?.expect ?? '';
    record[TestRecord.Verify] = test.steps?.verify ?? '';
    record[TestRecord.Commands] = test.steps?.commands ?? [];
    return record;
  });
}

export function scopeRecords(policy: Policy): BundleRecord[] {
  let firstClause = 0;
  let firstPath = 0;
  return policy.scopes.map((scope) => {
    const clauses = scope.clauses.filter(isActive);
    const record: BundleRecord = [];
    record[ScopeRecord.Name] = scope.name;
    record[ScopeRecord.FirstClause] = firstClause;
    record[ScopeRecord.Clauses] = clauses.length;
    record[ScopeRecord.FirstPath] = firstPath;
    record[ScopeRecord.Paths] = scope.paths.length;
    record[ScopeRecord.Rules] = clauses.reduce((sum, clause) => sum + clause.assertions.length, 0);
    firstClause += clauses.length;
    firstPath += scope.paths.length;
    return record;
  });
}

export function pathRecords(policy: Policy): BundleRecord[] {
  return policy.scopes.flatMap((scope, index) =>
    scope.paths.map((path) => {
      const record: BundleRecord = [];
      record[PathRecord.Scope] = index;
      record[PathRecord.Glob] = path.glob;
      record[PathRecord.IsStrong] = Number(path.strength === 'strong');
      record[PathRecord.Tags] = path.tags;
      return record;
    }),
  );
}
