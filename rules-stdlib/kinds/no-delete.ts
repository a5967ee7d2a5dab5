import { Query, Site } from '../change/facts';
import { Side } from '../change/side';
import { Finding } from '../judge/finding';
import { pairLikeOwners } from '../judge/likeness';
import { Occurrence, Tally } from '../judge/occurrence';
import { CauseCode, Level, SiteFlag, TopicCode } from '../layout';
import { Rule } from '../rule';
import { findText } from '../search/text';
import { hasUnpaired, Kind, wantsSort } from './kind';

export const NO_DELETE: Kind = { ask, collect, isOpen, pairMoved, report };

function ask(rule: Rule, side: Side): Query | null {
  return new Query(TopicCode.Guard, findText(rule, side));
}

/** The sort is the group, so a guard that is commented out finds no partner. */
function collect(tally: Tally, side: Side, sites: Site[]): Occurrence[] {
  const occurrences: Occurrence[] = [];
  for (let index = 0; index < sites.length; index++) {
    const site = sites[index];
    if (site.is(SiteFlag.Bound) || !wantsSort(tally.rule, site)) continue;
    occurrences.push(new Occurrence(tally.file, side, site, site.sort));
  }
  // Beside a live guard, a comment only mentions it.
  const live = occurrences.filter((occurrence) => !occurrence.site.is(SiteFlag.InComment));
  return side.isAfter || live.length === 0 ? occurrences : live;
}

function isOpen(tally: Tally): bool {
  return hasUnpaired(tally) || tally.after.some((guard) => hasOtherArguments(guard));
}

function pairMoved(gone: Occurrence[], fresh: Occurrence[]): void {
  pairLikeOwners(gone, fresh);
}

function report(tally: Tally, findings: Finding[]): void {
  for (let index = 0; index < tally.before.length; index++) {
    if (!tally.before[index].isPaired) findings.push(Finding.at(tally, tally.before[index], CauseCode.Removed));
  }
  for (let index = 0; index < tally.after.length; index++) {
    if (!hasOtherArguments(tally.after[index])) continue;
    const finding = Finding.at(tally, tally.after[index], CauseCode.ArgumentsChanged);
    finding.level = min(finding.level, Level.Review);
    findings.push(finding);
  }
}

/** A call that became a bare mention has lost its arguments, and is reviewed too. */
function hasOtherArguments(guard: Occurrence): bool {
  const old = guard.partner;
  return old !== null && old.site.is(SiteFlag.HasArguments) && old.site.argumentsHash !== guard.site.argumentsHash;
}
