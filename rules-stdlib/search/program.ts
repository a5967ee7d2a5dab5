// Runs a compiled glob as a set of threads that advance together, one code point at a time. No thread ever goes
// back, so the time is the text's length times the program's, whatever the pattern.

import { characterLength, codePointAt } from '../bytes/characters';
import { Slice } from '../bytes/slice';
import { Op } from '../layout';
import { count, item } from '../tables';

export function matchesWhole(program: i32, text: Slice): bool {
  if (reached.length < count(program)) reached = new StaticArray<u32>(count(program));
  generation++;
  waiting.length = 0;
  spawn(program, 0);

  for (let offset = 0; offset < text.length && waiting.length > 0; ) {
    const length = characterLength(text, offset);
    advance(program, codePointAt(text, offset, length));
    offset += length;
  }
  // The last instruction is the only `Accept`.
  return reached[count(program) - 1] === generation;
}

let waiting: i32[] = [];
let running: i32[] = [];
const forks: i32[] = [];
/** The generation in which each instruction last got a thread, which spares clearing a set at every step. */
let reached = new StaticArray<u32>(0);
let generation: u32 = 0;

function advance(program: i32, codePoint: i32): void {
  const threads = waiting;
  waiting = running;
  running = threads;
  waiting.length = 0;
  generation++;

  for (let index = 0; index < threads.length; index++) {
    const at = threads[index];
    const instruction = item(program, at);
    const operand = instruction >>> 8;
    if ((instruction & 0xff) === Op.CodePoint && operand === codePoint) spawn(program, at + 1);
    if ((instruction & 0xff) === Op.Ranges && inRanges(program, at + 1, operand, codePoint)) {
      spawn(program, at + 1 + operand * 2);
    }
  }
}

/** Follows forks and jumps to the instructions that wait for a character. */
function spawn(program: i32, from: i32): void {
  forks.push(from);
  while (forks.length > 0) {
    const at = forks.pop();
    if (reached[at] === generation) continue;
    reached[at] = generation;
    const instruction = item(program, at);
    const op = instruction & 0xff;
    if (op === Op.Fork || op === Op.Jump) forks.push(instruction >>> 8);
    else waiting.push(at);
    if (op === Op.Fork) forks.push(at + 1);
  }
}

function inRanges(program: i32, first: i32, ranges: i32, codePoint: i32): bool {
  for (let at = first; at < first + ranges * 2 && item(program, at) <= codePoint; at += 2) {
    if (codePoint <= item(program, at + 1)) return true;
  }
  return false;
}
