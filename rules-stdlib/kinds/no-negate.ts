import { Query, Site } from '../change/facts';
import { Side } from '../change/side';
import { Finding } from '../judge/finding';
import { increment, Occurrence, spend, Tally } from '../judge/occurrence';
import { byGroup, pairBy, pairEqualStatements } from '../judge/pairing';
import { CauseCode, RuleFlag, RuleRow, SiteFlag, TopicCode } from '../layout';
import { Rule } from '../rule';
import { endsWithName } from '../search/name';
import { findText } from '../search/text';
import { Kind } from './kind';

const PLAIN: u64 = 0;
const NEGATED: u64 = 1;

export const NO_NEGATE: Kind = { ask, collect, pairMoved, report };

function ask(rule: Rule, side: Side): Query | null {
  return new Query(TopicCode.Use, findText(rule, side));
}

function collect(tally: Tally, side: Side, uses: Site[]): Occurrence[] {
  const name = tally.rule.text(RuleRow.Pattern);
  const occurrences: Occurrence[] = [];
  for (let index = 0; index < uses.length; index++) {
    const use = uses[index];
    if (!endsWithName(use.names, name, tally.rule.has(RuleFlag.WholeName))) continue;
    occurrences.push(new Occurrence(tally.file, side, use, use.is(SiteFlag.Negated) ? NEGATED : PLAIN));
  }
  return occurrences;
}

function pairMoved(gone: Occurrence[], fresh: Occurrence[]): void {
  pairEqualStatements(gone, fresh);
  pairBy(gone, fresh, byGroup);
}

function report(tally: Tally, findings: Finding[]): void {
  const lostNegations = new Map<u64, i32>();
  for (let index = 0; index < tally.before.length; index++) {
    const use = tally.before[index];
    if (!use.isPaired && use.group === NEGATED) increment(lostNegations, use.site.owner.hash);
  }

  for (let index = 0; index < tally.after.length; index++) {
    const use = tally.after[index];
    if (use.isPaired) continue;
    if (use.group === NEGATED) findings.push(Finding.at(tally, use, CauseCode.Introduced));
    else if (spend(lostNegations, use.site.owner.hash))
      findings.push(Finding.at(tally, use, CauseCode.NegationDropped));
  }
}
