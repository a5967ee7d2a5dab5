// What each instruction does. `grammars/flow/ir.ts` says what they mean.

import { ConstantCode, NoteCode, OpCode, OpFlag, PartCode, ShapeCode, SpreadCode, Timing } from '../flow-layout';
import { addAll, dispatch } from './calls';
import { newInstance } from './classes';
import { overlap } from './contract';
import { Arguments, Entity, EntityKind, join, May, Must, Step, Value } from './heap';
import { reachAnnotated } from './invoke';
import { isGuard, load, store } from './members';
import { append, appendAll, element, keyAt, newList, own, remove, spread, typed, writeKey } from './memory';
import { importOf, valueOfType } from './modules';
import { operate } from './operators';
import { asSink, asSource } from './places';
import { Instruction } from './program';
import { routerOf } from './routers';
import { addressOf, Call, Site, unknownValue } from './run';
import { indexKey, isMember, Key, spells, symbolFor } from './symbols';
import { cellOf, readGlobal, readVariable, takeParameter, writeVariable } from './variables';

export function perform(at: Site): Value | null {
  const run = at.run;
  const frame = at.frame;
  const it = at.instruction;
  switch (it.op) {
    case OpCode.Constant:
      return Value.constant(it.a, it.a === ConstantCode.String ? it.name : it.b);
    case OpCode.Parameter:
      return parameter(at);
    case OpCode.Read:
      return readVariable(at);
    case OpCode.Global:
      return readGlobal(at, it.name);
    case OpCode.Write:
      return writeVariable(at);
    case OpCode.Address:
      return pointerTo(at);
    case OpCode.Import:
      return importOf(run, frame.unit, it.name);
    case OpCode.Object:
      return newObject(at);
    case OpCode.Load:
      return load(at, frame.value(it.a), keyAt(at));
    case OpCode.Store:
      if (it.b !== 0) writeKey(run, frame.value(it.a), frame.value(it.b));
      store(at, frame.value(it.a), keyAt(at), frame.value(it.c));
      return frame.value(it.c);
    case OpCode.Delete:
      remove(run, frame.value(it.a), keyAt(at));
      return unknownValue();
    case OpCode.Append:
      append(run, frame.value(it.a), frame.value(it.b));
      return frame.value(it.a);
    case OpCode.Spread:
      return spreadInto(at, frame.value(it.a), frame.value(it.b));
    case OpCode.Element:
      return partAt(at, iterated(at, frame.value(it.a)));
    case OpCode.Unpack:
      return unpack(at, frame.value(it.a));
    case OpCode.Operate:
      return operate(at, it.a, operandsAt(at));
    case OpCode.Cast:
      return typed(run, frame.value(it.a), at.module.types[it.b]);
    case OpCode.Function:
      return newClosure(at);
    case OpCode.Class:
      return newClass(at);
    case OpCode.Extend:
      return extend(at, frame.value(it.a), frame.value(it.b));
    case OpCode.Super:
      return superclasses(at);
    case OpCode.Decorate:
      return decorate(at, frame.value(it.a), frame.value(it.b));
    case OpCode.Call:
      return dispatch(callAt(at));
    case OpCode.Await:
      return awaited(at, frame.value(it.a));
    case OpCode.Yield:
      return yieldFrom(at, frame.yielded as Value);
    case OpCode.Enter:
      return enter(at, frame.value(it.a));
    case OpCode.Leave:
      if (opensBlock(at, frame.value(it.a))) run.state.blocks = max(0, run.state.blocks - 1);
      return unknownValue();
    case OpCode.Caught:
      return join(at.opaque(), frame.exception);
    default:
      return passUnknown(at);
  }
}

/** A Python type such as `CurrentUser = Annotated[User, Depends(f)]` is lowered to a function that gives the argument. */
function parameter(at: Site): Value | null {
  const parameters = at.frame.procedure.parameters;
  const type = parameters[at.instruction.a].type;
  const alias = at.module.isPython && at.frame.arguments.isOpen ? valueOfType(at, type) : null;
  const isGiven = alias !== null && alias.isOnly(EntityKind.Function);
  const value = isGiven ? dispatch(new Call(at, alias as Value, new Arguments())) : takeParameter(at);
  const isLast = at.module.isPython && at.instruction.a === parameters.length - 1;
  if (isLast && value !== null && at.run.contract.wantsGuard) reachAnnotated(at.run, at.frame);
  return value;
}

function passUnknown(at: Site): Value {
  const run = at.run;
  const step = new Step(null, NoteCode.Unknown, at.frame, at.span, at.instruction.name);
  run.events++;
  if (run.state.unknown === null) run.state.unknown = step;
  if (!run.isQuiet) run.unknowns.push(step);
  run.mayThrow();
  return at.opaque();
}

function operandsAt(at: Site): Value[] {
  const operands: Value[] = [];
  for (let index = 1; index <= at.module.listed(at.instruction, 0); index++) {
    operands.push(at.frame.value(at.module.listed(at.instruction, index)));
  }
  return operands;
}

