// What a rule makes of a member or a variable that it names, as that is read or written.

import { NoteCode, PlaceFlag, Timing } from '../flow-layout';
import { overlap, Place } from './contract';
import { focus } from './explain/focus';
import { noteMet } from './explain/guards';
import { EntityKind, May, Must, Step, Value } from './heap';
import { opaqueMember, taintIn } from './memory';
import { Run, Site } from './run';
import { Hit } from './state';
import { intern, Key } from './symbols';

const NO_MEMBER = PlaceFlag.Call | PlaceFlag.Annotation;

/** `names` are those that this very step gives the value. */
export function asSource(at: Site, value: Value, names: v128, isAnnotation: bool = false): Value {
  const contract = at.run.contract;
  if (contract.wantsGuard || !overlap(names, contract.lasts) || value.mustBe(Must.Clean)) return value;
  for (let index = 0; index < contract.causes.length; index++) {
    const place = contract.causes[index];
    const isOfKind = isAnnotation ? place.is(PlaceFlag.Annotation) : !place.is(NO_MEMBER);
    if (isOfKind && overlap(names, place.last)) return fromSource(at, value, place);
  }
  return value;
}

/** What a call of a source gives: the whole result, or the fields of it that the rule names. */
export function asResultOfSource(at: Site, result: Value, place: Place): Value {
  for (let index = 0; index < place.fields.length; index++) markField(at, result, place, place.fields[index], 0);
  return place.fields.length === 0 ? fromSource(at, result, place) : result;
}

/** In a field path, `*` is any key or index. */
export function isWildcard(key: i32): bool {
  return key === Key.Pointee;
}

function markField(at: Site, holder: Value, place: Place, path: i32[], depth: i32): void {
  const entity = holder.entities[0];
  const key = isWildcard(path[depth]) ? Key.Any : path[depth];
  const member = opaqueMember(entity, key);
  if (depth + 1 < path.length) markField(at, member, place, path, depth + 1);
  else at.run.state.set(entity.cell(key), fromSource(at, member, place));
}

export function fromSource(at: Site, value: Value, place: Place): Value {
  const run = at.run;
  run.events++;
  if (run.contract.requiresFlow) return value.withMust(Must.FromSource);
  if (value.taint !== null || run.contract.excepts(at.frame.unit.module)) return value;
  const tainted = value.withTaint(new Step(null, NoteCode.Source, at.frame, at.span, intern(place.text)));
  // A cleaner marks entities, so a tainted value always has one.
  if (tainted.entities.length === 0) tainted.entities = at.opaque(2).entities;
  return run.state.cleaned(tainted);
}

/** For a member or a variable that an `if` guard names. */
export function asCondition(run: Run, value: Value, names: v128): Value {
  const contract = run.contract;
  if (contract.timing !== Timing.Before || !overlap(names, contract.lasts)) return value;
  let tested = value;
  for (let index = 0; !value.has(EntityKind.Function) && index < contract.causes.length; index++) {
    const place = contract.causes[index];
    if (overlap(names, place.last) && !place.is(NO_MEMBER)) tested = accepting(run, tested, place);
  }
  return tested;
}

/** The value, with its accepting branch guarded where the place is an `if` guard. */
export function accepting(run: Run, value: Value, place: Place): Value {
  if (!place.is(PlaceFlag.IfTrue | PlaceFlag.IfFalse)) return value;
  run.events++;
  return value.withMay(0, place.is(PlaceFlag.IfTrue) ? May.TrueUnguarded : May.FalseUnguarded);
}

/** Gives what to write: once reported, a flow is not reported again wherever the place is copied. */
export function asSink(at: Site, value: Value, names: v128): Value {
  const contract = at.run.contract;
  if (!contract.forbidsFlow || !overlap(names, contract.lasts)) return value;
  for (let index = 0; index < contract.effects.length; index++) {
    const place = contract.effects[index];
    if (place.is(NO_MEMBER) || !overlap(names, place.last)) continue;
    if (reportFlow(at, place, taintIn(at.run, value))) return value.withTaint(null);
  }
  return value;
}

/** A sink is reached, with this in it. Gives whether that is a flow. */
export function reportFlow(at: Site, place: Place, taint: Step | null): bool {
  if (taint === null) {
    reportUnknown(at, place);
    return false;
  }
  const hit = new Hit(place, at.frame, at.span);
  hit.origin = taint;
  at.run.report(hit);
  return true;
}

/** A target or a sink is reached and all seems well; but on the way there was code that was not understood. */
export function reportUnknown(at: Site, place: Place): void {
  const unknown = at.run.state.unknown;
  if (unknown !== null) at.run.report(Hit.past(unknown, place, at.frame, at.span));
  else if (focus !== null) noteMet(at, place);
}
