// The runtime: judges a Change by driving the kernel in a bundle, and gives a Decision.
//
// It sends the files, answers the kernel's questions about syntax (`answers.ts`) and about tests and clauses
// (`replies.ts`), and puts words to the findings (`wording.ts`). It never holds rule logic, and it reaches the machine
// only through the `Platform` that it is given.

import { Presence } from '../rules-stdlib/message-layout.js';
import { Answers, type ParsingOptions, type Platform } from './answers.js';
import { type Baseline, NO_BASELINE } from './baseline.js';
import type { Bundle } from './bundle.js';
import { Callers } from './callers.js';
import type { Change, FileChange, FileChanges, Weakening } from './change.js';
import { ChangedImports } from './changed-imports.js';
import { CAUSES, type Decision } from './decision.js';
import { fileMessage } from './files.js';
import { readCancellable, readFindings, readSkipped } from './findings.js';
import { Kernel } from './kernel.js';
import { OutgoingMessage } from './message.js';
import { type HostReply, replyTo, type TestRunner } from './replies.js';
import type { Store } from './store.js';

export interface JudgeOptions extends ParsingOptions {
  baseline?: Baseline;
  /** Runs the test cases that `require-pass` asks for. Without it they are listed as unverified. */
  runTests?: TestRunner;
  /** The tests of the clauses that block have been run and pass, so every block that is not locked drops to review. */
  haveTestsPassed?: boolean;
  /**
   * For `explain`. The findings are the flow rules' paths through this line of the change's one file, whether or not
   * they hold. With `followsEnds`, a forbidden value is followed on past what ends it.
   */
  focus?: { line: number; followsEnds: boolean };
  /** Where the flow rules keep lowered files from one judgement to the next. */
  store?: Store;
  /** Called after each file, with how many are done. */
  onProgress?: (files: number) => void;
}

export async function judgeOn(
  platform: Platform,
  bundle: Bundle,
  change: Change,
  options: JudgeOptions,
): Promise<Decision> {
  const kernel = Kernel.take(bundle.module);
  // With no project, the changed files are all that imports can be resolved in, so they are needed together.
  if (kernel.importUse && !change.project) change = { ...change, files: await listOf(change.files) };
  const inputs = { readAsset: platform.readAsset, beforeParsing: options.beforeParsing };
  const imports = kernel.importUse ? new ChangedImports(kernel, change, inputs) : undefined;
  const answers = new Answers(kernel, platform, options, imports);
  const callers = kernel.hasCallRules ? new Callers(kernel, change) : undefined;
  try {
    if (options.focus) kernel.focusOn(options.focus.line, options.focus.followsEnds);
    const parents: FileChange[][] = [];
    const files = await addChange(
      kernel,
      answers,
      change,
      options,
      { imports, callers },
      kernel.hasFlowRules ? parents : undefined,
    );
    // A hook sets V8's flags there, and its saved bytecode holds only what ran after that.
    if (kernel.hasFlowRules && files > 0) await options.beforeParsing?.();
    const flow = kernel.hasFlowRules ? await import('./flow/index.js') : undefined;
    await flow?.explore(kernel, { ...options, ...platform, parents, project: change.project });
    await imports?.follow();
    await callers?.finish(answers);
    await answers.finish();
    const replies = await replyTo(kernel.receive('compare'), bundle, platform, options.runTests);
    const weakenings = change.weakenings ?? [];
    kernel.send('settle', settlement(kernel, replies, weakenings, options));
    await answers.finish();

    const traces = flow?.readTraces(kernel.receive('traces')) ?? imports?.traces();
    const sources = { bundle, replies, weakenings, traces, untouched: callers?.untouched };
    const { verdict, findings } = readFindings(kernel.receive('decide'), sources);
    const details = kernel.details();
    readCancellable(details, findings);
    const { skipped, unread } = readSkipped(details);
    if (!options.focus) kernel.release();
    const unverified = [...new Set(replies.flatMap((reply) => reply.unverified ?? []))];
    return { verdict, findings, files: files - unread, unverified, ...(skipped.length > 0 && { skipped }) };
  } finally {
    answers.close();
  }
}

/** Gives how many files the change has. They are read once, so `kept` gathers each parent's for the flow rules. */
async function addChange(
  kernel: Kernel,
  answers: Answers,
  change: Change,
  options: JudgeOptions,
  { imports, callers }: { imports?: ChangedImports; callers?: Callers },
  kept?: FileChange[][],
): Promise<number> {
  kernel.begin(change.isEdit ?? false);
  if (change.command !== undefined) {
    const line = new OutgoingMessage().word(Presence.Absent).word(Presence.Command).string('').string(change.command);
    kernel.send(
      'add',
      line.list(
        [...(change.branches ?? [])].flatMap(([start, names]) => names.map((name) => ({ start, name }))),
        ({ start, name }) => line.word(start).string(name.normalize()),
      ),
    );
  }
  const messages = kernel.isFirstRelease ? [] : (change.messages ?? []);
  let count = 0;
  for (const [parent, files] of [change.files, ...(change.otherParents ?? [])].entries()) {
    if (parent > 0) kernel.nextParent();
    kept?.push([]);
    // A finding counts only if it holds against every parent.
    for (const { text, commit = '', isPartial } of messages) {
      const presence = isPartial ? Presence.PartOfMessage : Presence.Message;
      kernel.send('add', new OutgoingMessage().word(Presence.Absent).word(presence).string(commit).string(text));
    }
    for await (const file of files) {
      kept?.[parent]?.push(file);
      const targets = imports && (await imports.note(file, parent));
      const message = await fileMessage(file, targets, options.grammars);
      kernel.send(callers?.note(file, parent) ? 'addCaller' : 'add', message);
      await answers.take();
      if (callers?.isFull) await callers.endBatch(answers);
      if (parent === 0) count++;
      options.onProgress?.(count);
    }
  }
  return count;
}

async function listOf(files: FileChanges): Promise<FileChange[]> {
  const list: FileChange[] = [];
  for await (const file of files) list.push(file);
  return list;
}

function settlement(
  kernel: Kernel,
  replies: HostReply[],
  weakenings: Weakening[],
  options: JudgeOptions,
): OutgoingMessage {
  const message = new OutgoingMessage();
  for (const { reply, clause } of replies) message.word(reply).string(clause?.id ?? '');
  message.word(Number(options.haveTestsPassed ?? false));
  message.list(weakenings, ({ path, line }) => message.string(path).word(line));
  return writeBaseline(kernel, message, options.baseline ?? NO_BASELINE);
}

function writeBaseline(kernel: Kernel, message: OutgoingMessage, { clauses, entries }: Baseline): OutgoingMessage {
  message.list(clauses, (clause) => message.string(clause));
  return message.list(entries, (entry) => {
    message.string(entry.clause).string(`${entry.kind} ${entry.pattern}`);
    message.string(kernel.comparable(entry.path)).string(entry.owner);
    message.word(CAUSES.indexOf(entry.cause)).word(entry.count).word(entry.standing);
    message.list(entry.statements, (hash) => message.word(Number.parseInt(hash, 16)));
  });
}
