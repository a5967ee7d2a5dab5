// What `object.key` reads and writes, whatever the object is.

import { OpFlag, PartCode, PlaceFlag, RoleCode, Timing } from '../flow-layout';
import {
  bind,
  bindAll,
  findField,
  findMethod,
  implementationsOf,
  lineageOf,
  Method,
  newInstance,
  overridesOf,
  typicalInstance,
} from './classes';
import { overlap } from './contract';
import { Arguments, Cell, Entity, EntityKind, join, May, Must, Value } from './heap';
import { invoke, Manner } from './invoke';
import { element, isVolatile, opaqueMember, own, partOf, spread, through, typed, write, writeCell } from './memory';
import { classesOfType, memberOfNamespace, unitsFor } from './modules';
import { asCondition, asSink, asSource } from './places';
import { Declaration } from './program';
import { Run, Site, undefinedValue } from './run';
import { Key } from './symbols';

/** Of prototypes, pointers and embedded fields, any of which may form a ring. */
const MAX_INDIRECTION = 6;

/** A guard that has yet to run, as it is given to a router or starts a chain. */
export function isGuard(run: Run, value: Value): bool {
  const contract = run.contract;
  if (value.mustBe(Must.Guard)) return true;
  if (contract.timing !== Timing.Before || !overlap(value.sureNames, contract.lasts)) return false;
  for (let index = 0; index < contract.causes.length; index++) {
    const place = contract.causes[index];
    if (place.matches(value.sureNames) && place.constant < 0 && !place.is(PlaceFlag.IfTrue | PlaceFlag.IfFalse)) {
      return true;
    }
  }
  return false;
}

export function load(at: Site, object: Value, key: i32): Value {
  const run = at.run;
  const contract = run.contract;
  const lookup = new Lookup(at, key);
  const found = lookup.in(object, 0);
  // The default export of a module is that module by another spelling, and so is what a pointer points to.
  if (key === Key.Default || key === Key.Pointee) return found.withNames(object.names, object.sureNames);
  const names = contract.member(v128.or(object.names, lookup.typeNames), key);
  const sure = contract.member(
    object.entities.length > 1 ? object.sureNames : v128.or(object.sureNames, lookup.typeNames),
    key,
  );
  const value = asCondition(run, asSource(at, found.withNames(names, sure), names), sure);
  return isGuard(run, object) ? value.withMust(Must.Guard) : value;
}

class Lookup {
  /** The names of the classes that the object turned out to have. */
  typeNames: v128 = i64x2.splat(0);
  /** The object for all of whose entities one method was bound. */
  private bound: Value | null = null;

  constructor(
    private readonly at: Site,
    private readonly key: i32,
  ) {}

  in(object: Value, depth: i32): Value {
    const run = this.at.run;
    if (this.key === Key.Any && !object.has(EntityKind.Namespace)) return element(this.at, object, PartCode.Value);
    let found: Value | null = null;
    for (let index = 0; depth < MAX_INDIRECTION && index < object.entities.length && this.bound !== object; index++) {
      found = join(found, this.inEntity(object, object.entities[index], depth));
    }
    if (found === null) found = partOf(run, object, this.at.opaque());
    const type = object.type;
    return run.state.cleaned(
      type !== null && found.type === null && this.key < 0 ? typed(run, found, type.element) : found,
    );
  }

  private inEntity(object: Value, entity: Entity, depth: i32): Value | null {
    const at = this.at;
    const run = at.run;
    const key = this.key;
    if (entity.kind === EntityKind.Namespace) return memberOfNamespace(at, entity, key);
    if (entity.kind === EntityKind.Pointer) {
      const pointee = run.state.get(entity.pointee as Cell);
      return pointee === null || key === Key.Pointee ? pointee : this.in(pointee, depth + 1);
    }
    // A pointer that is not nil may point to false.
    if (key === Key.Pointee && entity.kind === EntityKind.Opaque) return only(object, entity).unsteady();
    if (key === Key.Pointee || (key === Key.Prototype && entity.kind === EntityKind.Class)) return only(object, entity);

    const lineage = lineageOf(classesOf(at, object, entity));
    // Java has separate names for fields and for methods.
    const called = at.has(OpFlag.Called) && at.module.isJava ? findMethod(at, lineage, key) : null;
    // A static method overrides nothing, so it does not answer to the names of its class's bases.
    const inherits = lineage.length > 0 && (called === null || called.role !== RoleCode.Static);
    if (inherits) this.typeNames = v128.or(this.typeNames, lineage[0].names);
    if (called !== null) return this.method(object, entity, called);
    const field = findField(lineage, key);
    let written = through(object, own(run, entity, key));
    if (written !== null && isVolatile(at, entity)) written = written.unsteady();
    if (written !== null && field !== null) written = typed(run, written, field.type);
    // Overwriting a member of a source ends the flow for that member.
    if (written !== null && !written.mayBe(May.Missing)) {
      return entity.kind === EntityKind.Opaque ? written : partOf(run, object, written);
    }
    let found = field === null ? this.inherited(object, entity, lineage, depth) : null;
    if (found !== null && found.has(EntityKind.Function))
      return written === null ? found : join(found, present(run, written));
    if (found === null) found = this.unwritten(entity, lineage, field);
    if (written !== null) found = join(found, present(run, written));
    return partOf(run, object, join(found, present(run, own(run, entity, Key.Any))) as Value);
  }

