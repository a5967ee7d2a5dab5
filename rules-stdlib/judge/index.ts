// Takes a change through its rules to a decision: scan each file, compare, suppress, try the fixes. It never knows how
// a kind matches. This file is the module's interface. The module cannot call its host, so the host drives it:
//
//   begin
//   add, for each file; nextParent and the files again, for each other parent of a merge
//   explore and supply, where the bundle has flow rules
//   followImports and supplyImports, where a change can reach files that it leaves alone by way of their imports
//   followReexports and supplyReexports, after `addCaller`, until no file waits and no question is out
//   changedExporters, weighExports and addImporter, and then those two again, where a module's exports changed
//   compare
//   settle
//   traces, after either of those
//   decide, then details
//
// Before `compare`, and again after `settle`, the host takes each `question` and gives its `answer`, in any order. A
// message for the kernel is written where `reserve` says, just before the call that reads it. A message from the kernel
// is valid until the next call. `message-layout.ts` and `flow-layout.ts` say what they hold.

import { MessageReader, MessageWriter } from '../bytes/message';
import { allocate, EMPTY } from '../bytes/slice';
import { ChangedFile } from '../change/index';
import { Side } from '../change/side';
import { allocatedBytes, collect, survivingBytes } from '../collector';
import { setFocus } from '../flow/explain/focus';
import { Analysis } from '../flow/index';
import { Chains } from '../imports/index';
import { Header } from '../layout';
import { exceededAt, exceededLimit } from '../limits';
import { tablesLength } from '../link';
import { Finding } from '../match/finding';
import { ImportUse, Presence } from '../message-layout';
import { weigh } from '../reexports/exports';
import { modulePathsMatching } from '../search/module-paths';
import { header } from '../tables';
import { importUseOn, rulesCovering } from './coverage';
import { writeDecision, writeDetails } from './decision';
import { Judgement } from './judgement';

export { importUse } from './coverage';

const MIN_BYTES_BETWEEN_COLLECTIONS = 1 << 20;
/** Past this, memory matters more than the time that collecting takes. */
const LARGE_HEAP: usize = 96 << 20;

let judgement = new Judgement(false);
let inbox = EMPTY;

/** An edit is one step of an agent's edit tool, and not a whole change. */
export function begin(isEdit: bool): void {
  judgement = new Judgement(isEdit);
}

export function reserve(length: i32): usize {
  collectGarbage(length);
  inbox = allocate(length);
  return inbox.start;
}

export function add(): void {
  judgement.add(readFile());
}

/** As `add`, for a file whose imports the host can follow. */
export function addCaller(): void {
  judgement.addCaller(readFile());
}

function readFile(): ChangedFile {
  const message = new MessageReader(inbox);
  const before = Side.read(message, false);
  const after = Side.read(message, true);
  if (after.isCommand && !message.isAtEnd) after.readBranches(message);
  if (!message.isAtEnd) {
    before.readDetails(message);
    after.readDetails(message);
  }
  const file = new ChangedFile(before, after);
  if (!message.isAtEnd) file.importTargets = message.string();
  return file;
}

export function nextParent(): void {
  judgement.nextParent();
}

/** 0 when there is none. */
export function question(): usize {
  const message = judgement.nextQuestion();
  return message === null ? 0 : message.written().start;
}

export function answer(): void {
  judgement.answer(new MessageReader(inbox));
}

export function hasFlowRules(): bool {
  return header(Header.FlowRules) !== 0;
}

/** For as long as the instance lasts, the flow rules explain this line, from 0, of the change's one file. */
export function focusOn(line: i32, followsEnds: bool): void {
  setFocus(line, followsEnds);
}

/** 0 when the flow rules are done. */
export function explore(): usize {
  collectGarbage(0);
  const message = judgement.explore();
  return message === null ? 0 : message.written().start;
}

export function supply(): void {
  (judgement.analysis as Analysis).supply(new MessageReader(inbox));
}

/** Takes a path. */
export function importUseAt(): ImportUse {
  return importUseOn(new Side(true, Presence.Text, new MessageReader(inbox).string(), EMPTY));
}

/** 0 when every chain has been followed. */
export function followImports(): usize {
  const message = judgement.followImports(new MessageReader(inbox));
  return message === null ? 0 : message.written().start;
}

export function supplyImports(): void {
  (judgement.chains as Chains).supply(new MessageReader(inbox));
}

/** Whether a file waits for `followReexports`. That is not compiled until it is called. */
export function hasCallers(): bool {
  return judgement.hasCallers;
}

/** 0 when there is nothing to ask. */
export function followReexports(): usize {
  const message = judgement.followReexports();
  return message === null ? 0 : message.written().start;
}

export function supplyReexports(): void {
  judgement.supplyReexports(new MessageReader(inbox));
}

/** 0 when there is none. */
export function changedExporters(): usize {
  const message = judgement.listExporters();
  return message === null ? 0 : message.written().start;
}

export function weighExports(): usize {
  return weigh(new MessageReader(inbox)).written().start;
}

export function addImporter(parent: i32, isUntouched: bool): void {
  const file = readFile();
  file.isUntouched = isUntouched;
  judgement.addImporter(file, parent);
}

export function compare(): usize {
  return judgement.compare().written().start;
}

export function settle(): void {
  judgement.settle(new MessageReader(inbox));
}

export function decide(): usize {
  return writeDecision(judgement.conclude()).written().start;
}

export function details(): usize {
  return writeDetails(judgement.findings as Finding[], judgement.skipped).written().start;
}

export function traces(): usize {
  const findings = judgement.findings as Finding[];
  const message = new MessageWriter();
  message.word(findings.length);
  for (let index = 0; index < findings.length; index++) {
    message.word(findings[index].trace.length > 0 ? 1 : 0);
    message.append(findings[index].trace);
  }
  return message.written().start;
}

/** Takes a path, and gives a list: the indices of the modules' paths that match it. It needs no `begin`. */
export function locate(): usize {
  return listOf(modulePathsMatching(new MessageReader(inbox).string()));
}

/** Takes a path, and gives a list: the assertions that would look at a text file there. It needs no `begin`. */
export function cover(): usize {
  return listOf(rulesCovering(new MessageReader(inbox).string()));
}

export function refusal(): usize {
  // The memory may be full, of what the call that trapped had made.
  collect();
  const message = new MessageWriter();
  message.word(exceededLimit);
  message.string(exceededAt);
  return message.written().start;
}

function listOf(words: i32[]): usize {
  const message = new MessageWriter();
  message.word(words.length);
  for (let index = 0; index < words.length; index++) message.word(words[index]);
  return message.written().start;
}

/**
 * Collecting is safe only here, where no object is held by a local alone. Waiting for a share of what last survived
 * keeps the cost linear however much stays alive.
 */
function collectGarbage(incoming: i32): void {
  const share = survivingBytes < LARGE_HEAP ? survivingBytes : max<usize>(LARGE_HEAP >> 1, survivingBytes >> 4);
  // The tables are the first thing allocated, and alone are no reason to collect.
  if (allocatedBytes + incoming < max<usize>(MIN_BYTES_BETWEEN_COLLECTIONS + tablesLength(), share)) return;
  inbox = EMPTY;
  collect();
}
