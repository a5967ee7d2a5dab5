// Lists, sets and maps: making them, and their methods. Items keep their positions and keys for as long as those are known.

import { ConstantCode, OpFlag, PartCode } from '../flow-layout';
import { callBack, functionsIn, isSourceOrCleaner, mapThrough, Outcome } from './callbacks';
import { Arguments, Entity, EntityKind, join, lastSerial, May, Value } from './heap';
import { load, store } from './members';
import {
  append,
  appendAll,
  appendAny,
  clear,
  element,
  itemsOf,
  listOf,
  newList,
  own,
  remove,
  spread,
  spreadUnseen,
  steadyKeyOf,
  taintIn,
  writeKey,
} from './memory';
import { Model } from './models';
import { Call, Site, unknownValue } from './run';
import { endsWith, indexKey, Key, spells, startsWith, symbolFor } from './symbols';

// ── Making collections ──

export function newCollection(call: Call): Value | null {
  const name = call.name;
  const first = call.args.at(0);
  const isNew = call.at.has(OpFlag.New);
  if (
    isNew ? endsWith(name, 'Map') || spells(name, 'Hashtable') : spells(name, 'dict') || spells(name, 'OrderedDict')
  ) {
    const map = Value.of(call.at.allocate(EntityKind.Map));
    merge(call, map);
    return map;
  }
  const isList = endsWith(name, 'List') || endsWith(name, 'Set') || endsWith(name, 'Queue') || endsWith(name, 'Deque');
  if (!isNew || !(isList || spells(name, 'Vector') || spells(name, 'Stack') || spells(name, 'Array'))) return null;
  if (spells(name, 'Array'))
    return first !== null && call.args.all.length === 1 ? anyOf(call.at, first) : listOfArguments(call);
  // As in `new JobQueue(name, options)`, which only has a collection's name.
  if (call.args.all.length > 1) return null;
  const list = newList(call.at);
  if (first !== null && first.kind !== ConstantCode.Integer) appendAll(call.at, list, first);
  return list;
}

export function listOfArguments(call: Call): Value {
  const list = listOf(call.at, call.args.values);
  if (call.args.rest !== null) appendAny(call.run, list, call.args.rest);
  return list;
}

/** From another map, from a list of pairs, or from keywords. */
function merge(call: Call, map: Value): void {
  const args = call.args;
  for (let index = 0; index < args.values.length; index++) {
    if (args.keywords[index] !== Key.None) continue;
    const value = args.values[index];
    const pairs = itemsOf(call.run, value);
    if (!value.isOnly(EntityKind.List)) spread(call.at, map, value, []);
    else if (pairs === null) putPair(call.at, map, element(call.at, value, PartCode.Item));
    for (let next = 0; pairs !== null && next < pairs.length; next++) putPair(call.at, map, pairs[next]);
  }
  if (args.options !== null) spreadUnseen(call.run, map, args.options as Value, []);
  for (let index = 0; index < args.values.length; index++) {
    if (args.keywords[index] !== Key.None) store(call.at, map, args.keywords[index], args.values[index]);
  }
}

function putPair(at: Site, map: Value, pair: Value): void {
  put(at, map, load(at, pair, indexKey(0)), load(at, pair, indexKey(1)));
}

export function put(at: Site, object: Value, key: Value, value: Value): void {
  writeKey(at.run, object, key);
  store(at, object, steadyKeyOf(key), value);
}

/** A list that holds any number of them. */
export function anyOf(at: Site, item: Value): Value {
  const list = newList(at);
  appendAny(at.run, list, item);
  return list;
}

export function partsOf(at: Site, source: Value, model: Model): Value {
  const keys = element(at, source, PartCode.Key);
  const values = element(at, source, PartCode.Value);
  return anyOf(at, model === Model.Keys ? keys : model === Model.Values ? values : entryOf(at, keys, values));
}

