// Where a forbidden value stopped. It is carried on past whatever would have ended it, with a step that says so. What
// then reaches a sink would have been a flow, and its trace shows why it is none.

import { Doubt, NoteCode, OpCode, OperatorCode, OpFlag, PlaceFlag } from '../../flow-layout';
import { Place } from '../contract';
import { EntityKind, Step, Value } from '../heap';
import { keyAt, own, taintIn } from '../memory';
import { Call, Run, Site } from '../run';
import { intern, Key } from '../symbols';
import { cellOf } from '../variables';
import { after, operandsOf } from './guards';

/** The cleaners that accepted their arguments in the present run, each after the way of the value. */
let accepted: Step[] | null = null;

/** In the place of cleaning. */
export function passCleaner(call: Call, place: Place, given: Value[], result: Value): Value {
  const at = call.at;
  const taint = taintOfAny(call.run, given);
  if (taint === null) return result;
  const step = new Step(taint, NoteCode.Cleaned, at.frame, at.span, intern(place.text));
  if (place.is(PlaceFlag.IfTrue | PlaceFlag.IfFalse) || at.has(OpFlag.Discarded | OpFlag.Fallible)) {
    if (accepted === null) accepted = [];
    (accepted as Step[]).push(step);
  }
  return result.withTaint(step);
}

/** What an instruction is about to overwrite or delete. */
export function taintAtRisk(at: Site): Step | null {
  const it = at.instruction;
  const run = at.run;
  if (it.op === OpCode.Write) return at.has(OpFlag.Binding) ? null : taintIn(run, run.state.get(cellOf(at, it.a)));
  if (it.op !== OpCode.Store && it.op !== OpCode.Delete) return null;
  const object = at.frame.value(it.a);
  if (object.entities.length !== 1 || keyAt(at) === Key.Any) return null;
  const old = own(run, object.entities[0], keyAt(at));
  return old !== null ? taintIn(run, old) : object.taint;
}

/** Puts it back, unless another source's value has taken its place. */
export function passOverwrite(at: Site, taint: Step): void {
  const it = at.instruction;
  const run = at.run;
  const cell = it.op === OpCode.Write ? cellOf(at, it.a) : at.frame.value(it.a).entities[0].cell(keyAt(at));
  const written = run.state.get(cell);
  if (written === null || taintIn(run, written) !== null) return;
  run.state.set(cell, written.withTaint(ended(at, taint, NoteCode.Overwritten)));
}

/** A comparison, or a library's test such as `startsWith`, which gives no object. */
export function passTest(at: Site, result: Value): Value {
  const it = at.instruction;
  const isOperator = it.op === OpCode.Operate && it.a >= OperatorCode.Test && it.a <= OperatorCode.Nullish;
  const operands = operandsOf(at);
  if (operands.length > 0 && operands[0].has(EntityKind.Function)) return result;
  for (let index = 1; isOperator && index <= at.module.listed(it, 0); index++)
    operands.push(at.frame.value(at.module.listed(it, index)));
  const taint = result.taint === null && result.entities.length === 0 ? taintOfAny(at.run, operands) : null;
  return taint === null ? result : result.withTaint(ended(at, taint, NoteCode.Compared));
}

/** Once a run is over: each flow that would have been ended becomes a sighting. */
export function markStopped(run: Run): void {
  const cleaners = accepted === null ? ([] as Step[]) : (accepted as Step[]);
  accepted = null;
  for (let index = 0; index < run.hits.length; index++) {
    const hit = run.hits[index];
    if (hit.doubt !== Doubt.None) continue;
    for (let at = 0; !hasEnded(hit.origin) && at < cleaners.length; at++) {
      if (cleaners[at].first === (hit.origin as Step).first) hit.origin = after(hit.origin, cleaners[at]);
    }
    if (hasEnded(hit.origin)) hit.doubt = Doubt.Stopped;
  }
}

/** Only the first end counts. */
function ended(at: Site, taint: Step, note: NoteCode): Step {
  return hasEnded(taint) ? taint : new Step(taint, note, at.frame, at.span);
}

function hasEnded(last: Step | null): bool {
  for (let step: Step | null = last; step !== null; step = (step as Step).previous)
    if (step.note >= NoteCode.Cleaned) return true;
  return false;
}

function taintOfAny(run: Run, values: Value[]): Step | null {
  let taint: Step | null = null;
  for (let index = 0; taint === null && index < values.length; index++) taint = taintIn(run, values[index]);
  return taint;
}
