// A flow rule, and how its names are matched.
//
// Every segment of every name is a bit. A value carries the bits of the segments that could have ended the way to
// it, and taking a member shifts them on by one. So a name is followed through aliases, arguments and re-exports at
// no further cost, and the bits of two paths join as everything else does.

import { join as pair } from '../bytes/hash';
import { Slice, Span } from '../bytes/slice';
import { CALL_SEGMENT, ContractRow, LANE_SEGMENTS, PlaceFlag, PlaceRow, Timing } from '../flow-layout';
import { RuleKind, RuleRow } from '../layout';
import { Rule } from '../match/rule';
import { matchesWhole } from '../search/program';
import { count, field, item, text } from '../tables';
import { Module, Procedure } from './program';
import { intern, Key, propertyOf, segmentsOf, textOf } from './symbols';

export function noNames(): v128 {
  return i64x2.splat(0);
}

export function overlap(left: v128, right: v128): bool {
  return v128.any_true(v128.and(left, right));
}

function bit(index: i32): v128 {
  const lane = (1 as i64) << (index % LANE_SEGMENTS);
  return index < LANE_SEGMENTS ? i64x2.replace_lane(noNames(), 0, lane) : i64x2.replace_lane(noNames(), 1, lane);
}

/** One guard, target, source, sink, cleaner or entry. */
export class Place {
  readonly last: v128;
  readonly position: i32;
  readonly keyword: i32;
  /** -1 for none. */
  readonly constant: i32;
  readonly fields: i32[][];
  readonly needles: i32[][];

  constructor(private readonly row: i32) {
    const hasName = (field(row, PlaceRow.Flags) & (PlaceFlag.Return | PlaceFlag.Anything)) === 0;
    this.last = hasName ? bit(field(row, PlaceRow.Last)) : noNames();
    this.position = field(row, PlaceRow.Position);
    this.keyword = intern(text(field(row, PlaceRow.Keyword)));
    this.constant = field(row, PlaceRow.Constant) === 0 ? -1 : intern(text(field(row, PlaceRow.Constant)));
    this.fields = readAlternatives(field(row, PlaceRow.Fields));
    this.needles = readAlternatives(field(row, PlaceRow.Needles));
  }

  is(flag: PlaceFlag): bool {
    return (field(this.row, PlaceRow.Flags) & flag) !== 0;
  }

  get first(): v128 {
    return v128.any_true(this.last) ? bit(field(this.row, PlaceRow.First)) : noNames();
  }

  isAmong(segments: v128): bool {
    const last = v128.any_true(this.last) ? field(this.row, PlaceRow.Last) : -1;
    for (let index = field(this.row, PlaceRow.First); index <= last; index++)
      if (!overlap(segments, bit(index))) return false;
    return true;
  }

  get afterLast(): v128 {
    return bit(field(this.row, PlaceRow.Last) + 1);
  }

  get isQualified(): bool {
    return field(this.row, PlaceRow.First) < field(this.row, PlaceRow.Last);
  }

  get constantName(): i32 {
    return field(this.row, PlaceRow.ConstantName);
  }

  isConstantName(names: v128): bool {
    return this.constantName >= 0 && overlap(names, bit(this.constantName));
  }

  get text(): Slice {
    return text(field(this.row, PlaceRow.Text));
  }

  /** Where a text spells the name, as far as can be told without reading it. */
  spellingIn(source: Slice): Span | null {
    for (let index = 0; index < this.needles.length; index++) {
      const needles = this.needles[index];
      let holdsAll = needles.length > 0;
      for (let at = 0; holdsAll && at < needles.length; at++) holdsAll = holds(source, textOf(needles[at]));
      const start = holdsAll ? offsetOf(source, textOf(needles[0])) : -1;
      if (start >= 0) return new Span(start, start + textOf(needles[0]).length);
    }
    return null;
  }

  matches(names: v128): bool {
    return overlap(names, this.last) && !this.is(PlaceFlag.Annotation);
  }
}

export class Contract {
  /** The guards, or the sources. */
  readonly causes: Place[];
  /** The targets, or the sinks. */
  readonly effects: Place[];
  readonly cleaners: Place[];
  readonly entries: Place[];
  /** Any violation needs one of these texts in some file: a forbidden flow its source's, the others their target's. */
  readonly anchors: i32[];
  /** The same for the causes and the effects together. */
  readonly spellings: i32[];
  readonly wantsGuard: bool;
  readonly forbidsFlow: bool;
  readonly requiresFlow: bool;
  readonly timing: Timing;
  readonly atLeast: i32;
  /** The last bits of all the names. Most values have none of them. */
  lasts: v128 = noNames();
  private firsts: v128 = noNames();
  /** The first bits of the names that may start at a member. */
  private looseFirsts: v128 = noNames();
  private calls: v128 = noNames();
  private readonly spelled: Map<i32, Bits> = new Map<i32, Bits>();
  private readonly matched: Map<i32, Bits> = new Map<i32, Bits>();

