import type { AddedGrammars } from '../grammars/manifest.js';
import { Presence } from '../rules-stdlib/layout.js';
import { readAsset } from './assets.js';
import { type Baseline, NO_BASELINE } from './baseline.js';
import type { Bundle } from './bundle.js';
import type { Change, FileChanges, FileVersion } from './change.js';
import { CAUSES, type Decision } from './decision.js';
import { decodeFile } from './encoding.js';
import { readFindings } from './findings.js';
import { Kernel } from './kernel.js';
import { OutgoingMessage } from './message.js';
import { readQuestion, writeAnswer } from './questions.js';
import { replyTo, type TestRunner } from './replies.js';

export interface JudgeOptions {
  baseline?: Baseline;
  /** Runs the test cases that `require-pass` asks for. Without it they are listed as unverified. */
  runTests?: TestRunner;
  /** The tests of the clauses that block have been run and pass, so every block that is not locked drops to review. */
  haveTestsPassed?: boolean;
  /** Called after each file, with how many are done. */
  onProgress?: (files: number) => void;
  /** Awaited whenever the kernel asks about a file's syntax, and so before a grammar is loaded. */
  beforeParsing?: () => Promise<void>;
  /** The project's own grammars. Without them, other languages are matched as text. */
  grammars?: AddedGrammars;
}

export async function judge(bundle: Bundle, change: Change, options: JudgeOptions = {}): Promise<Decision> {
  const kernel = Kernel.take(bundle.module);
  kernel.begin(change.isEdit ?? false);
  if (change.command !== undefined) {
    kernel.send(
      'add',
      new OutgoingMessage().word(Presence.Absent).word(Presence.Command).string('').string(change.command),
    );
    await answerQuestions(kernel, options);
  }
  const files = await addFiles(kernel, change.files, options);
  for (const parent of change.otherParents ?? []) {
    kernel.nextParent();
    await addFiles(kernel, parent, { ...options, onProgress: undefined });
  }

  const replies = await replyTo(kernel.receive('compare'), bundle, options.runTests);
  const weakenings = change.weakenings ?? [];
  const settlement = new OutgoingMessage();
  for (const { reply, clause } of replies) settlement.word(reply).string(clause?.id ?? '');
  settlement.word(Number(options.haveTestsPassed ?? false));
  settlement.list(weakenings, ({ path, line }) => settlement.string(path).word(line));
  kernel.send('settle', writeBaseline(settlement, options.baseline ?? NO_BASELINE));
  await answerQuestions(kernel, options);

  const { verdict, findings } = readFindings(kernel.receive('decide'), { bundle, replies, weakenings });
  kernel.release();
  return { verdict, findings, files, unverified: [...new Set(replies.flatMap(({ unverified }) => unverified ?? []))] };
}

async function addFiles(kernel: Kernel, files: FileChanges, options: JudgeOptions): Promise<number> {
  let count = 0;
  for await (const { before, after } of files) {
    kernel.send('add', writeSide(writeSide(new OutgoingMessage(), before), after));
    await answerQuestions(kernel, options);
    count++;
    options.onProgress?.(count);
  }
  return count;
}

async function answerQuestions(kernel: Kernel, { beforeParsing, grammars }: JudgeOptions): Promise<void> {
  for (let message = kernel.question(); message; message = kernel.question()) {
    const { id, subjects } = readQuestion(message);
    await beforeParsing?.();
    const { describeFiles } = await import('../grammars/describe.js');
    kernel.send('answer', writeAnswer(id, await describeFiles(subjects, readAsset, grammars)));
  }
}

function writeSide(message: OutgoingMessage, version: FileVersion | undefined): OutgoingMessage {
  if (!version) return message.word(Presence.Absent);
  if (version.content === null) return message.word(Presence.PathOnly).string(version.path);
  const { text, isUtf16 } = decodeFile(version.content);
  return message
    .word(isUtf16 ? Presence.Text : Presence.Bytes)
    .string(version.path)
    .string(text);
}

function writeBaseline(message: OutgoingMessage, { clauses, entries }: Baseline): OutgoingMessage {
  message.list(clauses, (clause) => message.string(clause));
  return message.list(entries, (entry) => {
    message.string(entry.clause).string(`${entry.kind} ${entry.pattern}`).string(entry.path).string(entry.owner);
    message.word(CAUSES.indexOf(entry.cause)).word(entry.count).word(entry.standing);
    message.list(entry.statements, (hash) => message.word(Number.parseInt(hash, 16)));
  });
}
