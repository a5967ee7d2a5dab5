import { Query } from '../change/facts';
import { Side } from '../change/side';
import { Finding } from '../judge/finding';
import { pairLikeOwners } from '../judge/likeness';
import { Occurrence, Tally } from '../judge/occurrence';
import { CauseCode, Level, SiteFlag, TopicCode } from '../layout';
import { findText } from '../search/text';
import { hasUnpairedOrAltered, Kind, reportUnpaired } from './kind';

export const NO_DELETE: Kind = { ask, collect, isOpen: hasUnpairedOrAltered, pairMoved: pairLikeOwners, report };

function ask(tally: Tally, side: Side): Query[] {
  return [new Query(TopicCode.Guard, findText(tally.rule.pattern, side))];
}

/** The sort is the group, so a guard that is commented out finds no partner. */
function collect(tally: Tally, side: Side, answered: Query[]): Occurrence[] {
  const sites = answered[0].sites;
  const occurrences: Occurrence[] = [];
  for (let index = 0; index < sites.length; index++) {
    if (sites[index].is(SiteFlag.Bound)) continue;
    const occurrence = new Occurrence(tally.file, side, sites[index], sites[index].sort);
    occurrence.sense = sites[index].argumentsHash;
    occurrences.push(occurrence);
  }
  // Beside a live guard, a comment only mentions it.
  const live = occurrences.filter((occurrence) => !occurrence.site.is(SiteFlag.InComment));
  return side.isAfter || live.length === 0 ? occurrences : live;
}

function report(tally: Tally, findings: Finding[]): void {
  reportUnpaired(tally, tally.before, CauseCode.Removed, findings);
  for (let index = 0; index < tally.after.length; index++) {
    const guard = tally.after[index];
    // A call that became a bare mention has lost its arguments, and is reviewed too.
    if (!guard.hasOtherSense || !(guard.partner as Occurrence).site.is(SiteFlag.HasArguments)) continue;
    const finding = Finding.at(tally, guard, CauseCode.ArgumentsChanged);
    finding.level = min(finding.level, Level.Review);
    findings.push(finding);
  }
}
