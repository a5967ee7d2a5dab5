import { Query } from '../change/facts';
import { Side } from '../change/side';
import { RuleRow } from '../layout';
import { FileMatches, Occurrence } from '../match/index';
import { addReexportedNames, callsOrReexportsOf, focusOfCall, whichName } from '../match/name';
import { PatternMatcher, queriesFor, variantFor } from '../match/pattern';
import { Rule } from '../match/rule';
import { CallDetail, SiteFlag } from '../message-layout';
import { Kind } from './kind';

export const FORBID_CALL: Kind = { covers, ask, collect };

function covers(rule: Rule, side: Side): bool {
  return (rule.field(RuleRow.Variants) === 0 || variantFor(rule, side) !== 0) && rule.coversContent(side);
}

/** About the calls, and then about the codes of a composed pattern. */
function ask(matches: FileMatches, side: Side): Query[] {
  const variant = variantFor(matches.rule, side);
  if (variant === 0) return [callsOrReexportsOf(matches.rule.pattern, side)];
  const calls = callsOrReexportsOf(matches.rule.pattern, side, CallDetail.Extent);
  const context = calls.spans.length > 0 ? queriesFor(variant, side) : null;
  return context === null ? [] : [calls].concat(context);
}

function collect(matches: FileMatches, side: Side, answered: Query[]): Occurrence[] {
  const calls = answered[0].sites;
  const variant = variantFor(matches.rule, side);
  const matcher = variant !== 0 ? new PatternMatcher(variant, side, answered.slice(1)) : null;
  const fold = side.hasCaselessNames;
  const occurrences: Occurrence[] = [];
  addReexportedNames(calls, matches.rule.pattern, side);
  for (let index = 0; index < calls.length; index++) {
    const spelled = whichName(calls[index].names, matches.rule.pattern, fold);
    const own = spelled !== 0 ? spelled : whichName(calls[index].namesByType, matches.rule.pattern, fold);
    const name = own !== 0 ? own : whichName(calls[index].reexportedNames, matches.rule.pattern, fold);
    if (name === 0 || (matcher !== null && !matcher.holdsAt(calls[index], calls[index].cover))) continue;
    // Or an old call of one forbidden name would pay for a new call of another.
    const occurrence = new Occurrence(matches.file, side, calls[index], name);
    // A fix names a type, where the code has a value of it.
    occurrence.isReplaceable = spelled !== 0 && calls[index].is(SiteFlag.Replaceable) && !matches.file.isUntouched;
    // A baseline may have been made without these, and they must not use up what it froze.
    if (own === 0) occurrence.spelling = 1;
    occurrence.focus = focusOfCall(calls[index], side);
    occurrences.push(occurrence);
  }
  return occurrences;
}
