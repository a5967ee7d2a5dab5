// What the languages' standard libraries do with values, where passing everything to the result would lose the
// fields or the positions. A function is known by how it is spelled, and a method also by what its receiver is.

import { OpFlag, PartCode } from '../flow-layout';
import { findField, lineageOf, newInstance } from './classes';
import { cloneOf } from './clones';
import {
  anyOf,
  copyOf,
  entryOf,
  listOfArguments,
  newCollection,
  onList,
  onMap,
  onUnknown,
  partsOf,
  put,
  takeFirst,
} from './collections';
import { EntityKind, join, May, Value } from './heap';
import { classesOf, load, store } from './members';
import { appendAny, element, listOf, remove, spread, steadyKeyOf } from './memory';
import { Model } from './models';
import { awaitAll, promise, settle } from './promises';
import { Call, unknownValue } from './run';
import { endsWith, isCapital, Key, propertyOf, spells, startsWith, textOf } from './symbols';

/** The call's result, or null where there is no model for it. */
export function applyModel(call: Call, model: Model): Value | null {
  const receiver = call.args.receiver;
  if (model >= Model.Assign) return applyFunction(call, model);
  if (model === Model.Test) return unknownValue();
  if (receiver === null || call.at.has(OpFlag.New)) return newCollection(call);
  const built = build(call, receiver);
  if (built !== null) return built;
  if (model === Model.Then || model === Model.Catch) return settle(call, receiver, model);
  if (model === Model.None) return accessor(call, receiver);
  if (receiver.isOnly(EntityKind.Map)) return onMap(call, receiver, model);
  if (receiver.isOnly(EntityKind.List)) return onList(call, receiver, model);
  return receiver.has(EntityKind.Namespace) ? null : onUnknown(call, receiver, model);
}

// ── Functions ──

function applyFunction(call: Call, model: Model): Value | null {
  const at = call.at;
  const first = call.argument(0);
  const all = call.args.all;
  switch (model) {
    case Model.Assign:
      for (let index = 1; index < all.length; index++) spread(at, first, all[index], []);
      return first;
    case Model.Same:
      return first;
    case Model.Clone:
      return call.run.contract.forbidsFlow ? cloneOf(at, first) : first;
    case Model.ListOf:
      return all.length === 1 && first.has(EntityKind.List) && spells(call.name, 'asList')
        ? first
        : listOfArguments(call);
    case Model.ListFrom:
      return all.length > 1 ? null : copyOf(at, all.length === 0 ? null : first);
    case Model.MapOf: {
      const map = Value.of(at.allocate(EntityKind.Map));
      for (let index = 1; index < all.length; index += 2) put(at, map, all[index - 1], all[index]);
      return map;
    }
    case Model.KeysOf:
      return partsOf(at, first, Model.Keys);
    case Model.ValuesOf:
      return partsOf(at, first, Model.Values);
    case Model.EntriesOf:
      return partsOf(at, first, Model.Entries);
    case Model.Enumerate:
      return anyOf(at, entryOf(at, unknownValue(), element(at, first, PartCode.Item)));
    case Model.NextOf:
      return at.module.isPython ? join(takeFirst(call, first), call.args.at(1)) : null;
    case Model.Zip: {
      const items: Value[] = [];
      for (let index = 0; index < all.length; index++) items.push(element(at, all[index], PartCode.Item));
      return at.module.isPython ? anyOf(at, listOf(at, items, 1)) : null;
    }
    case Model.Unordered:
      return at.module.isPython && all.length === 1 ? anyOf(at, element(at, first, PartCode.Item)) : null;
    case Model.CopyTo:
      store(at, call.argument(2), Key.Any, element(at, first, PartCode.Value));
      return unknownValue();
    case Model.CopyFields:
      return copyFields(call);
    case Model.AddTo:
      for (let index = 1; index < all.length; index++) appendAny(call.run, pointedTo(call, first), all[index]);
      return at.opaque();
    case Model.Wraps:
      // It only reads the name of the function that it is given, and must not count as calling it.
      return at.opaque();
    case Model.RemoveFrom:
      remove(call.run, first, steadyKeyOf(call.argument(1)));
      return unknownValue();
    case Model.GetAttribute:
      return join(load(at, first, steadyKeyOf(call.argument(1))), call.args.at(2));
    case Model.SetAttribute:
      put(at, first, call.argument(1), call.argument(2));
      return unknownValue();
    case Model.All:
      return awaitAll(at, first);
    case Model.Promise:
      return promise(call);
    default:
      return spells(call.name, 'Boolean') || spells(call.name, 'bool') ? truthOf(first) : unknownValue();
  }
}

function pointedTo(call: Call, value: Value): Value {
  return value.has(EntityKind.Pointer) ? load(call.at, value, Key.Pointee) : value;
}

/** Apache's takes the target first, and Spring's and Hutool's the source. */
function copyFields(call: Call): Value | null {
  const link = call.at.module.link(call.qualifier);
  const isReversed = link !== null && startsWith(link.specifier, 'org/apache');
  const source = call.argument(isReversed ? 1 : 0);
  const target = call.argument(isReversed ? 0 : 1);
  if (target.has(EntityKind.Class)) return null;
  spread(call.at, target, source, []);
  return unknownValue();
}

export function truthOf(value: Value): Value {
  const truth = unknownValue();
  if (value.mayBe(May.Promise)) return truth;
  truth.may = value.may & (May.Anything | May.Unsteady);
  truth.cleansIfTrue = value.cleansIfTrue;
  truth.cleansIfFalse = value.cleansIfFalse;
  return truth;
}

// ── Generated methods ──

/** Lombok's `Order.builder().total(x).build()`. The instance stands for its own builder. */
function build(call: Call, receiver: Value): Value | null {
  const at = call.at;
  if (!at.module.isJava || receiver.entities.length !== 1) return null;
  const entity = receiver.entities[0];
  if (entity.kind === EntityKind.Class && spells(call.name, 'builder'))
    return newInstance(at, EntityKind.Instance, entity);
  if (entity.kind !== EntityKind.Instance) return null;
  if (spells(call.name, 'build')) return receiver;
  if (call.args.all.length !== 1 || findField(lineageOf(classesOf(at, receiver, entity)), call.name) === null)
    return null;
  store(at, receiver, call.name, call.argument(0));
  return receiver;
}

/** `getTotal()` and `setTotal(x)` with no body in the project. */
function accessor(call: Call, receiver: Value): Value | null {
  const count = call.args.all.length;
  if (receiver.has(EntityKind.Namespace) || count > 1) return null;
  const key = propertyOf(call.name, count === 0 ? 'get' : 'set');
  if (key === Key.None) return null;
  if (count === 1) store(call.at, receiver, key, call.argument(0));
  if (count === 1) return receiver;
  const value = load(call.at, receiver, key);
  // What an object from outside was given is not known to be in any one of its fields.
  return value.taint === null && value.isOnly(EntityKind.Opaque) ? value.withTaint(call.callee.taint) : value;
}

/** Go's ways of making an error, which never give nil, and of wrapping one that is not nil. */
export function makesError(call: Call): bool {
  const name = call.name;
  if (!call.at.module.isGo || !isCapital(textOf(name).at(0)) || spells(name, 'Err')) return false;
  if (endsWith(name, 'Errorf') || (endsWith(name, 'Error') && call.args.values.length > 0)) return true;
  if (!endsWith(call.qualifier, 'errors')) return false;
  return startsWith(name, 'New') || !call.argument(0).mayBe(May.False);
}
