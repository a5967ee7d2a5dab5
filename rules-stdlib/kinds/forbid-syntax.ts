import { DOT, LINE_FEED, skipSpace } from '../bytes/characters';
import { Slice } from '../bytes/slice';
import { Query, Shape } from '../change/facts';
import { Side } from '../change/side';
import { CodeRow, ShapeForm, ShapeRow, VariantRow } from '../layout';
import { FileMatches, Occurrence } from '../match/index';
import { PatternMatcher, queriesFor, variantFor } from '../match/pattern';
import { Rule } from '../match/rule';
import { ReadingCode } from '../message-layout';
import { count, field, item } from '../tables';
import { Kind } from './kind';

export const FORBID_SYNTAX: Kind = { covers, ask, collect };

function covers(rule: Rule, side: Side): bool {
  return variantFor(rule, side) !== 0 && rule.coversContent(side);
}

/** The first code of a variant is the row's own. */
function ask(matches: FileMatches, side: Side): Query[] {
  const queries = queriesFor(variantFor(matches.rule, side), side);
  if (queries === null) return [];
  queries[0].isContext = false;
  return queries;
}

function collect(matches: FileMatches, side: Side, answered: Query[]): Occurrence[] {
  const variant = variantFor(matches.rule, side);
  const shape = field(item(field(variant, VariantRow.Codes), 0), CodeRow.Shape);
  const matcher = new PatternMatcher(variant, side, answered);
  const sites = answered[0].sites;
  if (side.reading === ReadingCode.Broken) side.hidesShapes = true;
  const occurrences: Occurrence[] = [];
  for (let index = 0; index < sites.length; index++) {
    if (!matcher.holdsAt(sites[index], sites[index].span)) continue;
    const occurrence = new Occurrence(matches.file, side, sites[index]);
    occurrence.isReplaceable = true;
    if (shape !== 0) occurrence.focus = focusOfLink(shape, sites[index].shape as Shape, side.text);
    occurrences.push(occurrence);
  }
  // The shapes of the candidates would otherwise live as long as the file's findings.
  for (let index = 0; index < answered.length; index++) answered[index].sites = [];
  return occurrences;
}

/** `$X.permitAll()` is about one link of a chain. Where the chain runs over several lines, that link's name; or -1. */
function focusOfLink(pattern: i32, node: Shape, source: Slice): i32 {
  const children = field(pattern, ShapeRow.Children);
  if (count(children) === 0 || node.children.length < 2) return -1;
  const first = item(children, 0);
  if (field(first, ShapeRow.Form) !== ShapeForm.One) return focusOfLink(first, node.children[0], source);
  const receiver = node.children[0].span;
  let name = node.children[1].span.start;
  while (source.at(name) === DOT || source.spellsAt(name, '?.')) name = skipSpace(source, name + 1);
  const isMember = source.find(DOT, receiver.end, name) < name;
  return isMember && source.find(LINE_FEED, receiver.start, name) < name ? name : -1;
}
