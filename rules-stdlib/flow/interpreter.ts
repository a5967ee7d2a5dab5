// Runs one frame along all its paths. Blocks are taken in the order of the source, so that every path into a block
// has arrived before it runs; where paths meet their states are joined, and a loop turns until that adds nothing.

import { Span } from '../bytes/slice';
import { ExitCode, FunctionFlag, NoteCode, OpCode, OperatorCode, PlaceFlag, Timing } from '../flow-layout';
import { focus, sighting } from './explain/focus';
import { noteEffect } from './explain/guards';
import { watch } from './explain/watch';
import { markClean } from './flows';
import { Cell, Frame, join, May, Step, Value } from './heap';
import { perform } from './instructions';
import { itemsOf, newList, taintIn, write } from './memory';
import { Block, Instruction, Type } from './program';
import { addressOf, nowhere, Run, Site, unknownValue } from './run';
import { Hit, merged, State } from './state';
import { indexKey, spells } from './symbols';
import { cellOf } from './variables';

/** A loop whose conditions are all constant is followed turn by turn, this often in one call. */
const MAX_EXACT_TURNS = 12;

export function execute(run: Run, frame: Frame): Value | null {
  run.touched.add(addressOf(frame.unit.module));
  return new Activation(run, frame).complete();
}

class Activation {
  /** For each block, the paths that have come to it and not yet gone through. */
  private readonly waiting: StaticArray<State | null>;
  /** For each loop, all that has ever come to its start. */
  private readonly looped: Map<i32, State> | null;
  private next: i32 = 0;
  private exactTurns: i32 = 0;
  private isExact: bool = true;
  private result: Value | null = null;
  private returned: State | null = null;
  private thrown: State | null;
  private exception: Value | null;

  constructor(
    private readonly run: Run,
    private readonly frame: Frame,
  ) {
    const blocks = frame.procedure.blocks;
    this.waiting = new StaticArray<State | null>(blocks.length);
    this.looped = blocks.some((block) => block.isLoopHeader) ? new Map<i32, State>() : null;
    this.thrown = run.thrown;
    this.exception = run.exception;
  }

  complete(): Value | null {
    const run = this.run;
    const frame = this.frame;
    const procedure = frame.procedure;
    frame.registers = new StaticArray<Value | null>(procedure.registers + 1);
    if (procedure.is(FunctionFlag.Generator)) frame.yielded = newList(new Site(run, frame, nowhere()));
    this.waiting[0] = run.state;
    while (this.next < procedure.blocks.length && !run.hasStopped) {
      const index = this.next++;
      const state = this.waiting[index];
      this.waiting[index] = null;
      if (state !== null && this.admits(index, state)) this.runBlock(procedure.blocks[index]);
    }
    frame.registers = null;
    run.thrown = this.thrown;
    run.exception = this.exception;
    // Where nothing returns, the last state stays: a file that ends in an endless loop has still defined its names.
    if (this.returned !== null) run.state = this.returned as State;
    return this.result;
  }

  /** Makes the state the run's, unless it brings a loop nothing new. */
  private admits(index: i32, state: State): bool {
    const looped = this.looped;
    if (looped === null || !this.frame.procedure.blocks[index].isLoopHeader) this.run.state = state;
    else if (!looped.has(index) || (this.isExact && this.exactTurns++ < MAX_EXACT_TURNS)) {
      looped.set(index, state.fork());
      this.isExact = true;
      this.run.state = state;
    } else if (looped.get(index).absorb(state)) this.run.state = looped.get(index).fork();
    else return false;
    return true;
  }

