// With `within`, an occurrence of this kind is a gap: an owner that lacks the text. Old gaps pair off as old calls do.

import { EMPTY } from '../bytes/slice';
import { Owner, Query, Site } from '../change/facts';
import { lastAtMost } from '../change/lines';
import { Side } from '../change/side';
import { RuleFlag, RuleRow } from '../layout';
import { Finding } from '../match/finding';
import { FileMatches, Occurrence } from '../match/index';
import { pairSimilarOwners } from '../match/similarity';
import { findText } from '../match/text';
import { CauseCode, SiteFlag, TopicCode } from '../message-layout';
import { collectAll, Kind, reportUnpaired } from './kind';

const GAP: u64 = 1;
const WITH_ELEMENTS = 2;
const WITH_EMBEDDED_COMMENTS = 1;

export const REQUIRE_TEXT: Kind = { ask, collect, isOpen, pairMoved, report };

function isAboutOwners(matches: FileMatches): bool {
  return matches.rule.field(RuleRow.Within) !== 0;
}

/** Every file in scope holds the text, so it is parsed only where `where` or `within` needs that. */
function ask(matches: FileMatches, side: Side): Query[] {
  const spans = findText(matches.rule.pattern, side);
  const needsRegion =
    isAboutOwners(matches) || matches.rule.has(RuleFlag.SkipsCode | RuleFlag.SkipsStrings | RuleFlag.SkipsComments);
  const detail = isAboutOwners(matches) ? WITH_EMBEDDED_COMMENTS : 0;
  const texts = new Query(TopicCode.Text, needsRegion ? spans : [], EMPTY, detail).asContext();
  const wanted = needsRegion ? 0 : min(spans.length, 1);
  const file = new Owner();
  for (let index = 0; index < wanted; index++) texts.sites.push(new Site(spans[index], file, spans[index]));
  return isAboutOwners(matches) ? [texts, new Query(TopicCode.Owner, [side.whole], EMPTY, WITH_ELEMENTS)] : [texts];
}

function collect(matches: FileMatches, side: Side, answered: Query[]): Occurrence[] {
  if (!isAboutOwners(matches)) return collectAll(matches, side, answered);
  const all = answered[0].sites.map<i32>((site) => site.span.start);
  const live = liveStarts(answered[0]);
  // A comment will do, as for a licence, unless it is all that is left of the code.
  const hadLive = side.isAfter ? ownersWithLiveText(matches.beforeQueries) : new Set<u64>();
  const owners = answered[1].sites;
  const gaps: Occurrence[] = [];
  for (let index = 0; index < owners.length; index++) {
    const owner = owners[index].owner;
    if (!holdsAny(owner, hadLive.has(owner.hash) ? live : all))
      gaps.push(new Occurrence(matches.file, side, owners[index], GAP));
  }
  return gaps;
}

function liveStarts(texts: Query): i32[] {
  return texts.sites.filter((site) => !site.is(SiteFlag.InComment)).map<i32>((site) => site.span.start);
}

function ownersWithLiveText(answered: Query[] | null): Set<u64> {
  const keys = new Set<u64>();
  if (answered === null) return keys;
  const live = liveStarts(answered[0]);
  const owners = answered[1].sites;
  for (let index = 0; index < owners.length; index++) {
    if (holdsAny(owners[index].owner, live)) keys.add(owners[index].owner.hash);
  }
  return keys;
}

function holdsAny(owner: Owner, starts: i32[]): bool {
  const last = lastAtMost(starts, owner.span.end - 1);
  return last >= 0 && starts[last] >= owner.span.start;
}

/** A file that moves into scope is new to the rule. */
function isOpen(matches: FileMatches): bool {
  if (isAboutOwners(matches)) return matches.before.concat(matches.after).some((gap) => !gap.isPaired);
  const lacksIt = matches.afterQueries !== null && matches.after.length === 0;
  return lacksIt && (matches.beforeQueries === null || matches.before.length > 0);
}

function pairMoved(gone: Occurrence[], fresh: Occurrence[]): void {
  if (gone.length > 0 && gone[0].group === GAP) pairSimilarOwners(gone, fresh);
}

function report(matches: FileMatches, findings: Finding[]): void {
  if (isAboutOwners(matches)) reportUnpaired(matches, matches.after, CauseCode.Missing, findings);
  else if (matches.before.length > 0) findings.push(Finding.at(matches, matches.before[0], CauseCode.Removed));
  else findings.push(new Finding(matches.rule, matches.file, matches.file.after, CauseCode.Missing));
}
