import { resolve } from 'node:path';
import type { Edit } from './edit.js';

const INVOCATION = /(?:^|[;&|(\n]|-l?c[ \t]+['"]?)[ \t]*apply_?patch(?![\w.-])/;
/** A `cd` with its folder, or either end of a subshell, which a `cd` does not outlast. */
const STEP = /(?<=^|[;&(\n'"])[ \t]*cd[ \t]+(?:'([^']+)'|"([^"]+)"|((?:\\.|[^\s;&|\\)])+))|[()]/g;
const BEGINNING = '*** Begin Patch';
const ENDING = '*** End Patch';
/** The shell's own text between two patches. A line of a patch that quotes the ending has a mark before it. */
const BETWEEN = /(?<=\n\t*\*\*\* End Patch)(.*?)(?=\*\*\* Begin Patch)/s;

/** The patches that a shell line hands to `apply_patch`, usually as here-documents. */
export function patchInShellLine(command: string, cwd: string): Edit | undefined {
  const [start, end] = [command.indexOf(BEGINNING), command.lastIndexOf(ENDING)];
  if (start < 0 || end < start) return undefined;
  let lead = command.slice(0, start);
  const edits: Edit[] = [];
  const pieces = command.slice(start, end + ENDING.length).split(BETWEEN);
  for (let at = 0; at < pieces.length; at += 2) {
    if (INVOCATION.test(lead)) edits.push({ kind: 'patch', cwd: folderAfter(lead, cwd), patch: pieces[at] ?? '' });
    lead += pieces[at + 1] ?? '';
  }
  return edits.length > 1 ? { kind: 'batch', edits } : edits[0];
}

function folderAfter(shellText: string, cwd: string): string {
  const outer: string[] = [];
  let [folder, previous] = [cwd, cwd];
  for (const [step, single, double, bare = ''] of shellText.matchAll(STEP)) {
    if (step === '(') outer.push(folder);
    else if (step === ')') folder = outer.pop() ?? folder;
    else if (bare === '-') [folder, previous] = [previous, folder];
    else [folder, previous] = [resolve(folder, single ?? double ?? bare.replace(/\\(.)/g, '$1')), folder];
  }
  return folder;
}
