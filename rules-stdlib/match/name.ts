// Names, as the rules that look at one file match them. Each function takes a list of `NameRow`s, of which any counts.

import { isNameByte, isWordByte, LINE_FEED } from '../bytes/characters';
import { hashOf, mix } from '../bytes/hash';
import { compareSlices, EMPTY, Slice, Span } from '../bytes/slice';
import { Query, Site } from '../change/facts';
import { Reexport } from '../change/reexport';
import { Side } from '../change/side';
import { Header, NameFlag, NameRow, SEGMENT_BREAK } from '../layout';
import { CallDetail, Presence, TopicCode } from '../message-layout';
import { findAtoms } from '../search/index';
import { matchesWhole } from '../search/program';
import { count, field, header, item, text } from '../tables';
import { findText } from './text';

export function callsOf(names: i32, side: Side, wanted: CallDetail = 0): Query {
  let details = wanted;
  for (let index = 0; index < count(names); index++) {
    if (has(item(names, index), NameFlag.Annotation)) details |= CallDetail.Annotations;
    if (has(item(names, index), NameFlag.HasReceiver)) details |= CallDetail.Types;
  }
  return new Query(TopicCode.Call, findName(names, side, side.hasCaselessNames), EMPTY, details);
}

/** As `callsOf`, with the calls that have one of the names in another file. The answer needs `addReexportedNames`. */
export function callsOrReexportsOf(names: i32, side: Side, wanted: CallDetail = 0): Query {
  const calls = callsOf(names, side, wanted);
  const reexports = reexportsNamed(names, side);
  if (reexports.length === 0) return calls;
  const text = side.text;
  for (let index = 0; index < reexports.length; index++) {
    const word = reexports[index].word;
    for (
      let at = text.find(word.at(0), 0, text.length);
      at < text.length;
      at = text.find(word.at(0), at + 1, text.length)
    ) {
      const isWhole = !isNameByte(text.at(at - 1)) && !isNameByte(text.at(at + word.length));
      if (isWhole && text.holdsAt(at, word)) calls.spans.push(new Span(at, at + word.length));
    }
  }
  return new Query(TopicCode.Call, sortedOnce(calls.spans), EMPTY, calls.depth);
}

export function reexportsNamed(names: i32, side: Side): Reexport[] {
  const named: Reexport[] = [];
  const reexports = side.reexports;
  for (let index = 0; reexports !== null && index < reexports.length; index++) {
    if (whichName(reexports[index].spellings, names, false) !== 0) named.push(reexports[index]);
  }
  return named;
}

export function addReexportedNames(calls: Site[], names: i32, side: Side): void {
  const reexports = reexportsNamed(names, side);
  for (let index = 0; index < reexports.length; index++) {
    for (let at = 0; at < calls.length; at++) {
      const call = calls[at];
      if (haveOneInCommon(call.names, reexports[index].imported))
        call.reexportedNames = call.reexportedNames.concat(reexports[index].spellings);
    }
  }
}

function haveOneInCommon(left: Slice[], right: Slice[]): bool {
  for (let index = 0; index < left.length; index++) {
    for (let at = 0; at < right.length; at++) if (compareSlices(left[index], right[at]) === 0) return true;
  }
  return false;
}

/** Where a last segment may stand: in a use of the name, or in the import that a use comes from. */
export function findName(names: i32, side: Side, fold: bool = false): Span[] {
  if (count(names) === 1) return findLastSegment(item(names, 0), side, fold);
  let spans: Span[] = [];
  for (let index = 0; index < count(names); index++)
    spans = spans.concat(findLastSegment(item(names, index), side, fold));
  return sortedOnce(spans);
}

function sortedOnce(spans: Span[]): Span[] {
  spans.sort((left, right) => (left.start !== right.start ? left.start - right.start : left.end - right.end));
  return spans.filter((span, at, all) => at === 0 || span.start !== all[at - 1].start || span.end !== all[at - 1].end);
}

function findLastSegment(row: i32, side: Side, fold: bool): Span[] {
  const last = field(row, NameRow.LastSegment);
  if (!has(row, NameFlag.WildcardInLast)) return findText(last, side, fold);
  const words: Span[] = [];
  const hits = side.hitsOf(last);
  const places = last < 0 ? side.text.length : hits.length;
  for (let index = 0, free = 0; index < places; index++) {
    let start = last < 0 ? index : hits[index];
    if (start < free || (last < 0 && !isNameByte(side.text.at(start)))) continue;
    for (free = start; isNameByte(side.text.at(free)); ) free++;
    while (isNameByte(side.text.at(start - 1))) start--;
    if (free > start) words.push(new Span(start, free));
  }
  return words;
}

/** A call in a chain that runs over several lines is reported at its own name, and not where the chain starts. */
export function focusOfCall(call: Site, side: Side): i32 {
  const span = call.span;
  if (side.text.find(LINE_FEED, span.start, span.end) === span.end) return span.start;
  const lineStart = side.lines.trimmedStart(side.lines.lineAt(span.end - 1));
  let start = span.end;
  while (start > lineStart && (isWordByte(side.text.at(start - 1)) || side.text.at(start - 1) >= 0x80)) start--;
  return start < span.end ? start : lineStart;
}

export function hasName(site: Site, names: i32, fold: bool = false): bool {
  if (whichName(site.reexportedNames, names, fold) !== 0) return true;
  return whichName(site.names, names, fold) !== 0 || whichName(site.namesByType, names, fold) !== 0;
}

/** 0 for none. Otherwise it is equal for two callees that have the same name of the list and the same last segment. */
export function whichName(spellings: Slice[], names: i32, fold: bool): u64 {
  for (let index = 0; index < count(names); index++) {
    for (let at = 0; at < spellings.length; at++) {
      if (matches(item(names, index), spellings[at], fold)) return mix(hashOf(lastSegment(spellings[at])), index) | 1;
    }
  }
  return 0;
}

/** As `whichName`, for one row. */
export function whichSpelling(spellings: Slice[], row: i32): u64 {
  for (let at = 0; at < spellings.length; at++) {
    if (matches(row, spellings[at], false)) return hashOf(lastSegment(spellings[at])) | 1;
  }
  return 0;
}

/** Whether the row has a receiver, and a last segment that may be this word. */
export function isMemberNamed(row: i32, word: Slice): bool {
  if (field(row, NameRow.Receiver) === 0) return false;
  const side = new Side(true, Presence.Text, EMPTY, word);
  side.hits = header(Header.ContentIndex) === 0 ? null : findAtoms(header(Header.ContentIndex), word);
  return findLastSegment(row, side, false).length > 0;
}

/** Whether the spelling ends with the name's segments or, for a whole name, has no others. */
function matches(row: i32, spelling: Slice, fold: bool): bool {
  if (!has(row, NameFlag.Plain)) return matchesWhole(field(row, NameRow.Segments), spelling, fold);
  const name = text(field(row, NameRow.Segments));
  const start = spelling.length - name.length;
  if (!spelling.holdsAt(start, name, fold)) return false;
  return start === 0 || (!has(row, NameFlag.Whole) && spelling.at(start - 1) === SEGMENT_BREAK);
}

function lastSegment(spelling: Slice): Slice {
  let start = spelling.length;
  while (start > 0 && spelling.at(start - 1) !== SEGMENT_BREAK) start--;
  return spelling.cut(start, spelling.length);
}

function has(row: i32, flag: NameFlag): bool {
  return (field(row, NameRow.Flags) & flag) !== 0;
}