/** A pair, which Java reads with `getKey` and `getValue`. */
export function entryOf(at: Site, key: Value, value: Value): Value {
  const entry = listOf(at, [key, value], 1);
  if (at.module.isJava) {
    store(at, entry, symbolFor('key'), key);
    store(at, entry, Key.Value, value);
  }
  return entry;
}

export function copyOf(at: Site, source: Value | null): Value {
  const list = newList(at);
  if (source !== null) appendAll(at, list, source);
  return list;
}

// ── Methods ──

export function onMap(call: Call, map: Value, model: Model): Value | null {
  const at = call.at;
  const key = steadyKeyOf(call.argument(0));
  switch (model) {
    case Model.Put: {
      // Java's gives the value that it replaces.
      const result = spells(call.name, 'set') ? map : load(at, map, key);
      put(at, map, call.argument(0), call.argument(1));
      return result;
    }
    case Model.PutIfAbsent:
    case Model.Compute:
      return putBeside(call, map, model === Model.Compute ? computed(call, map) : call.argument(1));
    case Model.Get:
      return join(load(at, map, key), call.args.at(1));
    case Model.Pop:
    case Model.Remove: {
      const removed = load(at, map, key);
      remove(call.run, map, key);
      return model === Model.Pop ? join(removed, call.args.at(1)) : removed;
    }
    case Model.Merge:
      merge(call, map);
      return unknownValue();
    case Model.Clear:
      clear(call.run, map);
      return unknownValue();
    case Model.Copy: {
      const copy = Value.of(at.allocate(EntityKind.Map));
      spread(at, copy, map, []);
      return copy;
    }
    case Model.Keys:
    case Model.Values:
    case Model.Entries:
      return partsOf(at, map, model);
    default:
      return null;
  }
}

/** The value that is there may stay. Gives whichever it is. */
function putBeside(call: Call, map: Value, value: Value): Value {
  const key = steadyKeyOf(call.argument(0));
  const isAbsent = map.isOnly(EntityKind.Map) && holdsNothing(call, map.entities[0], key);
  const either = isAbsent ? value : (join(load(call.at, map, key), value) as Value);
  put(call.at, map, call.argument(0), either);
  return either;
}

function holdsNothing(call: Call, map: Entity, key: i32): bool {
  return key !== Key.Any && !map.isShared && own(call.run, map, key) === null && own(call.run, map, Key.Any) === null;
}

/** What the last argument of `computeIfAbsent` or `merge` gives. */
function computed(call: Call, map: Value): Value {
  const args = new Arguments();
  args.isOpen = true;
  args.taint = taintIn(call.run, call.argument(call.args.values.length - 2));
  if (args.taint === null && !endsWith(call.name, 'Absent')) args.taint = taintIn(call.run, map);
  const outcome = new Outcome();
  callBack(call.at, call.lastArgument, args, false, outcome);
  const given = call.args.values.length > 2 ? call.argument(1) : null;
  return join(outcome.result !== null ? outcome.result : call.at.opaque().withTaint(args.taint), given) as Value;
}