function pointerTo(at: Site): Value {
  const pointer = at.allocate(EntityKind.Pointer);
  pointer.pointee = cellOf(at, at.instruction.a);
  const pointee = readVariable(at);
  return Value.of(pointer).withNames(pointee.names, pointee.sureNames);
}

function newObject(at: Site): Value {
  const shape = at.instruction.a;
  if (at.instruction.b === 0) {
    return shape === ShapeCode.List
      ? newList(at)
      : Value.of(at.allocate(shape === ShapeCode.Map ? EntityKind.Map : EntityKind.Record));
  }
  const type = at.frame.value(at.instruction.b);
  const made = type.isOnly(EntityKind.Class) ? newInstance(at, EntityKind.Instance, type.entities[0]) : at.opaque();
  // The zero value of a Go type that is no struct may be nil, 0 or false.
  const definition = type.isOnly(EntityKind.Class) ? type.entities[0].class : null;
  const mayBeZero = definition !== null && definition.fields.length === 0;
  return made.withNames(type.names, type.sureNames).withMay(mayBeZero ? May.Anything : 0);
}

function spreadInto(at: Site, target: Value, source: Value): Value {
  const except: i32[] = [];
  for (let index = 1; index <= at.module.listed(at.instruction, 0); index++) {
    except.push(at.module.key(at.module.listed(at.instruction, index)));
  }
  if (target.isOnly(EntityKind.List)) appendAll(at, target, source, except.length);
  else spread(at, target, source, except);
  return target;
}

/** What a loop takes its items from, where a class of the project says how it is iterated. */
function iterated(at: Site, source: Value): Value {
  if (!source.isOnly(EntityKind.Instance) || at.instruction.b !== PartCode.Item) return source;
  const method = load(
    at,
    source,
    symbolFor(at.module.isPython ? '__iter__' : at.module.isJava ? 'iterator' : 'Symbol.iterator'),
  );
  const iterator = method.has(EntityKind.Function) ? dispatch(new Call(at, method, new Arguments())) : null;
  return iterator !== null ? iterator : source;
}

function partAt(at: Site, source: Value): Value {
  const type = source.type;
  // Ranging over a channel gives its items in the place of the keys.
  const isChannel = type !== null && type.path.length === 1 && spells(type.path[0], 'chan');
  const names = at.run.contract.member(source.names, Key.Any);
  return asSource(
    at,
    element(at, source, isChannel ? PartCode.Item : at.instruction.b).withNames(names, i64x2.splat(0)),
    names,
  );
}

/** What is known of a call's one result from outside the project is known of its last, which in Go is the error. */
function unpack(at: Site, source: Value): Value {
  const item = load(at, source, indexKey(at.instruction.b));
  if (!at.module.isGo || source.has(EntityKind.List)) return item;
  if (!at.has(OpFlag.Last)) return at.instruction.b === 0 ? source.withMay(May.Anything) : item;
  const error = item.withMay(0, ~source.may & May.Unguarded).copy();
  error.cleansIfFalse = source.cleansIfFalse;
  return error;
}

function newClosure(at: Site): Value {
  const procedure = at.module.procedures[at.instruction.a];
  const closure = at.allocate(EntityKind.Function);
  if (closure.procedures === null) closure.procedures = [procedure];
  at.run.made.set(addressOf(procedure), closure);
  const names = at.run.contract.procedure(procedure);
  return Value.of(closure).withNames(names, names);
}

function newClass(at: Site): Value {
  const definition = at.module.classes[at.instruction.a];
  const entity = at.allocate(EntityKind.Class);
  entity.class = definition;
  entity.name = definition.name;
  entity.names = at.run.contract.root(definition.name);
  for (let index = 0; index < definition.methods.length; index++)
    at.run.made.set(addressOf(definition.methods[index]), entity);
  return Value.of(entity).withNames(entity.names, entity.names);
}

function extend(at: Site, subclass: Value, base: Value): Value {
  if (!subclass.isOnly(EntityKind.Class) || subclass.entities[0].isShared) return subclass;
  const entity = subclass.entities[0];
  const bases = entity.classes === null ? ([] as Entity[]) : (entity.classes as Entity[]);
  entity.classes = bases;
  entity.names = v128.or(entity.names, base.names);
  for (let index = 0; index < base.entities.length; index++) {
    if (!bases.includes(base.entities[index])) bases.push(base.entities[index]);
    entity.names = v128.or(entity.names, base.entities[index].names);
  }
  at.run.spend(bases.length);
  return subclass;
}

/** A class with the same bases and no methods of its own. */
function superclasses(at: Site): Value {
  const home = at.frame.home;
  const bases = at.allocate(EntityKind.Class);
  if (home !== null) {
    bases.classes = home.classes;
    bases.names = home.names;
  }
  return Value.of(bases);
}