  constructor(
    readonly rule: Rule,
    /** By a program and a path. All rules share it, since most have the same tests to leave out. */
    private readonly globMatches: Map<u64, bool>,
    /** It names nothing, and takes from the rule only which files it sees. See `survey.ts`. */
    readonly isSurvey: bool = false,
  ) {
    const causes = readPlaces(isSurvey ? 0 : field(rule.pattern, ContractRow.Causes));
    const effects = readPlaces(isSurvey ? 0 : field(rule.pattern, ContractRow.Effects));
    this.wantsGuard = !isSurvey && rule.kind === RuleKind.RequireGuard;
    this.forbidsFlow = !isSurvey && rule.kind === RuleKind.ForbidFlow;
    this.requiresFlow = !isSurvey && rule.kind === RuleKind.RequireFlow;
    this.causes = causes;
    this.effects = effects;
    this.anchors = needlesOf(rule.kind === RuleKind.ForbidFlow ? causes : effects);
    this.spellings = needlesOf(causes.concat(effects));
    this.cleaners = readPlaces(isSurvey ? 0 : field(rule.pattern, ContractRow.Cleaners));
    this.entries = readPlaces(isSurvey ? 0 : field(rule.pattern, ContractRow.Entries));
    this.timing = isSurvey ? Timing.None : field(rule.pattern, ContractRow.Timing);
    this.atLeast = isSurvey ? 1 : field(rule.pattern, ContractRow.AtLeast);
    const places = this.causes.concat(this.effects).concat(this.cleaners).concat(this.entries);
    for (let index = 0; index < places.length; index++) {
      this.lasts = v128.or(this.lasts, places[index].last);
      this.firsts = v128.or(this.firsts, places[index].first);
      // Such a name comes right after its place's own.
      const constant = places[index].constantName < 0 ? noNames() : places[index].afterLast;
      this.firsts = v128.or(this.firsts, constant);
      this.looseFirsts = v128.or(this.looseFirsts, constant);
      if (!places[index].is(PlaceFlag.Whole)) this.looseFirsts = v128.or(this.looseFirsts, places[index].first);
    }
    const segments = field(rule.pattern, ContractRow.Segments);
    for (let index = 0; index < count(segments); index++) {
      if (item(segments, index) === CALL_SEGMENT) this.calls = v128.or(this.calls, bit(index));
    }
  }

  /** So that it reaches whatever the other rule can. */
  cover(other: Contract): void {
    addNew(this.anchors, other.anchors);
    addNew(this.spellings, other.spellings);
  }

  /** The names of a variable, a type or a module that is called so. */
  root(symbol: i32): v128 {
    return v128.and(this.firsts, this.segmentsMatching(symbol));
  }

  member(names: v128, key: i32): v128 {
    return v128.and(v128.or(this.next(names), this.looseFirsts), this.segmentsMatching(key));
  }

  result(callee: v128): v128 {
    return v128.and(this.next(callee), this.calls);
  }

  path(segments: i32[]): v128 {
    let names = segments.length > 0 ? this.root(segments[0]) : noNames();
    for (let index = 1; index < segments.length; index++) names = this.member(names, segments[index]);
    return names;
  }

  /** By its own name, as in `UserService.update`. */
  procedure(procedure: Procedure): v128 {
    if (procedure.name === Key.None) return noNames();
    if (procedure.qualifier === Key.None) return this.root(procedure.name);
    return this.member(this.root(procedure.qualifier), procedure.name);
  }

  annotations(annotations: i32[][]): v128 {
    let names = noNames();
    for (let index = 0; index < annotations.length; index++) names = v128.or(names, this.path(annotations[index]));
    return names;
  }

  /** Whether a word can be a segment of a name, other than a bare `*`. */
  maySpell(word: i32): bool {
    return v128.any_true(v128.andnot(this.segmentsSpelledBy(word), this.segmentsMatching(Key.Any)));
  }

  segmentsIn(words: i32[]): v128 {
    let bits = v128.or(this.calls, this.segmentsMatching(Key.Any));
    for (let index = 0; index < words.length; index++) bits = v128.or(bits, this.segmentsSpelledBy(words[index]));
    return bits;
  }

  /** Whether the segments make up a name that `anchors` come from. */
  isAnchorAmong(segments: v128): bool {
    return isAnyAmong(this.forbidsFlow ? this.causes : this.effects, segments);
  }

  isEffectAmong(segments: v128): bool {
    return isAnyAmong(this.effects, segments);
  }

  effectSpelledIn(source: Slice): Place | null {
    for (let index = 0; index < this.effects.length; index++) {
      if (this.effects[index].spellingIn(source) !== null) return this.effects[index];
    }
    return null;
  }

  isNamedEntry(procedure: Procedure): bool {
    for (let index = 0; index < this.entries.length; index++) {
      const place = this.entries[index];
      const isAnnotation = place.is(PlaceFlag.Annotation);
      if (overlap(place.last, isAnnotation ? this.annotations(procedure.annotations) : this.procedure(procedure))) {
        return true;
      }
    }
    return false;
  }

