// Promises, each of which is its value with a mark.

import { PartCode } from '../flow-layout';
import { callBack, mapThrough, Outcome } from './callbacks';
import { anyOf } from './collections';
import { Arguments, EntityKind, join, May, Must, Value } from './heap';
import { element, itemsOf, listOf, taintIn, writeCell } from './memory';
import { Model } from './models';
import { Call, Site } from './run';
import { Key, spells } from './symbols';

function isGuardPromise(value: Value): bool {
  return value.mayBe(May.Promise) && !value.mayBe(May.Unguarded);
}

export function awaitAll(at: Site, promises: Value): Value {
  const items = itemsOf(at.run, promises);
  if (items === null)
    return anyOf(at, element(at, promises, PartCode.Item).withMay(0, May.Promise)).withMay(May.Promise);
  const results = items.map<Value>((item) => item.withMay(0, May.Promise));
  return listOf(at, results).withMay(May.Promise, items.some((item) => isGuardPromise(item)) ? May.Unguarded : 0);
}

export function promise(call: Call): Value {
  const at = call.at;
  const resolve = at.allocate(EntityKind.Opaque, 1);
  const settled = resolve.cell(Key.Any);
  resolve.pointee = settled;
  const args = new Arguments().add(Value.of(resolve));
  args.isOpen = true;
  if (!call.run.isLoading) callBack(at, call.argument(0), args, false, new Outcome());
  const value = call.run.state.get(settled);
  return (value === null ? at.opaque() : value.unsteady()).withMay(May.Promise | May.Anything);
}

/** A call of `resolve`. */
export function fulfil(call: Call): bool {
  const callee = call.callee;
  const settled = callee.isOnly(EntityKind.Opaque) ? callee.entities[0].pointee : null;
  if (settled !== null) writeCell(call.run, settled, call.argument(0), false);
  return settled !== null;
}

export function settle(call: Call, receiver: Value, model: Model): Value {
  const at = call.at;
  const all = call.args.all;
  const fulfilled = new Outcome();
  const rejected = new Outcome();
  for (let index = 0; !call.run.isLoading && index < all.length; index++) {
    const isFirst = model === Model.Then && index === 0;
    const args = isFirst ? new Arguments().add(receiver.withMay(0, May.Promise)) : new Arguments();
    args.isOpen = true;
    if (isFirst) mapThrough(at, all[index], args, isGuardPromise(receiver), fulfilled);
    else callBack(at, all[index], args, false, rejected);
    if (!all[index].isOnly(EntityKind.Function) && !isFirst) rejected.returns = true;
  }
  if (spells(call.name, 'finally')) return receiver;
  const passed =
    fulfilled.result !== null
      ? fulfilled.result
      : model === Model.Then
        ? at.opaque().withTaint(taintIn(call.run, receiver))
        : receiver;
  const result = (join(passed, rejected.result) as Value).copy();
  // A handler that returns has swallowed the guard's exception.
  result.may |= May.Promise | (rejected.returns ? May.Anything : 0);
  result.must &= ~Must.Guard;
  if (!rejected.returns && isGuardPromise(receiver)) result.may &= ~May.Unguarded;
  return result;
}
