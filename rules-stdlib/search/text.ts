import { SPACE, skipSpace, splitsWord } from '../bytes/characters';
import { Slice, Span } from '../bytes/slice';
import { Side } from '../change/side';
import { MAX_MATCHES, Refusal, RuleRow } from '../layout';
import { refuse } from '../refusal';
import { Rule } from '../rule';

/** Where the rule's text stands, from left to right with no overlaps. Only the hits of its first atom are tried. */
export function findText(rule: Rule, side: Side): Span[] {
  const matches: Span[] = [];
  const pattern = rule.text(RuleRow.Text);
  const starts = side.hitsOf(rule.field(RuleRow.Anchor));
  let free = 0;
  for (let index = 0; index < starts.length; index++) {
    const start = starts[index];
    const end = start < free ? -1 : matchEnd(pattern, side.text, start);
    if (end < 0) continue;
    if (matches.push(new Span(start, end)) > MAX_MATCHES) refuse(Refusal.TooManyMatches, side.path);
    free = end;
  }
  return matches;
}

/** Where a match from `start` ends, or -1. */
function matchEnd(pattern: Slice, text: Slice, start: i32): i32 {
  let offset = start;
  for (let index = 0; index < pattern.length; index++) {
    const wanted = pattern.at(index);
    const next = wanted === SPACE ? skipSpace(text, offset) : text.at(offset) === wanted ? offset + 1 : offset;
    if (next === offset) return -1;
    offset = next;
  }
  return offset > text.length || splitsWord(text, start) || splitsWord(text, offset) ? -1 : offset;
}
