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

export interface JudgeOptions {
  baseline?: Baseline;
  /** Called after each file, with how many are done. */
  onProgress?: (files: number) => void;
  /** Awaited whenever the kernel asks about a file's syntax, and so before a grammar is loaded. */
  beforeParsing?: () => Promise<void>;
}

export async function judge(bundle: Bundle, change: Change, options: JudgeOptions = {}): Promise<Decision> {
  const kernel = Kernel.take(bundle.module);
  kernel.call('begin');
  const files = await addFiles(kernel, change.files, options);
  for (const parent of change.otherParents ?? []) {
    kernel.call('nextParent');
    await addFiles(kernel, parent, { beforeParsing: options.beforeParsing });
  }
  kernel.send('settle', baselineMessage(options.baseline ?? NO_BASELINE));
  await answerQuestions(kernel, options);
  const decision = { ...readFindings(kernel.decide(), bundle), files };
  kernel.release();
  return decision;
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

async function answerQuestions(kernel: Kernel, { beforeParsing }: JudgeOptions): Promise<void> {
  for (let message = kernel.question(); message; message = kernel.question()) {
    const { id, subjects } = readQuestion(message);
    await beforeParsing?.();
    const { describeFiles } = await import('../grammars/describe.js');
    kernel.send('answer', writeAnswer(id, await describeFiles(subjects, readAsset)));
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

function baselineMessage({ clauses, entries }: Baseline): OutgoingMessage {
  const message = new OutgoingMessage();
  message.list(clauses, (clause) => message.string(clause));
  return message.list(entries, (entry) => {
    message.string(entry.clause).string(`${entry.kind} ${entry.pattern}`).string(entry.path).string(entry.owner);
    message.word(CAUSES.indexOf(entry.cause)).word(entry.count).word(entry.standing);
    message.list(entry.statements, (hash) => message.word(Number.parseInt(hash, 16)));
  });
}
