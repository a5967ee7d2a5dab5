import { characterLength } from '../bytes/characters';
import { hashRange } from '../bytes/hash';
import { Span } from '../bytes/slice';
import { Query } from '../change/facts';
import { Side } from '../change/side';
import { Occurrence, Tally } from '../judge/occurrence';
import { MAX_MATCHES, Refusal, RegexRow, TopicCode } from '../layout';
import { refuse } from '../refusal';
import { beginSearch, matchFrom } from '../search/program';
import { count, field, item } from '../tables';
import { Kind } from './kind';

export const FORBID_MATCH: Kind = { ask, collect };

function ask(tally: Tally, side: Side): Query[] {
  const matches: Span[] = [];
  const lines = linesToSearch(field(tally.rule.pattern, RegexRow.Atoms), side);
  for (let index = 0; index < lines.length; index++) {
    searchLine(field(tally.rule.pattern, RegexRow.Program), side, side.lines.span(lines[index]), matches);
  }
  return [new Query(TopicCode.Text, matches)];
}

function linesToSearch(atoms: i32, side: Side): i32[] {
  const lines: i32[] = [];
  for (let line = 0; atoms === 0 && line < side.lines.count; line++) {
    // What follows the last line end is no line.
    if (side.lines.span(line).start < side.text.length) lines.push(line);
  }
  for (let index = 0; index < count(atoms); index++) {
    const hits = side.hitsOf(item(atoms, index));
    for (let at = 0; at < hits.length; at++) lines.push(side.lines.lineAt(hits[at]));
  }
  return lines.sort().filter((line, index, sorted) => index === 0 || line !== sorted[index - 1]);
}

function searchLine(program: i32, side: Side, line: Span, matches: Span[]): void {
  const text = side.text.cut(line.start, line.end);
  if (!beginSearch(program, text)) refuse(Refusal.LineTooLong, side.path);
  for (let start = 0; start <= text.length; ) {
    const end = matchFrom(start);
    if (end >= 0 && matches.push(new Span(line.start + start, line.start + end)) > MAX_MATCHES) {
      refuse(Refusal.TooManyMatches, side.path);
    }
    start = end > start ? end : start + characterLength(text, start);
  }
}

/** The matched text is the group, so one secret does not pay for another. */
function collect(tally: Tally, side: Side, answered: Query[]): Occurrence[] {
  const sites = answered[0].sites;
  const occurrences: Occurrence[] = [];
  for (let index = 0; index < sites.length; index++) {
    const span = sites[index].span;
    const occurrence = new Occurrence(tally.file, side, sites[index], hashRange(side.text, span.start, span.end));
    occurrence.isReplaceable = true;
    occurrences.push(occurrence);
  }
  return occurrences;
}
