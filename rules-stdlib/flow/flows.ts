// `forbid-flow` and `require-flow`: a call of a sink, a source or a cleaner.

import { Doubt, FunctionFlag, NoteCode, OpFlag, PlaceFlag } from '../flow-layout';
import { Place } from './contract';
import { passCleaner } from './explain/ends';
import { Focus, focus } from './explain/focus';
import { callExternal } from './external';
import { isDeclared, markEntered, proceduresOf } from './guards';
import { Entity, EntityKind, Frame, May, Must, Step, Value } from './heap';
import { own, taintIn, through, typed } from './memory';
import { asResultOfSource, isWildcard, reportFlow, reportUnknown } from './places';
import { Call, nowhere, Run, unknownValue } from './run';
import { Hit } from './state';
import { isMember, Key } from './symbols';

/** Null where the rule does not name the callee. */
export function callSourceOrSink(call: Call): Value | null {
  const contract = call.run.contract;
  const callee = call.callee;
  for (let index = 0; index < contract.cleaners.length; index++) {
    if (contract.cleaners[index].matches(callee.sureNames)) return callCleaner(call, contract.cleaners[index]);
  }
  let isNamed = false;
  let isReported = false;
  for (let index = 0; index < contract.effects.length && !isReported; index++) {
    const place = contract.effects[index];
    if (!place.is(PlaceFlag.Call) || !place.matches(callee.names)) continue;
    isReported = contract.forbidsFlow ? reportFlow(call.at, place, taintAt(call, place)) : checkRequired(call, place);
    isNamed = true;
  }
  // A flow that starts inside a sink's own body needs no caller, so that body stays an entry.
  if (isNamed && contract.requiresFlow) markEntered(call);
  // A flow is reported where it first meets a sink, and not again where that call's result does.
  let result = isNamed ? resultOf(call).withTaint(null) : null;
  for (let index = 0; index < contract.causes.length; index++) {
    const place = contract.causes[index];
    if (!place.is(PlaceFlag.Call) || !place.matches(callee.names)) continue;
    result = asResultOfSource(call.at, result !== null ? result : resultOf(call).withTaint(null), place);
  }
  return result;
}

function resultOf(call: Call): Value {
  const procedures = proceduresOf(call.callee);
  return typed(call.run, callExternal(call), procedures.length > 0 ? procedures[0].returns : null);
}

// ── Cleaners ──

function callCleaner(call: Call, place: Place): Value {
  const run = call.run;
  const all = call.args.all;
  const receiver = call.args.receiver;
  const given: Value[] = all.length === 0 && receiver !== null ? [receiver as Value] : all;
  let entities: Entity[] = [];
  for (let index = 0; index < given.length; index++) entities = entities.concat(given[index].entities);
  run.events++;
  const result = resultOf(call).withTaint(null).withMust(Must.Clean);
  if (focus !== null && (focus as Focus).followsEnds) return passCleaner(call, place, given, result);
  if (place.is(PlaceFlag.IfTrue)) result.cleansIfTrue = entities;
  else if (place.is(PlaceFlag.IfFalse)) result.cleansIfFalse = entities;
  else if (call.at.has(OpFlag.Discarded)) markClean(run, entities);
  else if (call.at.has(OpFlag.Fallible)) result.cleansIfFalse = entities;
  return isDeclared(call.callee, FunctionFlag.Async) ? result.withMay(May.Promise) : result;
}

export function markClean(run: Run, entities: Entity[] | null): void {
  for (let index = 0; entities !== null && index < entities.length; index++) {
    run.state.set(entities[index].cell(Key.Clean), unknownValue());
  }
}

// ── Forbidden values ──

function argumentsAt(call: Call, place: Place): Value[] {
  const args = call.args;
  if (place.keyword === Key.None && place.position < 0) return args.all;
  const value =
    place.keyword !== Key.None
      ? args.named(place.keyword)
      : place.position === 0
        ? args.receiver
        : args.at(place.position - 1);
  const options = args.options;
  if (value === null && options !== null) return [options];
  return value === null ? ([] as Value[]) : [value];
}

function taintAt(call: Call, place: Place): Step | null {
  const values = argumentsAt(call, place);
  let taint: Step | null = null;
  for (let index = 0; taint === null && index < values.length; index++) {
    if (place.fields.length === 0) taint = taintIn(call.run, values[index]);
    for (let at = 0; taint === null && at < place.fields.length; at++)
      taint = taintBelow(call.run, values[index], place.fields[at], 0);
  }
  return taint;
}

function taintBelow(run: Run, value: Value, path: i32[], depth: i32): Step | null {
  if (depth === path.length) return taintIn(run, value);
  let taint = run.state.cleaned(value).taint;
  for (let index = 0; taint === null && index < value.entities.length; index++) {
    const members = membersAt(run, value, value.entities[index], path[depth], true);
    for (let at = 0; taint === null && at < members.length; at++) taint = taintBelow(run, members[at], path, depth + 1);
  }
  return taint;
}

