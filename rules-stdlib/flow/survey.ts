// Most functions have nothing to do with most rules. A survey runs a function once for all the rules, as if there were
// none and down every branch, to learn what it can reach. A rule then runs it only if that code spells the rule's names.

import { Contract, noNames } from './contract';
import { Definition } from './definitions';
import { Solution, solve } from './entries';
import { Library } from './models';
import { Module, Procedure } from './program';
import { addressOf, World } from './run';
import { Sides } from './sides';

class Reach {
  constructor(
    readonly solution: Solution,
    /** The top-level code of the files whose loading may have made a value that it uses. */
    readonly loaded: Procedure[],
  ) {}
}

/** Of one side of a change. */
export class Survey {
  private readonly known: Map<usize, Reach> = new Map<usize, Reach>();

  constructor(readonly world: World) {}

  /** Null where it needs an answer from the host first. */
  reachOf(procedure: Procedure): Reach | null {
    if (!this.known.has(addressOf(procedure))) {
      const solution = solve(this.world, procedure);
      if (solution === null) return null;
      this.known.set(addressOf(procedure), new Reach(solution, this.loadedFor(solution)));
    }
    return this.known.get(addressOf(procedure));
  }

  private loadedFor(solution: Solution): Procedure[] {
    const modules = solution.touched.values();
    const loaded: Procedure[] = [];
    for (let index = 0; index < modules.length; index++) {
      if (!this.world.units.has(modules[index])) continue;
      const unit = this.world.units.get(modules[index]);
      const needed = unit.touched.values();
      loaded.push(unit.module.procedures[0]);
      for (let at = 0; at < needed.length; at++) {
        if (!solution.touched.has(needed[at])) modules.push(needed[at]);
        solution.touched.add(needed[at]);
      }
    }
    return loaded;
  }
}

/** For the rules that see the same files. */
export class Surveys {
  readonly before: Survey;
  readonly after: Survey;

  constructor(
    readonly contract: Contract,
    sides: Sides,
    library: Library,
  ) {
    this.before = new Survey(new World(sides.before, contract, library));
    this.after = new Survey(new World(sides.after, contract, library));
  }
}

/** What some code has of one rule. */
class Traces {
  segments: v128 = noNames();
  isIncluded: bool = false;
  isSelected: bool = false;

  add(other: Traces): void {
    this.segments = v128.or(this.segments, other.segments);
    this.isIncluded = this.isIncluded || other.isIncluded;
    this.isSelected = this.isSelected || other.isSelected;
  }
}

/** Tells, for one rule, the functions that can have no violation. */
export class Filter {
  /** Whether it must be known if a function's callers matter, as where the search starts from the rule's names. */
  needsOpenness: bool = false;
  private readonly known: Map<usize, Traces> = new Map<usize, Traces>();

  constructor(
    private readonly contract: Contract,
    private readonly sides: Sides,
  ) {}

  /** Null where the rule must run it. */
  solutionFor(reach: Reach): Solution | null {
    const contract = this.contract;
    const surveyed = reach.solution;
    if (!surveyed.isUnderstood || (contract.knowsRouters && surveyed.mounts.length > 0)) return null;
    const traces = new Traces();
    const entered = surveyed.entered.values();
    traces.add(this.tracesOf(surveyed.procedure));
    for (let index = 0; index < entered.length; index++)
      traces.add(this.tracesOf(changetype<Procedure>(entered[index])));
    const isOpen = contract.isAnchorAmong(traces.segments);
    const loaded = new Traces();
    for (let index = 0; index < reach.loaded.length; index++) loaded.add(this.tracesOf(reach.loaded[index]));
    // Only a value's way can have a step in a file's loading.
    if (contract.requiresFlow || (contract.forbidsFlow && contract.isAnchorAmong(loaded.segments))) traces.add(loaded);
    else traces.segments = v128.or(traces.segments, loaded.segments);

    const hasAnchor = contract.isAnchorAmong(traces.segments);
    const mayViolate = hasAnchor && traces.isIncluded && traces.isSelected && contract.isEffectAmong(traces.segments);
    if (mayViolate || (this.needsOpenness && hasAnchor && !isOpen)) return null;
    const solution = new Solution(
      surveyed.procedure,
      surveyed.entered,
      surveyed.constructed,
      surveyed.guarding,
      surveyed.touched,
    );
    solution.isOpen = isOpen;
    return solution;
  }

  private tracesOf(procedure: Procedure): Traces {
    if (!this.known.has(addressOf(procedure))) {
      const traces = new Traces();
      const definition = this.sides.outline(procedure.module).byProcedure[procedure.index];
      if (definition === null) traces.segments = this.segmentsAtTop(procedure.module);
      else if (definition.procedures[0] === procedure) traces.segments = this.contract.segmentsIn(definition.words);
      else traces.segments = this.tracesOf(definition.procedures[0]).segments;
      traces.isIncluded = this.contract.includesModule(procedure.module);
      traces.isSelected = this.contract.selects(procedure);
      this.known.set(addressOf(procedure), traces);
    }
    return this.known.get(addressOf(procedure));
  }

  /** An import that keeps its name is spelled wherever it is used. */
  private segmentsAtTop(module: Module): v128 {
    const statements: Definition[] = this.sides.outline(module).statements;
    let segments = noNames();
    for (let index = 0; index < statements.length; index++)
      segments = v128.or(segments, this.contract.segmentsIn(statements[index].words));
    for (let index = 0; index < module.links.length; index++) {
      const link = module.links[index];
      const words = [link.specifier];
      for (let at = 0; at < link.path.length; at++) if (link.path[at] !== link.name) words.push(link.path[at]);
      segments = v128.or(segments, this.contract.segmentsIn(words));
    }
    return v128.or(segments, this.contract.segmentsIn(module.wildcards));
  }
}
