// How far a guard reaches along a router or a chain of calls: to all that is added later, or to what lies below a path.

import { SLASH } from '../bytes/characters';
import { ConstantCode, OpFlag } from '../flow-layout';
import { Cell, Entity, Must, Value } from './heap';
import { Call, Run } from './run';
import { endsWith, Key, spells, startsWith, textOf } from './symbols';

/** `app.use(auth)` guards what is added to `app` later, and `app.use('/admin', auth)` what is added below that path. */
export function guardReceiver(call: Call): void {
  const receiver = onlyReceiver(call);
  const first = call.args.at(0);
  if (receiver === null || first === null) return;
  const prefix = prefixOf(first);
  // `procedure.use(auth)` gives another chain, and leaves this one as it was.
  if (prefix !== Key.Guarded || call.at.has(OpFlag.Discarded))
    call.run.state.set(receiver.cell(prefix), first.withMust(Must.Guard));
}

/** Whatever path it names. */
export function isOnGuardedChain(call: Call): bool {
  const receiver = onlyReceiver(call);
  return call.callee.mustBe(Must.Guard) || (receiver !== null && call.run.state.hasMark(receiver.find(Key.Guarded)));
}

export function isBelowGuardedPath(call: Call): bool {
  const receiver = onlyReceiver(call);
  const route = call.args.at(0);
  if (receiver === null || route === null || route.kind !== ConstantCode.String) return false;
  for (let index = 0; index < receiver.cells.length; index++) {
    const cell = receiver.cells[index];
    if (isGuardedPath(call.run, cell) && isBelow(route.constant, cell.key)) return true;
  }
  return false;
}

/** In `app.get('/a', auth, a).post('/b', b)` the first call gives `app` again, and its guard is that route's alone. */
export function givesItsRouter(call: Call): bool {
  const first = call.args.at(0);
  if (!call.at.module.isScript || call.args.receiver === null || first === null) return false;
  if (call.run.world.library.verbs.has(call.name)) return true;
  if (first.kind !== ConstantCode.String || call.args.all.length < 2) return false;
  const isUse = spells(call.name, 'use') || spells(call.name, 'all');
  return isUse ? prefixOf(first) !== Key.Guarded : spells(call.name, 'route');
}

export function passOnGuardedPaths(call: Call, result: Entity): void {
  const run = call.run;
  const receiver = onlyReceiver(call);
  for (let index = 0; receiver !== null && index < receiver.cells.length; index++) {
    const cell = receiver.cells[index];
    if (isGuardedPath(run, cell)) run.state.set(result.cell(cell.key), run.state.get(cell) as Value);
  }
}

function onlyReceiver(call: Call): Entity | null {
  const receiver = call.args.receiver;
  return receiver !== null && receiver.entities.length === 1 ? receiver.entities[0] : null;
}

/** The key of the mark that `use` leaves, by its first argument. */
function prefixOf(first: Value): i32 {
  if (first.kind !== ConstantCode.String) return Key.Guarded;
  const path = first.constant;
  return spells(path, '*') || spells(path, '/*') || spells(path, '/') ? Key.Guarded : path;
}

function isGuardedPath(run: Run, cell: Cell): bool {
  if (cell.key <= 0 || !startsWith(cell.key, '/') || !run.state.hasMark(cell)) return false;
  return (run.state.get(cell) as Value).mustBe(Must.Guard);
}

/** By whole segments: `/administrator` is not below `/admin`, nor below `/admin/*`. */
function isBelow(route: i32, prefix: i32): bool {
  const path = textOf(route);
  const length = textOf(prefix).length - (endsWith(prefix, '/*') ? 2 : endsWith(prefix, '/') ? 1 : 0);
  return path.holdsAt(0, textOf(prefix).cut(0, length)) && (path.length === length || path.at(length) === SLASH);
}
