// Classes: finding a method, the implementations of an abstract one, and making an instance.

import { DOT } from '../bytes/characters';
import { mix, SEED } from '../bytes/hash';
import { FunctionFlag, ParameterCode, RequestCode, RoleCode } from '../flow-layout';
import { Arguments, Entity, EntityKind, Frame, join, Value } from './heap';
import { invoke, Manner, overloadFor } from './invoke';
import { append, write } from './memory';
import { globalOf, Loading, unitOf } from './modules';
import { asSink } from './places';
import { Class, Declaration, Procedure } from './program';
import { addressOf, nowhere, Site } from './run';
import { joined, Key } from './symbols';

export class Method {
  /** With its overloads. */
  readonly procedures: Procedure[] = [];

  constructor(
    readonly home: Entity,
    /** Where it finds its outer variables. */
    readonly frame: Frame,
  ) {}

  get role(): RoleCode {
    return this.procedures[0].role;
  }

  get isAbstract(): bool {
    return this.procedures.every((procedure) => procedure.is(FunctionFlag.Abstract));
  }
}

/** A class and then its bases, each once. They may include what is no class of the project. */
export function lineageOf(classes: Entity[]): Entity[] {
  const lineage = classes.slice();
  for (let index = 0; index < lineage.length; index++) {
    const bases = lineage[index].kind === EntityKind.Class ? lineage[index].classes : null;
    for (let at = 0; bases !== null && at < bases.length; at++)
      if (!lineage.includes(bases[at])) lineage.push(bases[at]);
  }
  return lineage;
}

/** A method with a body is preferred to an abstract one that is nearer. */
export function findMethod(at: Site, lineage: Entity[], key: i32, isSetter: bool = false): Method | null {
  let found: Method | null = null;
  for (let index = 0; index < lineage.length; index++) {
    const method = ownMethod(at, lineage[index], key, isSetter);
    if (method === null) continue;
    if (found === null || (found.isAbstract && !method.isAbstract)) found = method;
    else if (at.module.isJava && key !== Key.Constructor) addOverloads(found, method);
  }
  return found;
}

function addOverloads(method: Method, inherited: Method): void {
  for (let index = 0; method.frame === inherited.frame && index < inherited.procedures.length; index++) {
    method.procedures.push(inherited.procedures[index]);
  }
}

function ownMethod(at: Site, home: Entity, key: i32, isSetter: bool): Method | null {
  const definition = home.class;
  if (definition === null) return null;
  let method: Method | null = null;
  for (let index = 0; index < definition.methods.length; index++) {
    const procedure = definition.methods[index];
    const isNamed = key === Key.Constructor ? procedure.role === RoleCode.Constructor : procedure.name === key;
    if (!isNamed || procedure.role === RoleCode.Initializer || (procedure.role === RoleCode.Setter) !== isSetter)
      continue;
    if (method === null) method = new Method(home, home.frame as Frame);
    method.procedures.push(procedure);
  }
  if (method !== null || !definition.isOpen || isSetter || key === Key.Constructor || definition.field(key) !== null) {
    return method;
  }
  const written = globalOf(at, (home.frame as Frame).unit, joined(definition.name, DOT, key), []);
  return written !== null && written.isOnly(EntityKind.Function) ? methodOf(home, written.entities[0]) : null;
}

function methodOf(home: Entity, closure: Entity): Method {
  const method = new Method(home, closure.frame as Frame);
  method.procedures.push((closure.procedures as Procedure[])[0]);
  return method;
}

export function findField(lineage: Entity[], key: i32): Declaration | null {
  for (let index = 0; index < lineage.length; index++) {
    const definition = lineage[index].class;
    const field = definition !== null ? definition.field(key) : null;
    if (field !== null) return field;
  }
  return null;
}

/** The method as a value. */
export function bind(at: Site, method: Method, receiver: Value | null): Value {
  const variant = mix(mix(SEED, addressOf(method.procedures[0])), receiver === null ? 0 : receiver.entities[0].serial);
  const closure = at.allocate(EntityKind.Function, variant);
  closure.frame = method.frame;
  closure.procedures = method.procedures;
  closure.home = method.home;
  closure.receiver = receiver;
  const names = at.run.contract.procedure(method.procedures[0]);
  return Value.of(closure).withNames(names, names);
}

/** In Python, a function that a class holds takes the instance first. A method's decorators leave one there. */
export function bindAll(at: Site, functions: Value, receiver: Value): Value {
  const all = functions.copy();
  all.entities = [];
  for (let index = 0; index < functions.entities.length; index++) {
    const original = functions.entities[index];
    if (original.kind !== EntityKind.Function) continue;
    const closure = at.allocate(EntityKind.Function, mix(mix(SEED, original.serial), receiver.entities[0].serial));
    closure.frame = original.frame;
    closure.procedures = original.procedures;
    closure.home = original.home;
    closure.isGuarded = original.isGuarded;
    // After `super()` the call has the receiver.
    if (!receiver.has(EntityKind.Class)) closure.receiver = receiver;
    closure.takesReceiverFirst = original.home === null;
    all.entities = (join(all, Value.of(closure)) as Value).entities;
  }
  return all;
}

