// `reqbank-ignore: scope:REQ-001` reports nothing. It is a kind so that ignores pair as occurrences do, which is
// what tells one that a change added from one that it only moved.

import {
  COLON,
  characterLength,
  HYPHEN,
  isWordByte,
  LINE_FEED,
  narrowAt,
  SPACE,
  spaceLength,
} from '../bytes/characters';
import { hashOfId, mix } from '../bytes/hash';
import { Slice, Span } from '../bytes/slice';
import { Query } from '../change/facts';
import { Side } from '../change/side';
import { FileMatches, Occurrence } from '../match/index';
import { pairBy } from '../match/pairing';
import { pairEqualStatementsOrSimilarOwners } from '../match/similarity';
import { findText } from '../match/text';
import { SiteFlag, TopicCode } from '../message-layout';
import { count, item } from '../tables';
import { Kind, leaveUnreported } from './kind';

/** `,`, `;` and the Chinese `、`. */
const SEPARATORS = [0x2c, 0x3b, 0x3001];
const MAX_SCOPE_LENGTH = 255;

export const IGNORE: Kind = {
  ask,
  collect,
  isOpen,
  pairMoved,
  report: leaveUnreported,
};

function ask(matches: FileMatches, side: Side): Query[] {
  const spellings = matches.rule.pattern;
  const directives: Span[] = [];
  for (let index = 0; index < count(spellings); index++) {
    const words = findText(item(spellings, index), side);
    for (let at = 0; at < words.length; at++) {
      const colon = skipBlanks(side.text, words[at].end);
      if (narrowAt(side.text, colon) === COLON) directives.push(new Span(words[at].start, next(side.text, colon)));
    }
  }
  return [
    new Query(
      TopicCode.Directive,
      directives.sort((left, right) => left.start - right.start),
    ),
  ];
}

/** One comment may name several clauses. The clause is the group. */
function collect(matches: FileMatches, side: Side, answered: Query[]): Occurrence[] {
  const sites = answered[0].sites;
  const occurrences: Occurrence[] = [];
  const text = side.text;
  for (let index = 0; index < sites.length; index++) {
    const site = sites[index];
    let id = site.is(SiteFlag.InComment) ? idAfter(text, site.span.end) : null;
    while (id !== null) {
      occurrences.push(new Occurrence(matches.file, side, site, hashOfId(text.cut(id.start, id.end))));
      const mark = skipBlanks(text, id.end);
      id = idAfter(text, SEPARATORS.includes(narrowAt(text, mark)) ? next(text, mark) : mark);
    }
  }
  return occurrences;
}

function idAfter(text: Slice, from: i32): Span | null {
  const start = skipBlanks(text, from);
  // A scope is the name of a folder, so it may hold a space.
  let end = start;
  while (text.at(end) >= SPACE && narrowAt(text, end) !== COLON && end - start < MAX_SCOPE_LENGTH)
    end = next(text, end);
  if (narrowAt(text, end) !== COLON) return null;
  let last = 0;
  for (end = skipBlanks(text, next(text, end)); isIdCharacter(text, end); end = next(text, end))
    last = narrowAt(text, end);
  // A remark may follow the ids, and hold a colon too.
  return isDigit(last) ? new Span(start, end) : null;
}

function isIdCharacter(text: Slice, offset: i32): bool {
  const character = narrowAt(text, offset);
  return character === HYPHEN ? isDigit(narrowAt(text, next(text, offset))) : character < 0x80 && isWordByte(character);
}

function isDigit(character: i32): bool {
  return character >= 0x30 && character <= 0x39;
}

function next(text: Slice, offset: i32): i32 {
  return offset + characterLength(text, offset);
}

function skipBlanks(text: Slice, from: i32): i32 {
  let offset = from;
  while (text.at(offset) !== LINE_FEED && spaceLength(text, offset) > 0) offset = next(text, offset);
  return offset;
}

/** One that stays in its file is not added, however its function and its statement were rewritten. */
function pairMoved(gone: Occurrence[], fresh: Occurrence[]): void {
  pairEqualStatementsOrSimilarOwners(gone, fresh);
  pairBy(gone, fresh, byFile);
}

function byFile(ignore: Occurrence): u64 {
  return mix(changetype<usize>(ignore.file), ignore.group);
}

function isOpen(matches: FileMatches): bool {
  return matches.before.length + matches.after.length > 0;
}
