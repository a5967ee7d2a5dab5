import { Query } from '../change/facts';
import { Side } from '../change/side';
import { Finding } from '../judge/finding';
import { pairLikeOwners } from '../judge/likeness';
import { increment, Occurrence, spend, Tally } from '../judge/occurrence';
import { byGroup, pairBy, pairEqualStatements } from '../judge/pairing';
import { CauseCode, SiteFlag, TopicCode } from '../layout';
import { findName, hasName } from '../search/name';
import { Kind } from './kind';

const PLAIN: u64 = 0;
const NEGATED: u64 = 1;

export const NO_NEGATE: Kind = { ask, collect, pairMoved, report };

function ask(tally: Tally, side: Side): Query[] {
  return [new Query(TopicCode.Use, findName(tally.rule.pattern, side))];
}

function collect(tally: Tally, side: Side, answered: Query[]): Occurrence[] {
  const uses = answered[0].sites;
  const occurrences: Occurrence[] = [];
  for (let index = 0; index < uses.length; index++) {
    if (!hasName(uses[index], tally.rule.pattern)) continue;
    occurrences.push(new Occurrence(tally.file, side, uses[index], uses[index].is(SiteFlag.Negated) ? NEGATED : PLAIN));
  }
  return occurrences;
}

function pairMoved(gone: Occurrence[], fresh: Occurrence[]): void {
  pairEqualStatements(gone, fresh);
  pairBy(gone, fresh, byGroup);
  // An owner that was renamed or moved is known by its body. Each negation that it lost looks for a plain use there.
  const lost: Occurrence[] = [];
  for (let index = 0; index < gone.length; index++) {
    const use = gone[index];
    if (use.isPaired || use.group !== NEGATED) continue;
    const asPlain = new Occurrence(use.file, use.side, use.site, PLAIN);
    asPlain.sense = NEGATED;
    lost.push(asPlain);
  }
  pairLikeOwners(lost, fresh);
}

function report(tally: Tally, findings: Finding[]): void {
  const lostNegations = new Map<u64, i32>();
  for (let index = 0; index < tally.before.length; index++) {
    const use = tally.before[index];
    if (!use.isPaired && use.group === NEGATED) increment(lostNegations, use.site.owner.hash);
  }

  for (let index = 0; index < tally.after.length; index++) {
    const use = tally.after[index];
    if (use.hasOtherSense) findings.push(Finding.at(tally, use, CauseCode.NegationDropped));
    if (use.isPaired) continue;
    if (use.group === NEGATED) findings.push(Finding.at(tally, use, CauseCode.Introduced));
    else if (spend(lostNegations, use.site.owner.hash))
      findings.push(Finding.at(tally, use, CauseCode.NegationDropped));
  }
}
