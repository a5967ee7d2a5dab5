// Pairing decides what a change introduced and removed: whatever finds no partner on the other side. Each round
// gives occurrences a key, and those with equal keys pair in source order.

import { mix } from '../bytes/hash';
import { SiteFlag } from '../layout';
import { Occurrence, Tally } from './occurrence';

/** A key that sits a round out. */
export const ABSTAIN: u64 = 0;

export function pairBy(before: Occurrence[], after: Occurrence[], keyOf: (occurrence: Occurrence) => u64): void {
  const waiting = new Map<u64, Occurrence[]>();
  for (let index = before.length - 1; index >= 0; index--) {
    const key = before[index].isPaired ? ABSTAIN : keyOf(before[index]);
    if (key === ABSTAIN) continue;
    if (!waiting.has(key)) waiting.set(key, []);
    waiting.get(key).push(before[index]);
  }
  if (waiting.size === 0) return;

  for (let index = 0; index < after.length; index++) {
    const key = after[index].isPaired ? ABSTAIN : keyOf(after[index]);
    if (waiting.has(key) && waiting.get(key).length > 0) pair(waiting.get(key).pop(), after[index]);
  }
}

export function pair(before: Occurrence, after: Occurrence): void {
  before.partner = after;
  after.partner = before;
}

/** The surest rounds come first, so that blame falls on what was touched. */
export function pairWithinOwners(tally: Tally): void {
  const before = tally.before;
  const after = tally.after;
  if (before.length === 0 || after.length === 0) return;
  pairBy(before, after, byUnchangedLine);
  pairBy(before, after, byStatementAtHome);
  // Where broken syntax hides an owner, half-typed code would seem to have moved every occurrence below it.
  pairBy(before.filter(isUnsure), after, byLineText);
  pairBy(before, after.filter(isUnsure), byLineText);
  pairBy(before, after, bySenseAtHome);
  pairBy(before, after, byHome);
}

/** For the occurrences of owners that are gone and owners that are new. */
export function pairEqualStatements(gone: Occurrence[], fresh: Occurrence[]): void {
  pairBy(gone, fresh, byStatementAtHome);
  pairBy(gone, fresh, byStatement);
}

/** The sense is part of the key because the first lines of two wrapped calls look alike. */
function byUnchangedLine(occurrence: Occurrence): u64 {
  const line = occurrence.side.isAfter ? occurrence.line : occurrence.file.alignment.afterLines[occurrence.line];
  return line < 0 ? ABSTAIN : mix(bySenseAtHome(occurrence), line);
}

function byLineText(occurrence: Occurrence): u64 {
  const alignment = occurrence.file.alignment;
  return mix(
    occurrence.group,
    (occurrence.side.isAfter ? alignment.afterHashes : alignment.beforeHashes)[occurrence.line],
  );
}

function byStatementAtHome(occurrence: Occurrence): u64 {
  return mix(occurrence.home, occurrence.statement);
}

function byStatement(occurrence: Occurrence): u64 {
  return mix(occurrence.group, occurrence.statement);
}

export function bySense(occurrence: Occurrence): u64 {
  return mix(occurrence.group, occurrence.sense + 1);
}

function bySenseAtHome(occurrence: Occurrence): u64 {
  return mix(occurrence.home, occurrence.sense);
}

export function byHome(occurrence: Occurrence): u64 {
  return occurrence.home;
}

export function byGroup(occurrence: Occurrence): u64 {
  return occurrence.group + 1;
}

function isUnsure(occurrence: Occurrence, _index: i32, _all: Occurrence[]): bool {
  const file = occurrence.file;
  return (
    occurrence.site.is(SiteFlag.Unsure) ||
    (!occurrence.side.hasGrammar && (file.before.hasGrammar || file.after.hasGrammar))
  );
}
