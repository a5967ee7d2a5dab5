import { Query } from '../change/facts';
import { Side } from '../change/side';
import { Occurrence, Tally } from '../judge/occurrence';
import { SiteFlag, TopicCode } from '../layout';
import { findName, hasName } from '../search/name';
import { Kind } from './kind';

export const FORBID_CALL: Kind = { ask, collect };

function ask(tally: Tally, side: Side): Query[] {
  return [new Query(TopicCode.Call, findName(tally.rule.pattern, side))];
}

function collect(tally: Tally, side: Side, answered: Query[]): Occurrence[] {
  const calls = answered[0].sites;
  const occurrences: Occurrence[] = [];
  for (let index = 0; index < calls.length; index++) {
    if (!hasName(calls[index], tally.rule.pattern)) continue;
    const occurrence = new Occurrence(tally.file, side, calls[index]);
    occurrence.isReplaceable = calls[index].is(SiteFlag.Replaceable);
    occurrences.push(occurrence);
  }
  return occurrences;
}
