// Reading and writing an entity's own cells. Classes and files come into it only in `members.ts`.

import { join as pair } from '../bytes/hash';
import { ConstantCode, PartCode } from '../flow-layout';
import { Cell, Entity, EntityKind, join, May, Must, Overwrite, Step, Value } from './heap';
import { Type } from './program';
import { addressOf, nowhere, Run, Site, undefinedValue, unknownValue } from './run';
import { indexKey, isMember, Key, spells } from './symbols';

/** A longer list does not keep its items apart. */
const MAX_ITEMS = 32;
const MAX_MEMBER_DEPTH = 8;

function keyOf(value: Value): i32 {
  if (value.kind === ConstantCode.String) return value.constant;
  return value.kind === ConstantCode.Integer && value.constant >= 0 ? indexKey(value.constant) : Key.Any;
}

/** The key, where nothing can have changed it. */
export function steadyKeyOf(value: Value): i32 {
  return value.isSteady ? keyOf(value) : Key.Any;
}

/** The key that a load, a store or a delete is about. */
export function keyAt(at: Site): i32 {
  return at.instruction.b === 0 ? at.instruction.name : steadyKeyOf(at.frame.value(at.instruction.b));
}

export function own(run: Run, entity: Entity, key: i32): Value | null {
  const cell = entity.find(key);
  return cell === null ? null : run.state.get(cell);
}

/** What a member's cell holds for whoever came to it by way of `holder`. */
export function through(holder: Value, member: Value | null): Value | null {
  const overwrite: Overwrite | null = member !== null ? member.overwrite : null;
  if (member === null || overwrite === null) return member;
  return overwrite.holders === holder.entities ? overwrite.value : member.withOverwrite(null);
}

/** Whether other code may change the entity, before or between the instructions that are being run. */
export function isVolatile(at: Site, entity: Entity): bool {
  return entity.hasEscaped || entity.serial <= at.frame.horizon;
}

export function typed(run: Run, value: Value, type: Type | null): Value {
  if (type === null || value.type === type) return value;
  const names = run.contract.path(type.path);
  const copy = value.withNames(names, names).copy();
  copy.type = type;
  return copy;
}

/** What stands for a member that nothing has written. A chain such as `node.next.next` is folded onto itself. */
export function opaqueMember(entity: Entity, key: i32): Value {
  const cell = entity.cell(key);
  if (cell.member === null) {
    let depth = 0;
    let repeats = 0;
    for (let above: Entity | null = entity; above !== null && above.parent !== null; above = above.parent) {
      if (++depth >= MAX_MEMBER_DEPTH || (above.name === key && ++repeats > 1)) return Value.of(above);
    }
    const member = new Entity(EntityKind.Opaque, null, nowhere());
    member.parent = entity;
    member.name = key;
    if (entity.kind === EntityKind.Class && spells(key, 'objects')) member.model = entity;
    else if (entity.model !== null && (key === Key.Any || key < 0)) member.classes = [entity.model as Entity];
    cell.member = member;
  }
  return Value.of(cell.member as Entity);
}

/** A part of a value has what the whole has. */
export function partOf(run: Run, whole: Value, part: Value): Value {
  const tainted = part.taint === null ? run.state.cleaned(part.withTaint(run.state.cleaned(whole).taint)) : part;
  return whole.mustBe(Must.FromSource) ? tainted.withMust(Must.FromSource) : tainted;
}

export function writeCell(run: Run, cell: Cell, value: Value, isSure: bool): void {
  const root = cell.owner.root;
  if (value.taint !== null || value.entities.length > 0) run.oldestFilled = min(run.oldestFilled, root.serial);
  if (root.isShared && !run.isLoading) noteSharedWrite(run, root, value);
  run.state.set(cell, (isSure ? value : (join(run.state.seen(cell), value) as Value)).withOverwrite(null));
}

function noteSharedWrite(run: Run, root: Entity, value: Value): void {
  const isTainted = taintIn(run, value) !== null;
  if (isTainted) run.leaks++;
  if (isTainted) run.hasLeaked = true;
  if (isTainted || value.has(EntityKind.Function)) run.filled.add(root.origin);
}

export function write(run: Run, object: Value, key: i32, value: Value): void {
  const isSure = object.entities.length === 1 && key !== Key.Any;
  const overwrite: Overwrite | null =
    isSure || key === Key.Any ? null : new Overwrite(object.entities, value.withOverwrite(null));
  for (let index = 0; index < object.entities.length; index++) {
    const entity = object.entities[index];
    const cell = entity.cell(key);
    writeCell(run, cell, value, isSure);
    if (overwrite !== null) run.state.set(cell, (run.state.get(cell) as Value).withOverwrite(overwrite));
    if (key === Key.Any) overwriteMembers(run, entity, value);
    else if (key < 0 && entity.kind === EntityKind.List && -key > lengthOf(run, entity)) forgetLength(run, entity);
  }
}

