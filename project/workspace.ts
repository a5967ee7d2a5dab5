import { Conversation } from '../ledger/conversation.js';
import type { Bundle } from '../runtime/bundle.js';
import type { Change } from '../runtime/change.js';
import type { Decision } from '../runtime/decision.js';
import { Fault, isFault } from '../runtime/fault.js';
import { judge } from '../runtime/judge.js';
import { readBaseline } from './baseline.js';
import { liveBundle } from './live-rules.js';
import { checkoutTop, homeSeenFrom, type Project, projectAt, projectsCovering } from './projects.js';
import { vendoredGrammars } from './vendor.js';

export const START_FILE = 'start.json';
const NAMELESS = 'nameless';
/** Up to this many files, V8's optimiser costs more at exit than it saves in parsing. */
const SMALL_CHANGE = 50;

export function outOfTime(): Fault {
  return new Fault(
    'limit',
    "the hook was about to pass the client's timeout",
    'run `reqbank gate` to judge the change',
  );
}

/** The projects that one hook of one conversation may touch, their rules, and what went wrong on the way. */
export class Workspace {
  /** For the user. */
  readonly notes = new Set<string>();
  private readonly bundles = new Map<string, Promise<Bundle | undefined>>();
  private readonly covers = new Map<string, Project[]>();
  private isTuned = false;

  /** `home` is the real path of the project that the hooks were installed for; `deadline` is a `Date.now`. */
  constructor(
    readonly home: string,
    readonly conversationId: string | undefined,
    readonly deadline: number,
  ) {}

  /** The state that is about the whole conversation, wherever it works. */
  get conversation(): Conversation {
    return this.conversationIn(projectAt(this.home));
  }

  conversationIn(project: Project): Conversation {
    const { root, bankRoot } = this.outermost(project);
    return Conversation.open(bankRoot, this.conversationId ?? NAMELESS, root);
  }

  /** Nearest first. The folder is a real path. */
  covering(folder: string): Project[] {
    const projects = this.covers.get(folder) ?? projectsCovering(folder, this.home);
    this.covers.set(folder, projects);
    return projects;
  }

  homeFrom(folder: string): Project {
    return homeSeenFrom(folder, this.home);
  }

  /** Nested projects share the start note of the outermost one in their working tree. */
  outermost(project: Project): Project {
    const outer = this.covering(project.root).filter(({ root }) => root !== project.root);
    return outer.findLast(({ root }) => checkoutTop(root) === checkoutTop(project.root)) ?? project;
  }

  /** Nothing where the project has no rules that can be used. The notes then say why. */
  bundle({ bankRoot }: Project): Promise<Bundle | undefined> {
    const load = async (): Promise<Bundle | undefined> => {
      const { bundle, notes } = await liveBundle(bankRoot, this.deadline);
      for (const note of notes) this.notes.add(bankRoot === this.home ? note : `in ${bankRoot}, ${note}`);
      return bundle;
    };
    const bundle = this.bundles.get(bankRoot) ?? this.attempt('no rule is in force', load);
    this.bundles.set(bankRoot, bundle);
    return bundle;
  }

  /** Every judgement that a hook makes. `count` is about how many files the change has. */
  async judge(project: Project, change: Change, count: number): Promise<Decision | undefined> {
    const bundle = await this.bundle(project);
    if (!bundle) return undefined;
    return judge(bundle, change, {
      baseline: readBaseline(project.bankRoot),
      grammars: vendoredGrammars(project.bankRoot, { onNote: (note) => this.notes.add(note), isLenient: true }),
      beforeParsing: () => this.prepareToParse(count),
    });
  }

  /** A step whose failure must not cost the verdicts of the others. `loss` says what it means for the user. */
  async attempt<Result>(loss: string, step: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await step();
    } catch (error) {
      this.notes.add(`${loss}: ${explain(error)}`);
      return undefined;
    }
  }

  private async prepareToParse(count: number): Promise<void> {
    // Parsing is synchronous, and no timer fires between the files of an edit.
    if (Date.now() > this.deadline) throw outOfTime();
    if (this.isTuned) return;
    this.isTuned = true;
    if (count <= SMALL_CHANGE) (await import('node:v8')).setFlagsFromString('--liftoff-only');
  }
}

export function explain(error: unknown): string {
  if (isFault(error)) return `${error.message}; ${error.remedy.replace(/^[A-Z](?=[a-z])/, (c) => c.toLowerCase())}`;
  return `${error instanceof Error ? error.message : String(error)} (this is a bug in reqbank)`;
}