  /** Tests are no part of the project: they call nothing, and implement nothing. */
  sees(path: i32): bool {
    return !this.holdsPath(this.unseen, path);
  }

  /** Whether a step in the file drops a trace. */
  excepts(module: Module): bool {
    return !this.sees(module.path) || this.holdsPath(this.rule.field(RuleRow.Except), module.path);
  }

  /** Whether a step in the file keeps a trace, as far as `in` goes. */
  includes(path: Slice): bool {
    return this.rule.field(RuleRow.In) === 0 || matchesWhole(this.rule.field(RuleRow.In), path);
  }

  includesModule(module: Module): bool {
    return this.rule.field(RuleRow.In) === 0 || this.holdsPath(this.rule.field(RuleRow.In), module.path);
  }

  get knowsRouters(): bool {
    return this.timing === Timing.Before || this.isSurvey;
  }

  get isScoped(): bool {
    return this.rule.field(RuleRow.In) !== 0 || this.rule.field(RuleRow.Within) !== 0;
  }

  /** A program for the files that are no part of the project, as far as this rule goes. */
  get unseen(): i32 {
    return field(this.rule.pattern, ContractRow.Unseen);
  }

  selects(procedure: Procedure): bool {
    const within = this.rule.field(RuleRow.Within);
    if (within === 0) return true;
    let named: Procedure | null = procedure;
    while (named !== null && named.name === Key.None) named = named.parent;
    if (procedure.owner === Key.None) return false;
    return (
      matchesWhole(within, textOf(procedure.owner)) || (named !== null && matchesWhole(within, textOf(named.name)))
    );
  }

  private holdsPath(globs: i32, path: i32): bool {
    const key = pair(globs, path);
    if (!this.globMatches.has(key)) this.globMatches.set(key, accepts(globs, path));
    return this.globMatches.get(key);
  }

  /** By itself, as a member's getter or setter, or within a specifier. */
  private segmentsSpelledBy(word: i32): v128 {
    if (!this.spelled.has(word)) {
      const spellings = segmentsOf(word).concat([word, propertyOf(word, 'get'), propertyOf(word, 'set')]);
      let bits = noNames();
      for (let index = 0; index < spellings.length; index++)
        bits = v128.or(bits, this.segmentsMatching(spellings[index]));
      this.spelled.set(word, new Bits(bits));
    }
    return this.spelled.get(word).bits;
  }

  private next(names: v128): v128 {
    return v128.andnot(i64x2.shl(names, 1), this.firsts);
  }

  /** An index, and a key that is not known, have no text, so that only `*` matches them. */
  private segmentsMatching(key: i32): v128 {
    if (this.isSurvey) return noNames();
    const symbol = key < 0 ? Key.Any : key;
    if (!this.matched.has(symbol)) {
      const segments = field(this.rule.pattern, ContractRow.Segments);
      let bits = noNames();
      for (let index = 0; symbol !== Key.None && index < count(segments); index++) {
        if (accepts(item(segments, index), symbol)) bits = v128.or(bits, bit(index));
      }
      this.matched.set(symbol, new Bits(bits));
    }
    return this.matched.get(symbol).bits;
  }
}

function isAnyAmong(places: Place[], segments: v128): bool {
  for (let index = 0; index < places.length; index++) if (places[index].isAmong(segments)) return true;
  return false;
}

function addNew(all: i32[], more: i32[]): void {
  for (let index = 0; index < more.length; index++) if (!all.includes(more[index])) all.push(more[index]);
}

class Bits {
  constructor(readonly bits: v128) {}
}

export function holds(source: Slice, needle: Slice): bool {
  return needle.length === 0 || offsetOf(source, needle) >= 0;
}

function offsetOf(source: Slice, needle: Slice): i32 {
  for (let start = source.find(needle.at(0), 0, source.length); start < source.length; ) {
    if (source.holdsAt(start, needle)) return start;
    start = source.find(needle.at(0), start + 1, source.length);
  }
  return -1;
}

function accepts(program: i32, symbol: i32): bool {
  return program > 0 && matchesWhole(program, textOf(symbol));
}

function readPlaces(list: i32): Place[] {
  const places: Place[] = [];
  for (let index = 0; index < count(list); index++) places.push(new Place(item(list, index)));
  return places;
}

function readAlternatives(list: i32): i32[][] {
  const alternatives: i32[][] = [];
  for (let index = 0; index < count(list); index++) {
    const strings = item(list, index);
    const symbols: i32[] = [];
    for (let at = 0; at < count(strings); at++) symbols.push(intern(text(item(strings, at))));
    alternatives.push(symbols);
  }
  return alternatives;
}

function needlesOf(places: Place[]): i32[] {
  const all: i32[] = [];
  for (let index = 0; index < places.length; index++) {
    const needles = places[index].needles;
    for (let at = 0; !places[index].is(PlaceFlag.Anything) && at < needles.length; at++)
      all.push(needles[at].length > 0 ? needles[at][0] : Key.None);
  }
  return all;
}
