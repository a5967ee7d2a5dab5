// One entry, followed for one rule; and what all the runs of that rule share on one side of the change.

import { COLON, LINE_FEED } from '../bytes/characters';
import { mix, join as pair, SEED } from '../bytes/hash';
import { Span } from '../bytes/slice';
import { ConstantCode, MAX_FLOW_STEPS, OpFlag, RequestCode } from '../flow-layout';
import { exceed } from '../limits';
import { Limit } from '../message-layout';
import { Contract, holds } from './contract';
import { Arguments, Entity, EntityKind, Frame, join, Mount, Router, Step, Unit, Value } from './heap';
import { Library } from './models';
import { Instruction, Module, Procedure } from './program';
import { Version } from './project';
import { Hit, merged, Slots, State } from './state';
import { joined, Key, textOf } from './symbols';

export function nowhere(): Instruction {
  return changetype<Instruction>(0);
}

export function addressOf<T>(object: T): usize {
  return changetype<usize>(object);
}

/** What a trial found of some calls. See `summaries.ts`. */
export class Summary {
  /** They meet nothing that concerns the rule. */
  isIdle: bool = false;
  /** They hold a source's value, though they hand it to nobody. */
  isOpen: bool = false;
  /** Null where they must be followed. */
  result: Value | null = null;
  changesArguments: bool = false;
  /** As in a `Run`. */
  entered: usize[] = [];
  constructed: usize[] = [];
  touched: usize[] = [];
}

/** The files that have been loaded. */
export class World {
  readonly units: Map<usize, Unit> = new Map<usize, Unit>();
  /** For a class, an instance made with nothing known of its constructor's arguments. */
  readonly typical: Map<usize, Entity> = new Map<usize, Entity>();
  /** Its members are the names that the project does not define. */
  readonly outside: Entity = new Entity(EntityKind.Opaque, null, nowhere());
  /** What was loaded while an answer was missing, and must be loaded again. */
  readonly provisional: usize[] = [];
  /** The other units that were loaded in the present run. */
  readonly fresh: Unit[] = [];
  /** The procedures that have been run to their end with no answer missing. */
  readonly scouted: Set<usize> = new Set<usize>();
  /** The entries whose last run missed one. */
  readonly waiting: Set<usize> = new Set<usize>();
  readonly summaries: Map<u64, Summary> = new Map<u64, Summary>();
  readonly onTrial: Procedure[] = [];
  /** A file's loading was cut short. */
  isIncomplete: bool = false;
  steps: i64 = 0;
  private readonly reaching: Map<u64, bool> = new Map<u64, bool>();

  constructor(
    readonly version: Version,
    readonly contract: Contract,
    readonly library: Library,
  ) {
    this.outside.isShared = true;
  }

  /**
   * Whether a file holds one of the texts, or depends on one that does. Only a script is ever said not to: elsewhere
   * too much can be called with no import.
   */
  mayReach(module: Module, texts: i32[]): bool {
    if (!module.isScript) return true;
    const key = pair(addressOf(module) as i32, addressOf(texts) as i32);
    if (this.reaching.has(key)) return this.reaching.get(key);
    const misses = this.version.host.misses;
    let isFound = false;
    for (let index = 0; !isFound && index < texts.length; index++)
      isFound = holds(module.side.text, textOf(texts[index]));
    if (!isFound && texts.length > 0) {
      const lines = texts.slice(1).reduce<i32>((all, text) => joined(all, LINE_FEED, text), texts[0]);
      const request = this.version.ask(RequestCode.HolderBelow, module.path, lines, Key.None);
      isFound = request !== null && request.paths.length > 0;
    }
    if (this.version.host.misses === misses) this.reaching.set(key, isFound);
    return isFound;
  }

  /** After a run. What was made from a file that must be loaded again goes with it. */
  forgetProvisional(): void {
    for (let next = 0; next < this.provisional.length; next++) {
      const key = this.provisional[next];
      this.units.delete(key);
      this.typical.delete(key);
      for (let index = this.fresh.length - 1; index >= 0; index--) {
        if (!this.fresh[index].touched.has(key)) continue;
        this.provisional.push(addressOf(this.fresh[index].module));
        this.fresh.splice(index, 1);
      }
    }
    this.provisional.length = 0;
    this.fresh.length = 0;
  }
}