/** What has been written there. It gives no value a name, and so makes no source. */
function membersAt(run: Run, holder: Value, entity: Entity, key: i32, takesUnknownKeys: bool): Value[] {
  const members: Value[] = [];
  const exact: Value | null = isWildcard(key) ? null : through(holder, own(run, entity, key));
  if (exact !== null) members.push(exact);
  for (let index = 0; index < entity.cells.length; index++) {
    const cell = entity.cells[index];
    const isLoose = cell.key === Key.Any && takesUnknownKeys && (exact === null || exact.mayBe(May.Missing));
    const value =
      isLoose || (isWildcard(key) && (isMember(cell.key) || cell.key === Key.Any))
        ? through(holder, run.state.get(cell))
        : null;
    if (value !== null) members.push(value);
    else if (takesUnknownKeys && cell.member !== null && (cell.key === key || isWildcard(key)))
      members.push(Value.of(cell.member as Entity));
  }
  return members;
}

// ── Required values ──

/** From the best to the worst. */
enum Standing {
  Met,
  Overwritten,
  Opaque,
  Broken,
}

class Check {
  /** The innermost object of the project that was looked into. */
  holder: Entity | null = null;
  private readonly takesAnything: bool;

  constructor(private readonly run: Run) {
    this.takesAnything = run.contract.causes.some((place) => place.is(PlaceFlag.Anything));
  }

  value(value: Value, path: i32[], depth: i32): Standing {
    if (value.mayBe(May.Missing)) return Standing.Broken;
    let worst = value.mayBe(May.Overwritten) ? Standing.Overwritten : Standing.Met;
    if (value.mustBe(Must.FromSource)) return worst;
    if (value.mayBe(May.Absent)) return Standing.Broken;
    if (depth === path.length) return this.takesAnything || this.wrapsSource(value) ? worst : Standing.Broken;
    if (value.entities.length === 0) return Standing.Broken;
    for (let index = 0; index < value.entities.length; index++)
      worst = max(worst, this.entity(value, value.entities[index], path, depth));
    return worst;
  }

  private entity(holder: Value, entity: Entity, path: i32[], depth: i32): Standing {
    if (entity.kind !== EntityKind.Opaque) this.holder = entity;
    const members = membersAt(this.run, holder, entity, path[depth], false);
    const unseen = own(this.run, entity, Key.Any);
    const isOpen = entity.kind === EntityKind.Opaque || (unseen !== null && unseen.has(EntityKind.Opaque));
    if (members.length === 0 && unseen !== null && unseen.mustBe(Must.FromSource)) return Standing.Met;
    let best = isOpen && (members.length === 0 || members[0].mayBe(May.Missing)) ? Standing.Opaque : Standing.Broken;
    for (let index = 0; index < members.length; index++) best = min(best, this.value(members[index], path, depth + 1));
    return best;
  }

  /** As `{ in: [teamId] }` does: it holds something, and nothing else. */
  private wrapsSource(value: Value, depth: i32 = 2): bool {
    if (value.mustBe(Must.FromSource)) return true;
    for (let index = 0; index < value.entities.length; index++) {
      const isPlain = value.entities[index].kind !== EntityKind.Opaque && depth > 0;
      const members = isPlain ? membersAt(this.run, value, value.entities[index], Key.Pointee, false) : ([] as Value[]);
      if (members.length === 0) return false;
      for (let at = 0; at < members.length; at++) if (!this.wrapsSource(members[at], depth - 1)) return false;
    }
    return value.entities.length > 0;
  }
}

function checkRequired(call: Call, place: Place): bool {
  const values = argumentsAt(call, place);
  const check = new Check(call.run);
  const paths = place.fields.length > 0 ? place.fields : [[] as i32[]];
  let best = Standing.Broken;
  for (let index = 0; index < values.length; index++) {
    const isUnseen = values[index] === call.args.options || values[index] === call.args.rest;
    for (let at = 0; at < paths.length; at++) best = min(best, check.value(values[index], paths[at], 0));
    if (isUnseen) best = min(best, Standing.Opaque);
  }
  // A call of the sink depends on its arguments even where it passes, so it is never skipped as already followed.
  call.run.events++;
  call.run.isOpen = true;
  if (best === Standing.Met) {
    reportUnknown(call.at, place);
    return false;
  }
  const hit = new Hit(place, call.at.frame, call.at.span);
  hit.doubt = best === Standing.Broken ? Doubt.None : best === Standing.Opaque ? Doubt.Opaque : Doubt.Overwritten;
  const holder = check.holder;
  if (holder !== null && holder.frame !== null && holder.site !== nowhere()) {
    hit.origin = new Step(null, NoteCode.Built, holder.frame as Frame, holder.site.span);
  }
  call.run.report(hit);
  return true;
}
