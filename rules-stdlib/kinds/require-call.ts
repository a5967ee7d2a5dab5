// An occurrence of this kind is a gap: an owner that needs the call and lacks it. Old gaps pair off as old calls do.

import { Query, Site } from '../change/facts';
import { Side } from '../change/side';
import { Finding } from '../judge/finding';
import { pairEqualStatementsOrLikeOwners } from '../judge/likeness';
import { Occurrence, Tally } from '../judge/occurrence';
import { ABSTAIN, byHome, pairBy } from '../judge/pairing';
import { CauseCode, DutyRow, TopicCode } from '../layout';
import { findName, hasName } from '../search/name';
import { count, field, item } from '../tables';
import { Kind, reportUnpaired } from './kind';

export const REQUIRE_CALL: Kind = { ask, collect, pairMoved, report };

/** About the required call, each name in `with` and in `before`, and the owners, whose bodies may be compared. */
function ask(tally: Tally, side: Side): Query[] {
  const others = otherNames(tally.rule.pattern);
  const queries: Query[] = [];
  for (let index = 0; index < others.length; index++) queries.push(callsOf(others[index], side));
  if (others.length > 0 && !queries.some((query) => query.spans.length > 0)) return [];
  queries.push(new Query(TopicCode.Owner, [side.whole]));
  queries.unshift(callsOf(field(tally.rule.pattern, DutyRow.Required), side));
  return queries;
}

function callsOf(name: i32, side: Side): Query {
  return new Query(TopicCode.Call, findName(name, side));
}

function otherNames(duty: i32): i32[] {
  const names: i32[] = [];
  for (let list = DutyRow.With; list <= DutyRow.Before; list++) {
    for (let index = 0; index < count(field(duty, list)); index++) names.push(item(field(duty, list), index));
  }
  return names;
}

function collect(tally: Tally, side: Side, answered: Query[]): Occurrence[] {
  const duty = tally.rule.pattern;
  const others = otherNames(duty);
  const firstCalls = firstInEachOwner(named(answered[0].sites, field(duty, DutyRow.Required)));
  const unmet: Site[] = [];
  for (let index = 1; index <= max(others.length, 1); index++) {
    const mustPrecede = others.length > 0 && index > count(field(duty, DutyRow.With));
    const needs = others.length > 0 ? named(answered[index].sites, others[index - 1]) : answered[index].sites;
    for (let at = 0; at < needs.length; at++) {
      const owner = ownerOf(needs[at]);
      // In `guard().pay()` both callees start together, and the shorter runs first.
      if (!firstCalls.has(owner) || (mustPrecede && firstCalls.get(owner).span.end >= needs[at].span.end)) {
        unmet.push(needs[at]);
      }
    }
  }

  const gaps = firstInEachOwner(unmet.sort((left, right) => left.span.start - right.span.start)).values();
  const occurrences: Occurrence[] = [];
  for (let index = 0; index < gaps.length; index++) occurrences.push(new Occurrence(tally.file, side, gaps[index]));
  return occurrences;
}

function named(calls: Site[], name: i32): Site[] {
  const matching: Site[] = [];
  for (let index = 0; index < calls.length; index++) if (hasName(calls[index], name)) matching.push(calls[index]);
  return matching;
}

function firstInEachOwner(sites: Site[]): Map<usize, Site> {
  const first = new Map<usize, Site>();
  for (let index = 0; index < sites.length; index++) {
    if (!first.has(ownerOf(sites[index]))) first.set(ownerOf(sites[index]), sites[index]);
  }
  return first;
}

/** Not its key: a guard in one of two functions of the same name does nothing for the other. */
function ownerOf(site: Site): usize {
  return changetype<usize>(site.owner);
}

/** Something must show that the new owner is the old one, or deleting a function would pay for any other. */
function pairMoved(gone: Occurrence[], fresh: Occurrence[]): void {
  pairEqualStatementsOrLikeOwners(gone, fresh);
  pairBy(gone, fresh, byFunction);
}

function byFunction(gap: Occurrence): u64 {
  return gap.site.owner.key.length > 0 ? byHome(gap) : ABSTAIN;
}

function report(tally: Tally, findings: Finding[]): void {
  reportUnpaired(tally, tally.after, CauseCode.Missing, findings);
}