function overwriteMembers(run: Run, entity: Entity, value: Value): void {
  for (let index = 0; index < entity.cells.length; index++) {
    const cell = entity.cells[index];
    if (isMember(cell.key) && run.state.get(cell) !== null) writeCell(run, cell, value, false);
  }
  run.spend(entity.cells.length);
}

/** For a key that is not a constant. */
export function writeKey(run: Run, object: Value, key: Value): void {
  for (let index = 0; key.taint !== null && index < object.entities.length; index++) {
    writeCell(run, object.entities[index].cell(Key.Keys), key, false);
  }
}

export function remove(run: Run, object: Value, key: i32): void {
  if (key !== Key.Any) write(run, object, key, object.has(EntityKind.Opaque) ? undefinedValue() : run.slots.missing);
}

// ── Lists ──

/** -1 where it is not known. */
function lengthOf(run: Run, list: Entity): i32 {
  const length = own(run, list, Key.Length);
  return length !== null && length.isSteady && !list.hasEscaped ? length.constant : -1;
}

function forgetLength(run: Run, list: Entity): void {
  run.state.set(list.cell(Key.Length), unknownValue());
}

export function newList(at: Site, variant: usize = 0): Value {
  const list = at.allocate(EntityKind.List, variant);
  at.run.state.set(list.cell(Key.Length), Value.constant(ConstantCode.Integer, 0));
  return Value.of(list);
}

export function listOf(at: Site, items: Value[], variant: usize = 0): Value {
  const list = newList(at, variant);
  for (let index = 0; index < items.length; index++) append(at.run, list, items[index]);
  return list;
}

/** Null unless it is one list of a known length. */
export function itemsOf(run: Run, value: Value): Value[] | null {
  const length = value.entities.length === 1 ? lengthOf(run, value.entities[0]) : -1;
  if (length < 0) return null;
  const items: Value[] = [];
  for (let index = 0; index < length; index++) {
    const item = own(run, value.entities[0], indexKey(index));
    if (item === null) return null;
    items.push(partOf(run, value, item));
  }
  return items;
}

export function clear(run: Run, value: Value): void {
  if (value.entities.length !== 1) return;
  const entity = value.entities[0];
  for (let index = 0; index < entity.cells.length; index++) {
    const cell = entity.cells[index];
    if (isMember(cell.key) || cell.key <= Key.Keys) run.state.set(cell, run.slots.missing);
  }
  if (entity.kind === EntityKind.List) run.state.set(entity.cell(Key.Length), Value.constant(ConstantCode.Integer, 0));
}

export function append(run: Run, list: Value, item: Value): void {
  const length = list.entities.length === 1 ? lengthOf(run, list.entities[0]) : -1;
  if (length < 0 || length >= MAX_ITEMS) appendAny(run, list, item);
  else {
    writeCell(run, list.entities[0].cell(indexKey(length)), item, true);
    run.state.set(list.entities[0].cell(Key.Length), Value.constant(ConstantCode.Integer, length + 1));
  }
}

/** Any number of them. */
export function appendAny(run: Run, list: Value, item: Value | null): void {
  for (let index = 0; index < list.entities.length; index++) {
    if (item !== null) writeCell(run, list.entities[index].cell(Key.Any), item, false);
    if (list.entities[index].kind === EntityKind.List) forgetLength(run, list.entities[index]);
  }
}

export function appendAll(at: Site, list: Value, source: Value, skipped: i32 = 0): void {
  // Go's nil slice.
  if (source.isSteady && source.kind === ConstantCode.Null) return;
  const items = itemsOf(at.run, source);
  if (items === null) appendAny(at.run, list, element(at, source, PartCode.Item));
  for (let index = skipped; items !== null && index < items.length; index++) append(at.run, list, items[index]);
}

// ── Parts ──

/** Any one of them. */
export function element(at: Site, source: Value, part: PartCode): Value {
  const run = at.run;
  let found: Value | null = null;
  for (let index = 0; index < source.entities.length; index++) {
    found = join(found, elementOf(at, source.entities[index], part));
  }
  const type = source.type;
  const any = found === null ? at.opaque() : newChoice(found.withMay(0, May.Missing).unsteady());
  return typed(run, partOf(run, source, any), type === null || part === PartCode.Key ? null : type.element);
}

/** Two items of one list need not be the same one, so an `Overwrite` of one must not hold for the other. */
function newChoice(value: Value): Value {
  if (value.entities.length < 2) return value;
  const copy = value.copy();
  copy.entities = value.entities.slice();
  return copy;
}

function elementOf(at: Site, entity: Entity, part: PartCode): Value | null {
  const run = at.run;
  const isMap = entity.kind === EntityKind.Map;
  if (part === PartCode.Key || (isMap && part === PartCode.Item && at.module.isPython)) {
    return join(opaqueMember(entity, Key.Keys), own(run, entity, Key.Keys));
  }
  let found: Value | null =
    entity.kind === EntityKind.Opaque || entity.root.isShared ? opaqueMember(entity, Key.Any) : null;
  const takesNamed = entity.kind !== EntityKind.Opaque || part === PartCode.Value;
  for (let index = 0; index < entity.cells.length; index++) {
    const key = entity.cells[index].key;
    const value = key < 0 || key === Key.Any || (takesNamed && isMember(key)) ? own(run, entity, key) : null;
    if (value !== null && value !== run.slots.missing) found = join(found, run.state.cleaned(value));
  }
  run.spend(entity.cells.length >> 2);
  if (!isMap || part !== PartCode.Item || found === null) return found;
  return listOf(at, [elementOf(at, entity, PartCode.Key) as Value, found], 1);
}