let runs = 0;

/** Whatever gives a value here gives null where no path goes on. */
export class Run {
  readonly contract: Contract;
  state: State;
  /** The paths that the current block has left by an exception. */
  thrown: State | null = null;
  exception: Value | null = null;
  /** How many frames would catch one. */
  handlers: i32 = 0;
  /** It only sets the scene, so what it meets is no finding and what it calls is not called. */
  isQuiet: bool = false;
  isLoading: bool = false;
  /** Its results will be thrown away: it only finds out what to ask the host, and so follows no procedure twice. */
  isScout: bool = false;
  readonly visited: Set<usize> = new Set<usize>();
  /** How often it has passed over a procedure that still misses an answer. */
  revisits: i32 = 0;
  hasStopped: bool = false;
  /** It only asks whether a call concerns the rule, and stops as soon as it does. */
  isTrial: bool = false;
  /** The summaries that have stood for calls. */
  readonly summaries: Set<usize> = new Set<usize>();
  hasSkipped: bool = false;
  /** The addresses of the modules whose code or objects it has used, and of those in whose objects it has put a source's value or a function. */
  touched: Set<usize> = new Set<usize>();
  readonly filled: Set<usize> = new Set<usize>();
  /** A source's value is in an object that a file shares, or was thrown. */
  hasLeaked: bool = false;
  hasThrownTaint: bool = false;
  /** The lowest serial number of an entity that has been given an object or a source's value. */
  oldestFilled: i32 = i32.MAX_VALUE;

  readonly hits: Hit[] = [];
  readonly entered: Set<usize> = new Set<usize>();
  readonly constructed: Set<usize> = new Set<usize>();
  /** The procedures that have turned out to be guards. */
  readonly guarding: Set<usize> = new Set<usize>();
  /** The function, or the class, last made of each procedure. */
  made: Map<usize, Entity> = new Map<usize, Entity>();
  /** Counts whatever concerns the rule. A call that adds nothing to it need not be followed twice. */
  events: i32 = 0;
  /** It has held a source's value, or made a call whose verdict depends on the rest of the path, and so on its callers. */
  isOpen: bool = false;
  /** Counts the tainted values that were put where a later call could find them unasked. */
  leaks: i32 = 0;
  readonly costly: Set<usize> = new Set<usize>();
  /** By a call's fingerprint. Null where calls like it must each be followed. */
  readonly results: Map<u64, Value | null> = new Map<u64, Value | null>();
  /** The keys there of the calls that write to their arguments. */
  readonly changingCalls: Set<u64> = new Set<u64>();
  /** The classes of each declared type. */
  readonly classes: Map<usize, Entity[]> = new Map<usize, Entity[]>();
  /** How often middleware has called `next` with a guard in effect, and without. */
  guardedHandovers: i32 = 0;
  openHandovers: i32 = 0;
  /** The function that last returned had guarded on every path, and nothing had before it. */
  hasJustGuarded: bool = false;
  /** With `around`, the calls of a target by their results. */
  readonly queries: Map<Entity, Hit> = new Map<Entity, Hit>();
  /** The router whose route is being followed. */
  router: Router | null = null;
  readonly mounts: Mount[] = [];
  /** The constructs that were met and not understood. */
  readonly unknowns: Step[] = [];
  /** The links that are being looked through. */
  readonly following: usize[] = [];
  steps: i32 = 0;
  private readonly earlierMisses: i32;

  /** Calls, members and files each need the others, so two of them are handed in. */
  constructor(
    readonly world: World,
    readonly entry: Procedure,
    readonly execute: (run: Run, frame: Frame) => Value | null,
    readonly load: (at: Site, object: Value, key: i32) => Value,
    readonly slots: Slots = new Slots(++runs),
  ) {
    this.contract = world.contract;
    this.state = new State(slots);
    this.earlierMisses = world.version.host.misses;
  }

  /** It has needed something that the host has yet to send. */
  get hasMissed(): bool {
    return this.world.version.host.misses !== this.earlierMisses;
  }

