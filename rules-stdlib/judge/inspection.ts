import { BACKSLASH, isQuote, LINE_FEED } from '../bytes/characters';
import { MessageReader, MessageWriter } from '../bytes/message';
import { allocate, Slice } from '../bytes/slice';
import { Query, readFacts, writeSubject } from '../change/facts';
import { ChangedFile } from '../change/file';
import { Side } from '../change/side';
import { kindOf } from '../kinds/catalogue';
import { Header, MAX_MATCHES, ReadingCode, Refusal, RuleFlag, RuleRow, TopicCode } from '../layout';
import { refuse } from '../refusal';
import { Rule } from '../rule';
import { findAtoms, Hits } from '../search/automaton';
import { addTriggered } from '../search/triggers';
import { header } from '../tables';
import { Occurrence, Tally } from './occurrence';

/** The way of one file from its bytes to its tallies, with a pause for the host to parse it if a rule needs that. */
export class Inspection {
  readonly tallies: Tally[] = [];
  private readonly waiting: Tally[] = [];

  /** Rules with any of the `skipped` flags are passed over. */
  constructor(
    readonly file: ChangedFile,
    skipped: RuleFlag,
  ) {
    const triggered = new Set<i32>();
    search(file.before, triggered);
    search(file.after, triggered);
    const rules = triggered.values();
    for (let at = 0; at < rules.length; at++) {
      const rule = new Rule(rules[at]);
      if (!rule.has(skipped)) this.consult(new Tally(rule, file));
    }
    file.before.hits = null;
    file.after.hits = null;
  }

  /** Even for ignores alone: one that left this file unseen would seem to be added where it arrives. */
  get needsFacts(): bool {
    return this.waiting.length > 0;
  }

  writeQuestion(message: MessageWriter): void {
    const sides = this.searchedSides();
    message.word(sides.length);
    for (let at = 0; at < sides.length; at++) writeSubject(message, sides[at], this.queriesAbout(sides[at]));
  }

  readAnswer(message: MessageReader): void {
    const sides = this.searchedSides();
    for (let at = 0; at < sides.length; at++) readFacts(message, sides[at], this.queriesAbout(sides[at]));
    for (let at = 0; at < this.waiting.length; at++) this.collect(this.waiting[at]);
  }

  private consult(tally: Tally): void {
    tally.beforeQueries = ask(tally, this.file.before);
    tally.afterQueries = ask(tally, this.file.after);
    if (asksAnything(tally.beforeQueries) || asksAnything(tally.afterQueries)) this.waiting.push(tally);
    else this.collect(tally);
  }

  private collect(tally: Tally): void {
    tally.before = occurrencesOn(tally, this.file.before, tally.beforeQueries);
    tally.after = occurrencesOn(tally, this.file.after, tally.afterQueries);
    markAdrift(tally.before, tally.afterQueries === null ? null : this.file.after);
    markAdrift(tally.after, tally.beforeQueries === null ? null : this.file.before);
    if (tally.before.length + tally.after.length > 0 || kindOf(tally.rule).isOpen(tally)) this.tallies.push(tally);
  }

  private searchedSides(): Side[] {
    return [this.file.before, this.file.after].filter((side) => side.isSearched);
  }

  private queriesAbout(side: Side): Query[] {
    const asked: Query[] = [];
    for (let at = 0; at < this.waiting.length; at++) {
      const queries = side.isAfter ? this.waiting[at].afterQueries : this.waiting[at].beforeQueries;
      for (let next = 0; queries !== null && next < queries.length; next++) {
        if (isAsked(queries[next])) asked.push(queries[next]);
      }
    }
    return asked;
  }
}

function search(side: Side, triggered: Set<i32>): void {
  if (side.isCommand) wake(Header.CommandIndex, withoutQuotes(side.text), triggered);
  if (!side.exists) return;
  wake(Header.PathIndex, side.path, triggered);
  if (side.isSearched) side.hits = wake(Header.ContentIndex, side.text, triggered);
}

function wake(which: Header, text: Slice, triggered: Set<i32>): Hits | null {
  const index = header(which);
  if (index === 0) return null;
  const hits = findAtoms(index, text);
  addTriggered(index, hits, triggered);
  return hits;
}

/** A shell reads `g"i"t` and `\git` as `git`. */
function withoutQuotes(line: Slice): Slice {
  const bare = allocate(line.length);
  let length = 0;
  for (let offset = 0; offset < line.length; offset++) {
    const byte = line.at(offset);
    if (byte === BACKSLASH && line.at(offset + 1) === LINE_FEED) offset++;
    else if (byte !== BACKSLASH && !isQuote(byte)) store<u8>(bare.start + length++, byte);
  }
  return bare.cut(0, length);
}

function ask(tally: Tally, side: Side): Query[] | null {
  const kind = kindOf(tally.rule);
  if (!side.isSearched || !kind.covers(tally.rule, side)) return null;
  const queries = kind.ask(tally, side);
  for (let at = 0; at < queries.length; at++) side.placesAsked += queries[at].spans.length;
  if (side.placesAsked > MAX_MATCHES) refuse(Refusal.TooManyMatches, side.path);
  return queries;
}

function isAsked(query: Query): bool {
  return query.spans.length > 0;
}

function asksAnything(queries: Query[] | null): bool {
  return queries !== null && queries.some((query) => isAsked(query));
}

function occurrencesOn(tally: Tally, side: Side, queries: Query[] | null): Occurrence[] {
  if (queries === null || queries.length === 0) return [];
  for (let at = 0; at < queries.length; at++) {
    if (isAsked(queries[at])) assertAnswerable(tally.rule, side, queries[at].topic);
    queries[at].sites = tally.rule.select(side, queries[at].sites);
  }
  return kindOf(tally.rule).collect(tally, side, queries);
}

/** Read as text, a file has no owners and no shapes, and a rule about them would pass it unseen. */
function assertAnswerable(rule: Rule, side: Side, topic: TopicCode): void {
  if (side.reading === ReadingCode.Overrun) refuse(Refusal.TooManySteps, side.path);
  const needsTree = rule.field(RuleRow.Within) !== 0 || topic === TopicCode.Shape || topic === TopicCode.Query;
  if (needsTree && side.reading === ReadingCode.Oversize) refuse(Refusal.TooLargeToParse, side.path);
}

/** A side that is out of the rule's scope has no owners, as far as that rule goes. */
function markAdrift(occurrences: Occurrence[], other: Side | null): void {
  for (let at = 0; at < occurrences.length; at++) {
    occurrences[at].isAdrift = other === null || !other.hasOwner(occurrences[at].site.owner.hash);
  }
}
