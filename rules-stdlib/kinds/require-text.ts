import { Owner, Query, Site } from '../change/facts';
import { Side } from '../change/side';
import { Finding } from '../judge/finding';
import { Occurrence, Tally } from '../judge/occurrence';
import { CauseCode, RuleFlag, TopicCode } from '../layout';
import { findText } from '../search/text';
import { Kind } from './kind';

export const REQUIRE_TEXT: Kind = { ask, isOpen, pairMoved: pairNothing, report };

/** Every file in scope holds the text, so it is parsed only where `where` makes the sort matter. */
function ask(tally: Tally, side: Side): Query[] {
  const matches = findText(tally.rule.pattern, side);
  if (tally.rule.has(RuleFlag.SkipsCode | RuleFlag.SkipsStrings | RuleFlag.SkipsComments)) {
    return [new Query(TopicCode.Text, matches)];
  }
  const answered = new Query(TopicCode.Text, []);
  if (matches.length > 0) answered.sites.push(new Site(matches[0], new Owner(), matches[0]));
  return [answered];
}

/** A file that moves into scope is new to the rule. */
function isOpen(tally: Tally): bool {
  const lacksIt = tally.afterQueries !== null && tally.after.length === 0;
  return lacksIt && (tally.beforeQueries === null || tally.before.length > 0);
}

function pairNothing(_gone: Occurrence[], _fresh: Occurrence[]): void {}

function report(tally: Tally, findings: Finding[]): void {
  if (tally.before.length > 0) findings.push(Finding.at(tally, tally.before[0], CauseCode.Removed));
  else findings.push(new Finding(tally.rule, tally.file, tally.file.after, CauseCode.Missing));
}