  /** A cell has one slot, so a run within a run shares them. */
  trial(): Run {
    const trial = new Run(this.world, this.entry, this.execute, this.load, this.slots);
    trial.isTrial = true;
    return trial;
  }

  /** It has met what a summary cannot stand for. A source alone is not such, unless its value gets somewhere. */
  get hasMatter(): bool {
    const hasHandedOver = this.contract.wantsGuard && this.guardedHandovers + this.openHandovers > 0;
    return (
      hasHandedOver || this.hits.length + this.unknowns.length > 0 || (this.events > 0 && !this.contract.forbidsFlow)
    );
  }

  spend(steps: i32): void {
    this.steps += steps;
    if (this.isTrial && !this.isLoading && this.hasMatter) this.hasStopped = true;
    if (this.steps > MAX_FLOW_STEPS) this.giveUp(Limit.TooManyPaths);
  }

  /** Every trace from a file in `except` is dropped, so there it is enough to stop. A survey leaves it to the rules. */
  giveUp(limit: Limit): void {
    this.hasStopped = true;
    if (this.isLoading) this.world.isIncomplete = true;
    if (this.contract.isSurvey || this.contract.excepts(this.entry.module)) return;
    exceed(limit, textOf(joined(this.entry.module.path, COLON, this.entry.owner)));
  }

  /** Here an exception may leave the path. */
  mayThrow(exception: Value | null = null): void {
    if (this.handlers === 0) return;
    this.thrown = merged(this.thrown, this.state.fork());
    this.exception = join(this.exception, exception);
  }

  report(hit: Hit): void {
    this.events++;
    if (!this.isQuiet) this.hits.push(hit);
  }
}

/** One instruction, as it is being run. */
export class Site {
  constructor(
    readonly run: Run,
    readonly frame: Frame,
    readonly instruction: Instruction,
  ) {}

  get module(): Module {
    return this.frame.unit.module;
  }

  has(flag: OpFlag): bool {
    return this.instruction !== nowhere() && this.instruction.has(flag);
  }

  get span(): Span {
    return this.instruction === nowhere() ? this.frame.procedure.nameSpan : this.instruction.span;
  }

  /**
   * The entity that this instruction makes; `variant` tells several apart. In a loop the first turn has one of its
   * own, so that what it left can be told from what the present turn writes.
   */
  allocate(kind: EntityKind, variant: u64 = 0): Entity {
    const frame = this.frame;
    const state = this.run.state;
    if (frame.entities === null) frame.entities = new Map<u64, Entity>();
    const known = frame.entities as Map<u64, Entity>;
    const key = mix(mix(mix(SEED, addressOf(this.instruction)), variant), kind);
    if (!known.has(key)) known.set(key, new Entity(kind, frame, this.instruction));
    let entity = known.get(key);
    if (state.get(entity.cell(Key.Born)) !== null) {
      if (entity.later === null) entity.later = new Entity(kind, frame, this.instruction);
      entity = entity.later as Entity;
      const clean = entity.find(Key.Clean);
      if (clean !== null) state.set(clean, this.run.slots.missing);
    }
    state.set(entity.cell(Key.Born), this.run.slots.missing);
    return entity;
  }

  opaque(variant: usize = 0): Value {
    return Value.of(this.allocate(EntityKind.Opaque, variant));
  }
}

/** A call, with its operands worked out. */
export class Call {
  constructor(
    readonly at: Site,
    readonly callee: Value,
    readonly args: Arguments,
    /** The callee's last two segments, as they are written. */
    readonly name: i32 = Key.None,
    readonly qualifier: i32 = Key.None,
  ) {}

  get run(): Run {
    return this.at.run;
  }

  get lastArgument(): Value {
    const all = this.args.all;
    return all.length > 0 ? all[all.length - 1] : unknownValue();
  }

  /** From 0. */
  argument(position: i32): Value {
    const value = this.args.at(position);
    return value !== null ? value : unknownValue();
  }
}

export function undefinedValue(): Value {
  return Value.constant(ConstantCode.Undefined, 0);
}

export function unknownValue(): Value {
  return Value.constant(ConstantCode.Unknown, 0);
}
