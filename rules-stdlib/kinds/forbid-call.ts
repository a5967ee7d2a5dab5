import { Query, Site } from '../change/facts';
import { Side } from '../change/side';
import { Occurrence, Tally } from '../judge/occurrence';
import { RuleFlag, RuleRow, TopicCode } from '../layout';
import { Rule } from '../rule';
import { endsWithName } from '../search/name';
import { findText } from '../search/text';
import { Kind } from './kind';

export const FORBID_CALL: Kind = { ask, collect };

/** The name's last segment is in the callee, or in the import or alias that the callee comes from. */
function ask(rule: Rule, side: Side): Query | null {
  return new Query(TopicCode.Call, findText(rule, side));
}

function collect(tally: Tally, side: Side, calls: Site[]): Occurrence[] {
  const name = tally.rule.text(RuleRow.Pattern);
  const occurrences: Occurrence[] = [];
  for (let index = 0; index < calls.length; index++) {
    if (!endsWithName(calls[index].names, name, tally.rule.has(RuleFlag.WholeName))) continue;
    occurrences.push(new Occurrence(tally.file, side, calls[index], 0));
  }
  return occurrences;
}