/** Copies the members of one object onto another, as `{ ...source }` does. */
export function spread(at: Site, target: Value, source: Value, except: i32[]): void {
  const run = at.run;
  const keys: i32[] = [];
  let unseen: Value | null = null;
  for (let index = 0; index < source.entities.length; index++) {
    const entity = source.entities[index];
    if (entity.kind === EntityKind.Opaque) unseen = join(unseen, opaqueMember(entity, Key.Any));
    unseen = join(unseen, own(run, entity, Key.Any));
    const sourceKeys = own(run, entity, Key.Keys);
    if (sourceKeys !== null) writeKey(run, target, sourceKeys);
    for (let at = 0; at < entity.cells.length; at++) {
      const key = entity.cells[at].key;
      if (isMember(key) && own(run, entity, key) !== null && !keys.includes(key) && !except.includes(key))
        keys.push(key);
    }
    run.spend(entity.cells.length);
  }
  if (unseen !== null) spreadUnseen(run, target, partOf(run, source, unseen), except);
  for (let index = 0; index < keys.length; index++) spreadMember(run, target, source, keys[index]);
}

export function spreadUnseen(run: Run, target: Value, unseen: Value, except: i32[]): void {
  for (let index = 0; index < target.entities.length; index++) {
    const entity = target.entities[index];
    for (let at = 0; at < entity.cells.length; at++) {
      const old = isMember(entity.cells[at].key) ? run.state.get(entity.cells[at]) : null;
      if (old === null) continue;
      const kept = old.unsteady().withMay(May.Overwritten).withOverwrite(null);
      run.state.set(entity.cells[at], old.taint === null ? kept.withTaint(unseen.taint) : kept);
    }
    writeCell(run, entity.cell(Key.Any), unseen, false);
    for (let at = 0; at < except.length; at++) run.state.set(entity.cell(except[at]), undefinedValue());
  }
}

function spreadMember(run: Run, target: Value, source: Value, key: i32): void {
  // As in `...(isSet && { key })`.
  let mayLack = source.mayBe(May.Absent) || (source.isOnly(EntityKind.Record) && source.mayBe(May.False));
  let value: Value | null = null;
  for (let index = 0; index < source.entities.length; index++) {
    const found = through(source, own(run, source.entities[index], key));
    mayLack = mayLack || found === null || found.mayBe(May.Missing);
    if (found !== null && found !== run.slots.missing) value = join(value, found.withMay(0, May.Missing));
  }
  for (let index = 0; value !== null && index < target.entities.length; index++) {
    const isSure = !mayLack && target.entities.length === 1;
    writeCell(run, target.entities[index].cell(key), partOf(run, source, value), isSure);
  }
}

/** How a source's value came to be this one, or to be held by it at any depth. */
export function taintIn(run: Run, value: Value | null): Step | null {
  if (value === null || !run.contract.forbidsFlow) return null;
  return searchValue(run, value, null);
}

function searchValue(run: Run, value: Value, seen: Set<u64> | null): Step | null {
  let taint = run.state.cleaned(value).taint;
  for (let index = 0; taint === null && index < value.entities.length; index++) {
    taint = searchEntity(run, value, value.entities[index], seen);
  }
  return taint;
}

function searchEntity(run: Run, holder: Value, entity: Entity, earlier: Set<u64> | null): Step | null {
  const pointee = entity.kind === EntityKind.Pointer ? entity.pointee : null;
  const isEmpty = entity.cells.length === 0 || (entity.cells.length === 1 && entity.cells[0].key === Key.Born);
  if ((isEmpty && pointee === null) || run.state.hasMark(entity.find(Key.Clean))) return null;
  const seen = earlier === null ? new Set<u64>() : earlier;
  // An `Overwrite` may hide from one holder what another finds.
  const visit =
    holder.entities.length > 1 ? pair(entity.serial, addressOf(holder.entities) as i32) : pair(entity.serial, 0);
  if (seen.has(visit)) return null;
  seen.add(visit);
  const cells = pointee === null ? entity.cells : [pointee];
  let taint: Step | null = null;
  for (let index = 0; taint === null && index < cells.length; index++) {
    const value = through(holder, run.state.get(cells[index]));
    const member = cells[index].member;
    if (value !== null) taint = searchValue(run, value, seen);
    if (taint === null && member !== null && (value === null || value.mayBe(May.Missing))) {
      taint = searchEntity(run, Value.of(member), member, seen);
    }
  }
  return taint;
}
