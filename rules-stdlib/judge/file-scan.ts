import { BACKSLASH, isQuote, LINE_FEED } from '../bytes/characters';
import { MessageReader, MessageWriter } from '../bytes/message';
import { allocate, Slice } from '../bytes/slice';
import { Query, readFacts, writeSubject } from '../change/facts';
import { ChangedFile } from '../change/index';
import { Reexport } from '../change/reexport';
import { Side } from '../change/side';
import { kindOf } from '../kinds/index';
import { Header, RuleFlag, RuleKind, RuleRow } from '../layout';
import { exceed } from '../limits';
import { FileMatches, Occurrence } from '../match/index';
import { importRulesFor } from '../match/module';
import { Rule } from '../match/rule';
import { Limit, MAX_MATCHES, ReadingCode, TopicCode } from '../message-layout';
import { findAtoms, findAtomsLike, findFoldedAtoms, Hits } from '../search/index';
import { addTriggered } from '../search/triggers';
import { count, header, item } from '../tables';

const NO_RULES: i32[] = [];
const TOPICS_OF_CODE = [TopicCode.Shape, TopicCode.Query, TopicCode.Ancestor, TopicCode.Descendant];

/** Which rules a scan is for. */
export enum Wanted {
  Ignores = 1 << 0,
  CallRules = 1 << 1,
  Others = 1 << 2,
  All = Ignores | CallRules | Others,
}

/** The way of one file from its bytes to its matches, with a pause for the host to parse it if a rule needs that. */
export class FileScan {
  readonly matches: FileMatches[] = [];
  private readonly waiting: FileMatches[] = [];

  /** Rules with any of the `inactive` flags are passed over. */
  constructor(
    readonly file: ChangedFile,
    inactive: RuleFlag,
    readonly wanted: Wanted = Wanted.All,
  ) {
    const triggered = new Set<i32>();
    search(file.before, null, triggered);
    search(file.after, file.before, triggered);
    const byImports = file.importTargets === null ? NO_RULES : importRulesFor(file.importTargets as Slice);
    for (let at = 0; at < byImports.length; at++) triggered.add(byImports[at]);
    const rules = triggered.values();
    for (let at = 0; at < rules.length; at++) {
      const rule = new Rule(rules[at]);
      const sort =
        rule.kind === RuleKind.Ignore ? Wanted.Ignores : rule.followsReexports ? Wanted.CallRules : Wanted.Others;
      if ((wanted & sort) !== 0 && !rule.has(inactive)) this.query(new FileMatches(rule, file));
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

  private query(matches: FileMatches): void {
    matches.beforeQueries = ask(matches, this.file.before);
    matches.afterQueries = ask(matches, this.file.after);
    if (asksAnything(matches.beforeQueries) || asksAnything(matches.afterQueries)) this.waiting.push(matches);
    else this.collect(matches);
  }

  private collect(matches: FileMatches): void {
    matches.before = occurrencesOn(matches, this.file.before, matches.beforeQueries);
    matches.after = occurrencesOn(matches, this.file.after, matches.afterQueries);
    markOrphans(matches.before, matches.afterQueries === null ? null : this.file.after);
    markOrphans(matches.after, matches.beforeQueries === null ? null : this.file.before);
    kindOf(matches.rule).reconcile(matches);
    if (matches.before.length + matches.after.length > 0 || kindOf(matches.rule).isOpen(matches))
      this.matches.push(matches);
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

function search(side: Side, earlier: Side | null, triggered: Set<i32>): void {
  if (side.isCommand) trigger(Header.CommandIndex, withoutQuotes(side.text), triggered);
  const onMessages = side.isMessage ? header(Header.MessageRules) : 0;
  for (let at = 0; at < count(onMessages); at++) triggered.add(item(onMessages, at));
  if (!side.exists) return;
  trigger(Header.PathIndex, side.path, triggered);
  if (side.isSearched) searchContent(side, earlier, triggered);
  if (side.reexports !== null) triggerByReexports(side.reexports as Reexport[], triggered);
}

function triggerByReexports(reexports: Reexport[], triggered: Set<i32>): void {
  const byNames = new Set<i32>();
  for (let index = 0; index < reexports.length; index++) {
    const spellings = reexports[index].spellings;
    for (let at = 0; at < spellings.length; at++) trigger(Header.ContentIndex, spellings[at], byNames);
  }
  const rules = byNames.values();
  for (let at = 0; at < rules.length; at++) if (new Rule(rules[at]).followsReexports) triggered.add(rules[at]);
}

function searchContent(side: Side, earlier: Side | null, triggered: Set<i32>): void {
  const index = header(Header.ContentIndex);
  if (index === 0) return;
  if (side.hasCaselessNames) side.hits = findFoldedAtoms(index, side.text);
  else if (earlier === null || earlier.hits === null || earlier.hasCaselessNames)
    side.hits = findAtoms(index, side.text);
  else side.hits = findAtomsLike(index, side.text, earlier.text, earlier.hits as Hits);
  addTriggered(index, side.hits as Hits, triggered);
}

function trigger(which: Header, text: Slice, triggered: Set<i32>): void {
  const index = header(which);
  if (index !== 0) addTriggered(index, findAtoms(index, text), triggered);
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

function ask(matches: FileMatches, side: Side): Query[] | null {
  const kind = kindOf(matches.rule);
  if (!side.isSearched || !kind.covers(matches.rule, side)) return null;
  const queries = kind.ask(matches, side);
  for (let at = 0; at < queries.length; at++) side.placesAsked += queries[at].spans.length;
  if (side.placesAsked > MAX_MATCHES) exceed(Limit.TooManyMatches, side.path);
  return queries;
}

function isAsked(query: Query): bool {
  return query.spans.length > 0;
}

function asksAnything(queries: Query[] | null): bool {
  return queries !== null && queries.some((query) => isAsked(query));
}

function occurrencesOn(matches: FileMatches, side: Side, queries: Query[] | null): Occurrence[] {
  if (queries === null || queries.length === 0) return [];
  for (let at = 0; at < queries.length; at++) {
    if (isAsked(queries[at])) checkAnswerable(matches.rule, side, queries[at].topic);
    queries[at].sites = matches.rule.select(side, queries[at]);
  }
  return kindOf(matches.rule).collect(matches, side, queries);
}

/** Read as text, a file has no owners and no shapes, and a rule about them would pass it unseen. */
function checkAnswerable(rule: Rule, side: Side, topic: TopicCode): void {
  if (side.reading === ReadingCode.Overrun) exceed(Limit.TooManySteps, side.path);
  const needsTree = rule.field(RuleRow.Within) !== 0 || TOPICS_OF_CODE.includes(topic);
  if (needsTree && side.reading === ReadingCode.Oversize) exceed(Limit.TooLargeToParse, side.path);
  if (side.reading === ReadingCode.Oversize && rule.kind !== RuleKind.Ignore) side.lacksTree = true;
}

/** A side that is out of the rule's scope has no owners, as far as that rule goes. */
function markOrphans(occurrences: Occurrence[], other: Side | null): void {
  for (let at = 0; at < occurrences.length; at++) {
    occurrences[at].isOrphan = other === null || !other.hasOwner(occurrences[at].site.owner.hash);
  }
}