  /** A method, a class's own member, or what a prototype or an embedded field has. */
  private inherited(object: Value, entity: Entity, lineage: Entity[], depth: i32): Value | null {
    const run = this.at.run;
    for (let index = 0; index < lineage.length; index++) {
      const isFunction = lineage[index].kind === EntityKind.Function;
      const shared = own(run, lineage[index], this.key);
      if (isFunction) return this.in(new Lookup(this.at, Key.Prototype).in(Value.of(lineage[index]), 0), depth + 1);
      if (shared === null || lineage[index].kind !== EntityKind.Class) continue;
      if (!this.at.module.isPython || !shared.has(EntityKind.Function)) return shared;
      if (findMethod(this.at, lineage.slice(0, index), this.key) !== null) break;
      return entity.kind === EntityKind.Class && entity.class !== null ? shared : bindAll(this.at, shared, object);
    }
    const method = findMethod(this.at, lineage, this.key);
    return method !== null ? this.method(object, entity, method) : this.promoted(object, entity, lineage, depth);
  }

  private method(object: Value, entity: Entity, method: Method): Value | null {
    const at = this.at;
    if (object.entities.length > 1 && haveSameMethod(object, this.key)) this.bound = object;
    const receiver = this.bound === object ? object : only(object, entity);
    if (method.role === RoleCode.Getter && entity.kind !== EntityKind.Class && !method.isAbstract) {
      return invoke(at, method.home, method.procedures[0], new Arguments().shifted(0, receiver), Manner.Call);
    }
    if (entity.kind === EntityKind.Class) return bind(at, method, method.role === RoleCode.Static ? receiver : null);
    if (!method.isAbstract && entity.kind !== EntityKind.Opaque) return bind(at, method, receiver);
    const implementations = method.isAbstract
      ? implementationsOf(at, method, this.key)
      : overridesOf(at, classesOf(at, object, entity)[0], method, this.key);
    let found: Value | null = method.isAbstract ? null : bind(at, method, receiver);
    for (let index = 0; index < implementations.length; index++) {
      const instance = newInstance(at, EntityKind.Opaque, implementations[index].home).withTaint(object.taint);
      found = join(found, bind(at, implementations[index], instance));
    }
    return found === null ? bind(at, method, receiver) : found;
  }

  private promoted(object: Value, entity: Entity, lineage: Entity[], depth: i32): Value | null {
    const definition = lineage.length > 0 ? lineage[0].class : null;
    for (let index = 0; definition !== null && index < definition.fields.length; index++) {
      const field = definition.fields[index];
      if (!field.isEmbedded || !declares(this.at, field, this.key, depth)) continue;
      return this.in(new Lookup(this.at, field.name).in(only(object, entity), depth + 1), depth + 1);
    }
    return null;
  }

  private unwritten(entity: Entity, lineage: Entity[], field: Declaration | null): Value {
    const run = this.at.run;
    const type = field !== null ? field.type : null;
    if (entity.kind === EntityKind.Opaque && lineage.length > 0 && type === null) {
      const typical = typicalInstance(this.at, lineage[0]);
      const usual = typical !== null ? own(run, typical, this.key) : null;
      if (usual !== null && usual.entities.length > 0) return usual.withMay(0, May.Missing);
    }
    const isClosed = entity.kind === EntityKind.Record && !entity.isShared && !isVolatile(this.at, entity);
    return isClosed ? undefinedValue() : typed(run, opaqueMember(entity, this.key), type);
  }
}