/** The methods in the project that a call of an abstract one may run. */
export function implementationsOf(at: Site, declared: Method, key: i32): Method[] {
  const run = at.run;
  const definition = declared.home.class as Class;
  const request = run.world.version.ask(RequestCode.Subtypes, definition.module.path, definition.name, key);
  const found: Method[] = [];
  for (let index = 0; request !== null && index < request.paths.length; index++) {
    const module = run.contract.sees(request.paths[index]) ? run.world.version.module(request.paths[index]) : null;
    for (let next = 0; module !== null && next < module.procedures.length; next++) {
      const procedure = module.procedures[next];
      if (procedure.name !== key || procedure.role !== RoleCode.Method || procedure.is(FunctionFlag.Abstract)) continue;
      const made = unitOf(run, module).made;
      if (made.has(addressOf(procedure))) addImplementation(at, found, declared, made.get(addressOf(procedure)), key);
    }
  }
  return found;
}

/** The methods that may run in the place of one with a body, where the receiver is only known to be some `base`. */
export function overridesOf(at: Site, base: Entity, declared: Method, key: i32): Method[] {
  const definition = base.class;
  if (definition === null || definition.module.isGo || declared.role !== RoleCode.Method) return [];
  // Most classes have no subclass, and then one question does for all their methods.
  const request = at.run.world.version.ask(RequestCode.Subtypes, definition.module.path, definition.name, Key.None);
  if (request === null || request.paths.length === 0) return [];
  const inherited = new Method(base, declared.frame);
  inherited.procedures.push(declared.procedures[0]);
  const below = implementationsOf(at, inherited, key);
  const overrides: Method[] = [];
  for (let index = 0; index < below.length; index++) {
    const method = below[index];
    if (method.home !== base && (!definition.module.isJava || shareArity(method, declared))) overrides.push(method);
  }
  return overrides;
}

/** Or else the one only overloads the other. */
function shareArity(left: Method, right: Method): bool {
  const arities = right.procedures.map<i32>((procedure) => arityOf(procedure));
  for (let index = 0; index < left.procedures.length; index++) {
    if (arities.includes(arityOf(left.procedures[index]))) return true;
  }
  return false;
}

/** `made` is the method's class; or the method itself, where a type need not say what it implements. */
function addImplementation(at: Site, found: Method[], declared: Method, made: Entity, key: i32): void {
  if (made.kind === EntityKind.Function) {
    const method = methodOf(declared.home, made);
    if (arityOf(method.procedures[0]) === arityOf(declared.procedures[0])) found.push(method);
    return;
  }
  for (let index = 0; index < found.length; index++) if (found[index].home === made) return;
  if (lineageOf([made]).includes(declared.home)) found.push(ownMethod(at, made, key, false) as Method);
}

function arityOf(procedure: Procedure): i32 {
  return procedure.parameters.filter((parameter) => parameter.kind !== ParameterCode.Receiver).length;
}

export function newInstance(at: Site, kind: EntityKind, home: Entity): Value {
  const instance = at.allocate(kind, addressOf(home));
  instance.classes = [home];
  if (!at.run.isQuiet && home.class !== null) at.run.constructed.add(addressOf(home.class));
  return Value.of(instance).withNames(home.names, home.names);
}

export function construct(at: Site, home: Entity, given: Arguments): Value | null {
  const instance = newInstance(at, EntityKind.Instance, home);
  const lineage = lineageOf([home]);
  for (let index = lineage.length - 1; index >= 0; index--) {
    const definition = lineage[index].class;
    for (let next = 0; definition !== null && next < definition.methods.length; next++) {
      if (definition.methods[next].role !== RoleCode.Initializer) continue;
      const args = new Arguments().shifted(0, instance);
      if (invoke(at, lineage[index], definition.methods[next], args, Manner.Call) === null) return null;
    }
  }
  const args = given.shifted(0, instance);
  const found = findMethod(at, lineage, Key.Constructor);
  if (found === null) fillFields(at, instance, lineage, args);
  else if (invoke(at, found.home, overloadFor(found.procedures, args), args, Manner.Call) === null) return null;
  return instance;
}

/** As the constructor of a record or a data class does. A base outside the project keeps what no field takes. */
function fillFields(at: Site, instance: Value, lineage: Entity[], args: Arguments): void {
  const run = at.run;
  let fields: Declaration[] = [];
  for (let index = 0; index < lineage.length; index++) {
    const definition = lineage[index].class;
    if (definition !== null) fields = definition.fields.concat(fields);
  }
  for (let index = 0; index < args.values.length; index++) {
    const isNamed = args.keywords[index] !== Key.None;
    const key = isNamed ? args.keywords[index] : index < fields.length ? fields[index].name : Key.Any;
    const value = args.values[index];
    if (key === Key.Any) append(run, instance, value);
    else write(run, instance, key, isNamed ? value : asSink(at, value, run.contract.member(instance.names, key)));
  }
  const rest = args.rest;
  if (rest !== null) append(run, instance, rest);
}

/** What a class's fields hold where nothing says how the instance was made. */
export function typicalInstance(at: Site, home: Entity): Entity | null {
  const run = at.run;
  const known = run.world.typical;
  run.touched.add(addressOf(home));
  if (!known.has(addressOf(home)) && home.isShared) {
    // Until it is made, a constructor that asks for it finds an instance with no fields.
    known.set(addressOf(home), home);
    const outer = home.frame as Frame;
    const loading = new Loading(run, outer.unit.module);
    run.touched = outer.unit.touched;
    const args = new Arguments();
    args.isOpen = true;
    const instance = construct(
      new Site(run, new Frame(outer.procedure, outer.unit, null, null, nowhere()), nowhere()),
      home,
      args,
    );
    loading.finish();
    if (run.hasMissed) run.world.provisional.push(addressOf(home));
    if (instance !== null) known.set(addressOf(home), instance.entities[0]);
  }
  return known.has(addressOf(home)) ? known.get(addressOf(home)) : null;
}