/** One from outside the project leaves the function as it is, and does not call it: most only register or cache it. */
function decorate(at: Site, decorator: Value, target: Value): Value | null {
  const run = at.run;
  const isNamed = overlap(decorator.names, run.contract.lasts);
  const isChain = run.contract.timing === Timing.Before && isGuard(run, decorator);
  if (isChain || (run.contract.timing === Timing.Around && decorator.mustBe(Must.Guard))) markGuarded(target);
  if (target.isOnly(EntityKind.Function) && !target.entities[0].isShared && routerOf(decorator) !== null)
    target.entities[0].router = routerOf(decorator);
  const isInProject =
    decorator.has(EntityKind.Function) || decorator.has(EntityKind.Class) || decorator.has(EntityKind.Instance);
  if (isNamed || isChain || !isInProject) return target;
  const result = dispatch(new Call(at, decorator, new Arguments().add(target)));
  if (result !== null && result.mustBe(Must.Guard) && result.has(EntityKind.Opaque)) return markGuarded(target);
  // A class's decorator may give nothing, and so keep it.
  return result === null
    ? null
    : result.entities.length === 0 || result.isOnly(EntityKind.Opaque)
      ? target
      : result.withNames(target.names, target.sureNames);
}

function markGuarded(target: Value): Value {
  for (let index = 0; index < target.entities.length; index++) {
    if (!target.entities[index].isShared) target.entities[index].isGuarded = true;
  }
  return target;
}

function callAt(at: Site): Call {
  const it = at.instruction;
  const module = at.module;
  const args = new Arguments();
  if (it.b !== 0) args.receiver = at.frame.value(it.b);
  for (let index = 0; index < module.listed(it, 0); index++) {
    const value = at.frame.value(module.listed(it, 1 + index * 3));
    const keyword = module.key(module.listed(it, 2 + index * 3));
    const spreading = module.listed(it, 3 + index * 3);
    if (spreading === SpreadCode.Positions) addAll(at, args, value);
    else if (spreading === SpreadCode.Keywords) addKeywords(at, args, value);
    else if (keyword !== Key.None) args.add(asSink(at, value, at.run.contract.root(keyword)), keyword);
    else if (args.rest !== null) args.rest = join(args.rest, value);
    else args.add(value);
  }
  const callee = at.frame.procedure.instruction(it.a);
  const qualifier = callee.op === OpCode.Load ? spellingOf(at, at.frame.procedure.instruction(callee.a)) : Key.None;
  return new Call(at, at.frame.value(it.a), args, spellingOf(at, callee), qualifier);
}

function spellingOf(at: Site, it: Instruction): i32 {
  if (it.op === OpCode.Read) return at.module.variables[it.a].name;
  return (it.op === OpCode.Load || it.op === OpCode.Global) && it.name > 0 ? it.name : Key.None;
}

/** `**options` */
function addKeywords(at: Site, args: Arguments, options: Value): void {
  const copy = Value.of(at.allocate(EntityKind.Map, args.values.length + 1));
  spread(at, copy, options, []);
  const cells = copy.entities[0].cells;
  for (let index = 0; index < cells.length; index++) {
    const value = own(at.run, copy.entities[0], cells[index].key);
    if (value !== null && cells[index].key === Key.Any) args.options = join(args.options, value);
    else if (value !== null && isMember(cells[index].key)) args.add(value, cells[index].key);
  }
}

function awaited(at: Site, value: Value): Value | null {
  at.run.mayThrow();
  if (!value.mayBe(May.Promise)) return value;
  if (!value.mayBe(May.True | May.False)) return null;
  if (!value.mayBe(May.Unguarded) && at.run.contract.timing === Timing.Before) at.run.state.isGuarded = true;
  return value.withMay(0, May.Promise);
}

/** Where `contextmanager` has decorated the generator, the `with` block runs here, and so inside what is open here. */
function yieldFrom(at: Site, generator: Value): Value {
  const run = at.run;
  append(run, generator, at.frame.value(at.instruction.a));
  if (run.contract.timing === Timing.Around && at.module.isPython) {
    const isInside = run.state.blocks > 0 || at.frame.isInside;
    run.state.set(generator.entities[0].cell(Key.Guarded), isInside ? unknownValue() : run.slots.missing);
  }
  return at.opaque();
}

function opensBlock(at: Site, manager: Value): bool {
  const contract = at.run.contract;
  if (contract.timing !== Timing.Around) return false;
  for (let index = 0; index < contract.causes.length; index++) {
    if (contract.causes[index].matches(manager.sureNames)) return true;
  }
  const isGenerator = manager.entities.length === 1 && manager.isOnly(EntityKind.List);
  return isGenerator ? at.run.state.hasMark(manager.entities[0].find(Key.Guarded)) : manager.mustBe(Must.Guard);
}

function enter(at: Site, manager: Value): Value | null {
  if (opensBlock(at, manager)) at.run.state.blocks++;
  // A generator that `contextmanager` has decorated.
  if (manager.isOnly(EntityKind.List)) return element(at, manager, PartCode.Item);
  const method = manager.has(EntityKind.Instance) ? load(at, manager, Key.Enter) : manager;
  return method !== manager && method.has(EntityKind.Function)
    ? dispatch(new Call(at, method, new Arguments()))
    : manager;
}
