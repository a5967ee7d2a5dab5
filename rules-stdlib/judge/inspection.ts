import { MessageReader, MessageWriter } from '../bytes/message';
import { Query, readFacts, writeSubject } from '../change/facts';
import { ChangedFile } from '../change/file';
import { Side } from '../change/side';
import { kindOf } from '../kinds/catalogue';
import { Header, RuleKind } from '../layout';
import { Rule } from '../rule';
import { findAtoms } from '../search/automaton';
import { addTriggered } from '../search/triggers';
import { header } from '../tables';
import { Occurrence, Tally } from './occurrence';

/** One rule's interest in one file: what it asks about each side that is in its scope. */
class Inquiry {
  constructor(
    readonly rule: Rule,
    readonly before: Query | null,
    readonly after: Query | null,
  ) {}
}

/** The way of one file from its bytes to its tallies, with a pause for the host to parse it if a rule needs that. */
export class Inspection {
  readonly tallies: Tally[] = [];
  private readonly inquiries: Inquiry[] = [];

  constructor(readonly file: ChangedFile) {}

  /** Finds the rules that the file's paths could concern. */
  searchPaths(): void {
    const index = header(Header.PathIndex);
    if (index === 0) return;
    const triggered = new Set<i32>();
    if (this.file.before.exists) addTriggered(index, findAtoms(index, this.file.before.path), triggered);
    if (this.file.after.exists) addTriggered(index, findAtoms(index, this.file.after.path), triggered);
    const rules = triggered.values();
    for (let at = 0; at < rules.length; at++) this.tallies.push(new Tally(new Rule(rules[at]), this.file));
  }

  /** Finds the rules whose text is in the file, and where. */
  searchContents(): void {
    const triggered = new Set<i32>();
    search(this.file.before, triggered);
    search(this.file.after, triggered);
    const rules = triggered.values();
    for (let at = 0; at < rules.length; at++) {
      const rule = new Rule(rules[at]);
      const inquiry = new Inquiry(rule, ask(rule, this.file.before), ask(rule, this.file.after));
      if (hasSpans(inquiry.before) || hasSpans(inquiry.after)) this.inquiries.push(inquiry);
    }
    this.file.before.hits = null;
    this.file.after.hits = null;
  }

  /** Ignores are worth a parse only where there could be something to ignore. */
  get needsFacts(): bool {
    if (this.inquiries.length !== 1) return this.inquiries.length > 0;
    return this.inquiries[0].rule.kind !== RuleKind.Ignore || this.tallies.length > 0;
  }

  writeQuestion(message: MessageWriter): void {
    const sides = this.searchedSides();
    message.word(sides.length);
    for (let at = 0; at < sides.length; at++) writeSubject(message, sides[at], this.queriesAbout(sides[at]));
  }

  readAnswer(message: MessageReader): void {
    const sides = this.searchedSides();
    for (let at = 0; at < sides.length; at++) readFacts(message, sides[at], this.queriesAbout(sides[at]));

    for (let at = 0; at < this.inquiries.length; at++) {
      const inquiry = this.inquiries[at];
      const tally = new Tally(inquiry.rule, this.file);
      tally.before = collect(tally, this.file.before, inquiry.before);
      tally.after = collect(tally, this.file.after, inquiry.after);
      markAdrift(tally.before, inquiry.after === null ? null : this.file.after);
      markAdrift(tally.after, inquiry.before === null ? null : this.file.before);
      if (tally.before.length + tally.after.length > 0) this.tallies.push(tally);
    }
  }

  private searchedSides(): Side[] {
    return [this.file.before, this.file.after].filter((side) => side.isSearched);
  }

  private queriesAbout(side: Side): Query[] {
    const queries: Query[] = [];
    for (let at = 0; at < this.inquiries.length; at++) {
      const query = side.isAfter ? this.inquiries[at].after : this.inquiries[at].before;
      if (hasSpans(query)) queries.push(query as Query);
    }
    return queries;
  }
}

function search(side: Side, triggered: Set<i32>): void {
  if (!side.isSearched) return;
  const index = header(Header.ContentIndex);
  const hits = findAtoms(index, side.text);
  addTriggered(index, hits, triggered);
  side.hits = hits;
}

function ask(rule: Rule, side: Side): Query | null {
  return rule.coversContent(side) ? kindOf(rule).ask(rule, side) : null;
}

function hasSpans(query: Query | null): bool {
  return query !== null && query.spans.length > 0;
}

function collect(tally: Tally, side: Side, query: Query | null): Occurrence[] {
  return query === null ? [] : kindOf(tally.rule).collect(tally, side, query.sites);
}

/** A side that is out of the rule's scope has no owners, as far as that rule goes. */
function markAdrift(occurrences: Occurrence[], other: Side | null): void {
  for (let at = 0; at < occurrences.length; at++) {
    occurrences[at].isAdrift = other === null || !other.hasOwner(occurrences[at].site.owner.hash);
  }
}