export function onList(call: Call, list: Value, model: Model): Value | null {
  const at = call.at;
  const run = call.run;
  const all = call.args.all;
  const items = itemsOf(run, list);
  switch (model) {
    case Model.Append:
      // Java's `add(index, item)`.
      if (all.length === 2 && spells(call.name, 'add')) return shuffle(at, list, all[1]);
      for (let index = 0; index < call.args.values.length; index++) append(run, list, all[index]);
      if (call.args.rest !== null) appendAny(run, list, call.args.rest);
      return spells(call.name, 'add') && !at.module.isJava ? list : unknownValue();
    case Model.Prepend:
      return items === null || call.args.rest !== null
        ? shuffle(at, list, anyArgumentFrom(call, 0))
        : refill(at, list, all.concat(items), unknownValue());
    case Model.Insert:
      return copyOf(at, shuffle(at, list, insertedBy(call)));
    case Model.AppendAll:
      // Java's `addAll(index, items)`.
      if (all.length === 2) shuffle(at, list, element(at, all[1], PartCode.Item));
      else appendAll(at, list, call.lastArgument);
      return unknownValue();
    case Model.Merge:
      for (let index = 0; index < all.length; index++) appendAll(at, list, all[index]);
      return unknownValue();
    case Model.Put:
      // A slice of a string is lowered to a list.
      if (spells(call.name, 'replace')) return null;
      if (all.length === 1) append(run, list, all[0]);
      else store(at, list, steadyKeyOf(call.argument(0)), call.argument(1));
      return unknownValue();
    case Model.Get:
      return load(at, list, all.length === 0 ? Key.Any : steadyKeyOf(all[0]));
    case Model.Pop:
      return takeAt(call, list, all.length > 0 ? positionIn(call, items) : items === null ? -1 : items.length - 1);
    case Model.Shift:
      return takeFirst(call, list);
    case Model.Remove:
      return takeAt(call, list, all.length === 0 ? 0 : positionIn(call, items));
    case Model.Clear:
      clear(run, list);
      return unknownValue();
    case Model.Copy:
    case Model.Values:
      return all.length > 0 && !at.module.isJava ? null : copyOf(at, list);
    case Model.Reorder: {
      const isInPlace = spells(call.name, 'sort') || spells(call.name, 'reverse');
      const copy = iterate(call, isInPlace ? shuffle(at, list, null) : list, Model.Filter);
      return isInPlace ? list : copy;
    }
    case Model.Concat: {
      const whole = copyOf(at, list);
      for (let index = 0; index < all.length; index++) {
        if (all[index].isOnly(EntityKind.List)) appendAll(at, whole, all[index]);
        else appendAny(run, whole, all[index]);
      }
      return whole;
    }
    case Model.Pick:
      return join(element(at, list, PartCode.Item), call.args.at(0));
    case Model.Next:
      return at.module.isJava ? takeFirst(call, list) : iteratorResult(at, takeFirst(call, list));
    case Model.Entries:
      return partsOf(at, list, model);
    default:
      return model >= Model.Filter && model <= Model.FlatMap ? iterate(call, list, model) : null;
  }
}

/** Of `fill(item, start, end)`, `splice(start, count, ...items)` and `insert(index, item)`. */
function insertedBy(call: Call): Value | null {
  if (spells(call.name, 'fill')) return call.argument(0);
  return spells(call.name, 'splice') ? anyArgumentFrom(call, 2) : call.lastArgument;
}

function anyArgumentFrom(call: Call, first: i32): Value | null {
  let any = call.args.rest;
  for (let index = first; index < call.args.values.length; index++) any = join(any, call.args.values[index]);
  return any;
}

function iteratorResult(at: Site, value: Value): Value {
  const result = at.opaque(1);
  store(at, result, Key.Value, value);
  return result;
}

/** By index, or for Python's `remove` and a set's `delete` by identity. -1 where it is not known. */
function positionIn(call: Call, items: Value[] | null): i32 {
  const given = call.argument(0);
  const isIndex = spells(call.name, 'pop') || call.at.module.isJava;
  if (isIndex && given.kind === ConstantCode.Integer) return given.isSteady ? given.constant : -1;
  for (let index = 0; items !== null && given.entities.length === 1 && index < items.length; index++) {
    if (items[index].entities.length === 1 && items[index].entities[0] === given.entities[0]) return index;
  }
  return -1;
}

export function takeFirst(call: Call, list: Value): Value {
  return list.isOnly(EntityKind.List) ? takeAt(call, list, 0) : element(call.at, list, PartCode.Item);
}

function takeAt(call: Call, list: Value, position: i32): Value {
  const items = itemsOf(call.run, list);
  if (items === null || position < 0 || position >= items.length) {
    return element(call.at, shuffle(call.at, list, null), PartCode.Item);
  }
  const taken = items.splice(position, 1)[0];
  return refill(call.at, list, items, taken);
}