function present(run: Run, value: Value | null): Value | null {
  return value === null || value === run.slots.missing ? null : value.withMay(0, May.Missing);
}

/** Then it is called once, and what it writes to its receiver is written to whichever that is. */
function haveSameMethod(object: Value, key: i32): bool {
  const first = object.entities[0];
  const firstClasses = first.classes;
  for (let index = 0; index < object.entities.length; index++) {
    const entity = object.entities[index];
    const classes = entity.classes;
    if (entity.kind !== first.kind || entity.kind === EntityKind.Class || entity.find(key) !== null) return false;
    if (classes === null || firstClasses === null ? classes !== firstClasses : classes[0] !== firstClasses[0])
      return false;
  }
  return true;
}

function only(object: Value, entity: Entity): Value {
  if (object.entities.length === 1) return object;
  const copy = object.copy();
  copy.entities = [entity];
  return copy;
}

export function classesOf(at: Site, object: Value, entity: Entity): Entity[] {
  if (entity.kind === EntityKind.Class) return [entity];
  const classes = entity.classes;
  return classes !== null ? classes : classesOfType(at, entity.kind === EntityKind.Opaque ? object.type : null);
}

/** Whether an embedded field has the member, or has a field that has. */
function declares(at: Site, embedded: Declaration, key: i32, depth: i32): bool {
  const lineage = lineageOf(classesOfType(at, embedded.type));
  if (findField(lineage, key) !== null || findMethod(at, lineage, key) !== null) return true;
  const definition = lineage.length > 0 && depth < MAX_INDIRECTION ? lineage[0].class : null;
  for (let index = 0; definition !== null && index < definition.fields.length; index++) {
    if (definition.fields[index].isEmbedded && declares(at, definition.fields[index], key, depth + 1)) return true;
  }
  return false;
}

export function store(at: Site, object: Value, key: i32, given: Value): void {
  const value = asSink(at, given, at.run.contract.member(object.names, key));
  // A method of an object literal is entered with that object as `this`.
  const method = value.isOnly(EntityKind.Function) && object.isOnly(EntityKind.Record) ? value.entities[0] : null;
  if (method !== null && method.home === null && method.frame === at.frame) method.home = object.entities[0];
  storeIn(at, object, key, value, 0);
}

function storeIn(at: Site, object: Value, key: i32, value: Value, depth: i32): void {
  const run = at.run;
  if (object.entities.length === 0 || depth >= MAX_INDIRECTION) return;
  const entity = object.entities[0];
  if (entity.kind === EntityKind.Namespace) {
    const units = unitsFor(at, entity, key);
    if (units.length > 0) writeCell(run, units[0].globals.cell(key), value, true);
  } else if (object.has(EntityKind.Pointer)) storeThrough(at, object, key, value, depth);
  else if (key === Key.Pointee && value.entities.length > 0 && !value.has(EntityKind.Opaque))
    spread(at, object, value, []);
  else if (key === Key.Pointee) write(run, object, Key.Any, value);
  else if (entity.classes === null || !storeByClass(at, object, key, value, depth)) write(run, object, key, value);
}

function storeThrough(at: Site, pointer: Value, key: i32, value: Value, depth: i32): void {
  for (let index = 0; index < pointer.entities.length; index++) {
    const cell = pointer.entities[index].pointee;
    const pointee = cell !== null ? at.run.state.get(cell) : null;
    if (cell !== null && key === Key.Pointee) writeCell(at.run, cell, value, pointer.entities.length === 1);
    else if (pointee !== null) storeIn(at, pointee, key, value, depth + 1);
  }
}

/** Through a setter, or into an embedded field. */
function storeByClass(at: Site, object: Value, key: i32, value: Value, depth: i32): bool {
  const lineage = lineageOf(object.entities[0].classes as Entity[]);
  const setter = findMethod(at, lineage, key, true);
  if (setter !== null) {
    invoke(at, setter.home, setter.procedures[0], new Arguments().add(value).shifted(0, object), Manner.Call);
    return true;
  }
  const definition = lineage.length > 0 && findField(lineage, key) === null ? lineage[0].class : null;
  for (let index = 0; definition !== null && index < definition.fields.length; index++) {
    const field = definition.fields[index];
    if (!field.isEmbedded || !declares(at, field, key, depth)) continue;
    storeIn(at, load(at, object, field.name), key, value, depth + 1);
    return true;
  }
  return false;
}