  private runBlock(block: Block): void {
    const run = this.run;
    const frame = this.frame;
    const registers = frame.registers as StaticArray<Value | null>;
    run.thrown = null;
    run.exception = null;
    if (block.handler >= 0) run.handlers++;
    run.spend(1 + block.end - block.first);
    let isLive = true;
    for (let register = block.first; isLive && register < block.end; register++) {
      const instruction = frame.procedure.instruction(register);
      const at = new Site(run, frame, instruction);
      let value = focus === null ? perform(at) : watch(at);
      if (value === null && run.contract.isSurvey) value = unknownValue();
      if (value !== null && run.isTrial) touch(run, value);
      registers[register] = value;
      isLive = value !== null;
      if (value !== null && !run.isOpen && !run.isLoading) run.isOpen = holdsSource(run, instruction, value);
      if (isLive && (instruction.op === OpCode.Load || instruction.op === OpCode.Store))
        this.dereference(instruction.a);
      // A member of what may be null. Calls say for themselves when they can throw.
      if (block.handler >= 0 && instruction.op === OpCode.Load && frame.value(instruction.a).mayBe(May.False))
        run.mayThrow();
    }
    if (isLive) this.leave(block);
    if (block.handler >= 0) run.handlers--;
    this.unwind(block);
  }

  /** The path goes on only where a variable whose member was taken is not null. Go calls methods on nil. */
  private dereference(register: i32): void {
    const frame = this.frame;
    const object = frame.value(register);
    if (!object.mayBe(May.Absent) || object.entities.length === 0 || frame.unit.module.isGo) return;
    const it = frame.procedure.instruction(register);
    const cell: Cell | null = it.op === OpCode.Read ? cellOf(new Site(this.run, frame, it), it.a) : null;
    const held = cell !== null && cell.owner === frame.scope ? this.run.state.get(cell) : null;
    if (held !== null && held.entities === object.entities)
      this.run.state.set(cell as Cell, held.withMay(0, May.Absent));
  }

  private unwind(block: Block): void {
    const thrown = this.run.thrown;
    if (thrown === null) return;
    if (block.handler >= 0) {
      this.frame.exception = join(this.frame.exception, this.run.exception);
      this.goTo(block.handler, thrown);
    } else {
      this.thrown = merged(this.thrown, thrown);
      this.exception = join(this.exception, this.run.exception);
    }
  }

  private goTo(index: i32, state: State): void {
    this.waiting[index] = merged(this.waiting[index], state);
    this.next = min(this.next, index);
  }

  private leave(block: Block): void {
    const run = this.run;
    if (block.exit === ExitCode.Jump) this.goTo(block.yes, run.state);
    else if (block.exit === ExitCode.Throw) this.throw(this.frame.value(block.value));
    else if (block.exit === ExitCode.Return) this.return(block);
    else {
      const condition = this.frame.value(block.value);
      const mayBeTrue = run.contract.isSurvey || condition.mayBe(May.True | May.Promise);
      const mayBeFalse = run.contract.isSurvey || condition.mayBe(May.False | May.Promise);
      const other = mayBeTrue && mayBeFalse ? run.state.fork() : run.state;
      if (mayBeTrue && mayBeFalse) this.isExact = false;
      if (mayBeTrue) this.branch(block, true, run.state);
      if (mayBeFalse) this.branch(block, false, other);
    }
  }

  private throw(exception: Value): void {
    if (this.run.isTrial && taintIn(this.run, exception) !== null) this.run.hasThrownTaint = true;
    this.run.mayThrow(exception);
  }

  private branch(block: Block, truth: bool, state: State): void {
    const run = this.run;
    const condition = this.frame.value(block.value);
    run.state = state;
    if (!condition.mayBe(May.Promise)) {
      const isAccepting = !condition.mayBe(truth ? May.TrueUnguarded : May.FalseUnguarded);
      if (focus !== null && isAccepting && !state.isGuarded && run.contract.timing === Timing.Before)
        noteEffect(new Site(run, this.frame, this.frame.procedure.instruction(block.value)), NoteCode.Accepted);
      if (isAccepting && run.contract.timing === Timing.Before) state.isGuarded = true;
      markClean(run, truth ? condition.cleansIfTrue : condition.cleansIfFalse);
      this.narrow(block, block.value, truth, false);
    }
    this.goTo(truth ? block.yes : block.no, state);
  }

