// Passing a function to code outside the project counts as calling it there.

import { FunctionFlag, PlaceFlag, RoleCode, Timing } from '../flow-layout';
import { bind, lineageOf, Method } from './classes';
import { overlap, Place } from './contract';
import { focus } from './explain/focus';
import { noteBehind } from './explain/guards';
import { Arguments, Entity, EntityKind, Frame, join, Must, Value } from './heap';
import { invoke, Manner, overloadFor, reachTarget, taintOfAll } from './invoke';
import { own } from './memory';
import { asResultOfSource, reportFlow } from './places';
import { Procedure } from './program';
import { Site } from './run';
import { merged, State } from './state';
import { isMember, spells } from './symbols';

/** What became of some callbacks. */
export class Outcome {
  result: Value | null = null;
  /** One of them guards whatever is run after it, as middleware. */
  guards: bool = false;
  /** One of them can end normally. */
  returns: bool = false;
}

/** The functions in a value: itself, the members of an object of options, or the methods of a task. */
export function functionsIn(at: Site, value: Value): Value[] {
  const found: Value[] = [];
  if (value.has(EntityKind.Function) || isNamedEffect(at, value)) found.push(value);
  for (let index = 0; index < value.entities.length; index++) {
    const entity = value.entities[index];
    const wrapped = entity.kind === EntityKind.Opaque ? entity.wrapper : null;
    if (wrapped !== null) found.push(wrapped);
    if (entity.kind === EntityKind.Instance) addTasks(at, value, entity, found);
    if ((entity.kind !== EntityKind.Record && entity.kind !== EntityKind.List) || entity.isShared) continue;
    for (let next = 0; next < entity.cells.length; next++) {
      const member = isMember(entity.cells[next].key) ? own(at.run, entity, entity.cells[next].key) : null;
      if (member !== null && member.has(EntityKind.Function)) found.push(member);
    }
  }
  return found;
}

/** Java's anonymous classes and its `Runnable`s are functions by another name. */
export function addTasks(at: Site, value: Value, instance: Entity, found: Value[]): void {
  const lineage = lineageOf(instance.classes as Entity[]);
  const definition = lineage[0].class;
  for (let index = 0; definition !== null && at.module.isJava && index < definition.methods.length; index++) {
    const procedure = definition.methods[index];
    const isTask = definition.name === 0 || spells(procedure.name, 'run') || spells(procedure.name, 'call');
    if (procedure.role !== RoleCode.Method || !isTask) continue;
    const method = new Method(lineage[0], lineage[0].frame as Frame);
    method.procedures.push(procedure);
    found.push(bind(at, method, value));
  }
}

/** As in `ids.map(gateway.refund)`. A bare name is more likely some variable that happens to be called so. */
function isNamedEffect(at: Site, value: Value): bool {
  const contract = at.run.contract;
  if (!overlap(value.names, contract.lasts)) return false;
  for (let index = 0; index < contract.effects.length; index++) {
    const place = contract.effects[index];
    if (place.matches(value.names) && place.is(PlaceFlag.Call) && place.isQualified && !place.is(PlaceFlag.OpenEnded)) {
      return true;
    }
  }
  return false;
}

/** Runs a function that may be called once, many times or never, so the path also goes on as if it had not been. */
export function callBack(at: Site, callback: Value, args: Arguments, isGuarded: bool, outcome: Outcome): void {
  const run = at.run;
  const skipped = run.state.fork();
  const wasInside = at.frame.isInside;
  if (isGuarded && focus !== null) noteBehind(at);
  if (isGuarded && run.contract.timing === Timing.Before) run.state.isGuarded = true;
  if (isGuarded) at.frame.isInside = true;
  let after: State | null = null;
  if (!reachNamed(at, callback, args)) after = runEach(at, callback, args, outcome);
  else after = run.state;
  at.frame.isInside = wasInside;
  run.state = merged(skipped, after) as State;
}

/** As in `ids.map(getUser)` and `users.map(mask)`. */
export function isSourceOrCleaner(at: Site, value: Value): bool {
  const contract = at.run.contract;
  if (!contract.forbidsFlow || !overlap(value.names, contract.lasts)) return false;
  for (let index = 0; index < contract.causes.length; index++) {
    if (isCallOf(contract.causes[index], value)) return true;
  }
  return isCleaner(at, value);
}

function isCleaner(at: Site, value: Value): bool {
  const cleaners = at.run.contract.cleaners;
  for (let index = 0; index < cleaners.length; index++) if (cleaners[index].matches(value.sureNames)) return true;
  return false;
}

/** For the callback of `map` or `then`, whose result is known to become the call's. */
export function mapThrough(at: Site, callback: Value, args: Arguments, isGuarded: bool, outcome: Outcome): void {
  if (!isSourceOrCleaner(at, callback)) {
    callBack(at, callback, args, isGuarded, outcome);
    return;
  }
  const sources = at.run.contract.causes;
  let result = isCleaner(at, callback) ? at.opaque(1).withMust(Must.Clean) : at.opaque(1);
  for (let index = 0; index < sources.length; index++) {
    if (isCallOf(sources[index], callback)) result = asResultOfSource(at, result, sources[index]);
  }
  outcome.result = join(outcome.result, result);
}

function isCallOf(place: Place, callee: Value): bool {
  return place.is(PlaceFlag.Call) && place.matches(callee.names);
}

function reachNamed(at: Site, callback: Value, args: Arguments): bool {
  const contract = at.run.contract;
  for (let index = 0; index < contract.effects.length; index++) {
    const place = contract.effects[index];
    if (!isCallOf(place, callback)) continue;
    if (contract.wantsGuard) reachTarget(at, place);
    else if (contract.forbidsFlow) reportFlow(at, place, taintOfAll(at.run, args));
    else continue;
    return true;
  }
  return false;
}

function runEach(at: Site, callback: Value, args: Arguments, outcome: Outcome): State | null {
  const run = at.run;
  const start = run.state;
  let after: State | null = null;
  for (let index = 0; index < callback.entities.length; index++) {
    const closure = callback.entities[index];
    if (closure.kind !== EntityKind.Function) continue;
    const procedure = overloadFor(closure.procedures as Procedure[], args);
    const isApart = procedure.is(FunctionFlag.Handler) || at.frame.procedure.isTopLevel;
    const guardedHandovers = run.guardedHandovers;
    const openHandovers = run.openHandovers;
    run.state = start.fork();
    if (isApart) run.state.countAs(null);
    const result: Value | null = procedure.is(FunctionFlag.Abstract)
      ? null
      : invoke(at, closure, procedure, args.shifted(0, closure.receiver), Manner.Callback);
    const hasGuarded = run.guardedHandovers !== guardedHandovers || (result !== null && run.hasJustGuarded);
    if (hasGuarded && run.openHandovers === openHandovers && callback.entities.length === 1) outcome.guards = true;
    if (result === null) continue;
    if (isApart) run.state.countAs(start);
    outcome.result = join(outcome.result, result);
    outcome.returns = true;
    after = merged(after, run.state);
  }
  return after;
}