function refill(at: Site, list: Value, items: Value[], result: Value): Value {
  clear(at.run, list);
  for (let index = 0; index < items.length; index++) append(at.run, list, items[index]);
  return result;
}

/** After this, any item may be at any position. */
function shuffle(at: Site, list: Value, added: Value | null): Value {
  store(at, list, Key.Any, join(element(at, list, PartCode.Item), added) as Value);
  appendAny(at.run, list, null);
  return list;
}

function iterate(call: Call, list: Value, model: Model): Value {
  const at = call.at;
  const item = element(at, list, PartCode.Item);
  const outcome = new Outcome();
  const all = call.args.all;
  // Twice, so that one turn can see what another left, and a call in the callback counts as several.
  const turns = call.run.contract.atLeast > 1 ? call.run.contract.atLeast : call.run.contract.forbidsFlow ? 2 : 1;
  for (let turn = 0; all.length > 0 && turn < turns; turn++) {
    const args = new Arguments().add(item);
    args.isOpen = true;
    const run = call.run;
    const events = run.events;
    const oldestFilled = run.oldestFilled;
    const serial = lastSerial();
    run.oldestFilled = i32.MAX_VALUE;
    if (model === Model.Map || model === Model.FlatMap) mapThrough(at, all[0], args, false, outcome);
    else callBack(at, all[0], args, false, outcome);
    const hasLeftNothing = run.contract.forbidsFlow && run.oldestFilled > serial;
    run.oldestFilled = min(run.oldestFilled, oldestFilled);
    if (hasLeftNothing || (run.events === events && taintIn(run, item) === null)) break;
  }
  const result = outcome.result === null ? at.opaque(1).withTaint(taintIn(call.run, item)) : (outcome.result as Value);
  if (model === Model.Map) return anyOf(at, result);
  if (model === Model.FlatMap)
    return anyOf(at, result.has(EntityKind.List) ? element(at, result, PartCode.Item) : result);
  return model === Model.Filter
    ? anyOf(at, item)
    : model === Model.Find
      ? item.withMay(May.Anything | May.Absent)
      : unknownValue();
}

/** The receiver may be a collection, and may as well be a database's table. */
export function onUnknown(call: Call, receiver: Value, model: Model): Value | null {
  const at = call.at;
  const all = call.args.all;
  const first = call.argument(0);
  const hasCallback = all.length > 0 && functionsIn(at, first).length > 0;
  if (model >= Model.Filter && model <= Model.FlatMap) {
    const isMapped = model >= Model.Map && isSourceOrCleaner(at, first);
    return isMapped || (hasCallback && first.has(EntityKind.Function)) ? iterate(call, receiver, model) : null;
  }
  if (model === Model.Get && all.length === 1 && !hasCallback && !at.has(OpFlag.Discarded)) {
    const found = load(at, receiver, steadyKeyOf(first));
    return found.taint === null ? found.withTaint(taintIn(call.run, first)) : found;
  }
  if (model === Model.Compute && startsWith(call.name, 'compute'))
    return putBeside(call, receiver, computed(call, receiver));
  // A string has `replace` too.
  const puts = model === Model.PutIfAbsent || (model === Model.Put && !spells(call.name, 'replace'));
  if (puts && all.length === 2 && !all[1].has(EntityKind.Function)) {
    put(at, receiver, first, all[1]);
    return null;
  }
  if (model === Model.Merge && spells(call.name, 'putAll')) merge(call, receiver);
  if (
    model === Model.Append ||
    model === Model.Prepend ||
    model === Model.AppendAll ||
    (model === Model.Put && all.length === 1)
  ) {
    for (let index = 0; index < all.length; index++) {
      appendAny(call.run, receiver, model === Model.AppendAll ? element(at, all[index], PartCode.Item) : all[index]);
    }
    // A builder's `append` gives the builder.
    if (spells(call.name, 'append') && at.module.isJava) return receiver;
  }
  return null;
}