  /** A local variable that has been tested is known to be what the test found. */
  private narrow(block: Block, register: i32, truth: bool, isPresence: bool): void {
    const frame = this.frame;
    const module = frame.unit.module;
    const it = frame.procedure.instruction(register);
    if (it.op === OpCode.Operate && !isPresence && (it.a === OperatorCode.Not || it.a === OperatorCode.Nullish)) {
      this.narrow(block, module.listed(it, 1), !truth, it.a === OperatorCode.Nullish);
    } else if (it.op === OpCode.Read && register >= block.first && this.isLastUse(block, register, it)) {
      const cell = cellOf(new Site(this.run, frame, it), it.a);
      const value = cell.owner === frame.scope ? this.run.state.get(cell) : null;
      if (value === null) return;
      // Only where nothing but null is false does "not null" mean true.
      const isTruth =
        !isPresence || !truth || module.isGo || (module.isJava && !mayBeBoolean(module.variables[it.a].type));
      this.run.state.set(cell, isTruth ? value.narrowed(truth) : value.withMay(0, May.Absent));
    }
  }

  private isLastUse(block: Block, register: i32, read: Instruction): bool {
    for (let later = register + 1; later < block.end; later++) {
      const it = this.frame.procedure.instruction(later);
      if (it.op === OpCode.Call || (it.op === OpCode.Write && it.a === read.a)) return false;
    }
    return true;
  }

  private return(block: Block): void {
    const run = this.run;
    const frame = this.frame;
    const yielded = frame.yielded;
    const span = new Span(block.exitStart, block.exitEnd);
    let value = run.state.cleaned(yielded === null ? frame.value(block.value) : yielded);
    if (run.state.isGuarded) value = value.withMay(0, May.Unguarded);
    if (run.state.isGuarded && frame.unit.module.isGo && this.returnsSeveral(block)) markResultsGuarded(run, value);
    if (run.contract.forbidsFlow) value = this.passOut(value, span);
    this.result = join(this.result, value);
    this.returned = merged(this.returned, run.state);
  }

  private returnsSeveral(block: Block): bool {
    return this.frame.procedure.instruction(block.value).op === OpCode.Object;
  }

  private passOut(value: Value, span: Span): Value {
    const contract = this.run.contract;
    const frame = this.frame;
    for (let index = 0; index < contract.effects.length; index++) {
      const place = contract.effects[index];
      if (!place.is(PlaceFlag.Return) || frame.procedure.name === 0 || !contract.selects(frame.procedure)) continue;
      const taint = taintIn(this.run, value);
      if (taint === null && focus !== null) this.run.report(sighting(place, frame, span));
      if (taint === null) continue;
      const hit = new Hit(place, frame, span);
      hit.origin = taint;
      this.run.report(hit);
    }
    const taint = value.taint;
    if (taint === null) return value;
    return value.withTaint(
      contract.excepts(frame.unit.module) ? null : new Step(taint, NoteCode.Return, frame, span, frame.procedure.owner),
    );
  }
}

function mayBeBoolean(type: Type | null): bool {
  return type === null || (type.path.length > 0 && spells(type.path[type.path.length - 1], 'Boolean'));
}

/** Each of several results, so that `ok` or `err == nil` shows in the caller that this path was taken. */
function markResultsGuarded(run: Run, results: Value): void {
  const items = itemsOf(run, results);
  for (let index = 0; items !== null && index < items.length; index++) {
    write(run, results, indexKey(index), items[index].withMay(0, May.Unguarded));
  }
}

function touch(run: Run, value: Value): void {
  for (let index = 0; index < value.entities.length; index++) {
    const root = value.entities[index].root;
    if (root.isShared) run.touched.add(root.origin);
  }
}

/** What a file's loading has read may lie deep in an object that is stored. */
function holdsSource(run: Run, instruction: Instruction, value: Value): bool {
  const isShared = instruction.op === OpCode.Store && value.entities.length > 0 && value.entities[0].isShared;
  return value.taint !== null || (isShared && taintIn(run, value) !== null);
}
