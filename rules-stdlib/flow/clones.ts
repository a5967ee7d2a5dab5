// A deep copy, so that taking a field out of it leaves the field in the original.

import { PartCode } from '../flow-layout';
import { EntityKind, Value } from './heap';
import { store } from './members';
import { appendAny, element, own, spread } from './memory';
import { Site } from './run';
import { isMember } from './symbols';

/** Below this the copy shares its objects with the original, which also ends a cycle. */
const DEPTH = 4;

/** `route` tells apart the objects of one copy. */
export function cloneOf(at: Site, source: Value, route: u64 = 1, depth: i32 = 0): Value {
  const isList = source.isOnly(EntityKind.List);
  const isObject = source.has(EntityKind.Record) || source.has(EntityKind.Opaque) || source.has(EntityKind.Instance);
  // What comes whole from a source has no field whose removal would matter.
  if (depth === DEPTH || source.taint !== null || !(isList || (isObject && !source.has(EntityKind.List))))
    return source;

  if (isList) {
    const list = Value.of(at.allocate(EntityKind.List, route));
    appendAny(at.run, list, cloneOf(at, element(at, source, PartCode.Item), route << 16, depth + 1));
    return list.withMay(source.may);
  }
  const entity = at.allocate(EntityKind.Record, route);
  const copy = Value.of(entity);
  spread(at, copy, source, []);
  for (let index = 0; index < entity.cells.length; index++) {
    const key = entity.cells[index].key;
    const member = isMember(key) ? own(at.run, entity, key) : null;
    if (member !== null) store(at, copy, key, cloneOf(at, member, (route << 16) + index, depth + 1));
  }
  return copy.withMay(source.may);
}
