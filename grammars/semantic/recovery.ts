/**
 * Recovery from a syntax error skips tokens and invents others, and so may join a sound line to the code above it.
 * Such a line still parses by itself.
 */

import type { Span } from '../facts.js';
import type { Line, Lines } from '../text/lines.js';
import type { Node } from '../tree/node.js';
import type { ParsedFile } from './index.js';
import { lookup, type Syntax } from './syntax.js';

/** How far to look for the ends of the brackets and the chain that a line is part of. */
const MAX_LINES = 32;
const STRING_OR_BRACKET = /"(?:[^"\\]|\\.){0,2048}"|'(?:[^'\\]|\\.){0,2048}'|[()[\]{}]/g;
const ENDS_LINE = /^[\s,;]*(?:$|#|\/[/*])/;
const OPENS_WITH_MEMBER = /^(?:\.(?!\.)|\?\.|->)/;
const AWAITS_MEMBER = /(?:\.|->|::)\s*$/;

/** It stands for no text: the parser made it up, or all that is in it. */
export function isInvented(node: Node): boolean {
  return node.start === node.end && node.hasError;
}

/** Whether the parser invented or skipped something between two segments of the path that ends with a name. */
export function hasFalseLink(syntax: Syntax, { parent }: Node): boolean {
  for (let link = parent; link?.hasError; ) {
    const member = lookup(syntax.members, link);
    if (member && link.children.some((child) => child.isError || isInvented(child))) return true;
    link = member?.object;
  }
  return false;
}

/**
 * Parses by itself each line of a broken statement that a span touches, with the rest of its brackets and its chain.
 * `read` is given those that are sound, and what to add to the offsets of their nodes.
 */
export function reparseBrokenLines(
  file: ParsedFile,
  spans: readonly Span[],
  read: (root: Node, offset: number) => void,
): void {
  const { lines, source, syntax } = file;
  const opening = Buffer.from(syntax.codeOpening ?? '');
  let next = 0;
  for (const { start, end } of spans) {
    for (let at = Math.max(start, next); at < end; at = next) {
      const touched = lines.at(at);
      next = touched.end + 1;
      if (!file.statements.isBroken(file.at(Math.max(at, touched.first)))) continue;
      const line = openingLine(lines, touched);
      const last = closingLine(lines, line);
      if (!last || last.end < touched.end || !mayBeMisread(file, line.first, last.end)) continue;
      const code = Buffer.concat([opening, source.bytes.subarray(line.first, last.end), Buffer.from('\n')]);
      file.parseFragment(code, (root) => {
        if (!isSound(root)) return;
        next = last.end + 1;
        read(root, line.first - opening.length);
      });
    }
  }
}

function mayBeMisread(file: ParsedFile, first: number, end: number): boolean {
  if (first === end || AWAITS_MEMBER.test(file.lines.peek(first - 256, first))) return false;
  let node = file.at(first);
  if (file.regionOf(node) !== 'code') return false;
  while (node.parent?.start === first && !node.parent.hasError) node = node.parent;
  // A sound node that fills the line was read in its context: by itself, a keyword argument would be an assignment.
  // Among what the parser skipped it has none, and a call may have been taken for a pattern or a declaration.
  return node.hasError || node.parent?.isError === true || !ENDS_LINE.test(file.lines.peek(node.end, end));
}

function continuesChain(lines: Lines, line: Line | undefined): boolean {
  return line !== undefined && OPENS_WITH_MEMBER.test(lines.peek(line.first, line.first + 2));
}

function openingLine(lines: Lines, last: Line): Line {
  let line = last;
  for (let count = 1; count < MAX_LINES && line.start > 0 && continuesChain(lines, line); count++) {
    line = lines.at(line.start - 1);
  }
  return line;
}

function closingLine(lines: Lines, first: Line): Line | undefined {
  let line: Line | undefined = first;
  for (let count = 0, depth = 0; line && count < MAX_LINES; count++, line = lines.after(line)) {
    for (const [token] of lines.peek(line.first, line.end).matchAll(STRING_OR_BRACKET)) {
      depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
    }
    if (depth <= 0 && !continuesChain(lines, lines.after(line))) return line;
  }
  return undefined;
}

/** Its last statement may lack a semicolon. */
function isSound(root: Node): boolean {
  if (!root.hasError) return true;
  const skipsText = root.tree.rootNode.descendantsOfType('ERROR').length > 0;
  return !skipsText && !root.parts.slice(0, -1).some(({ hasError }) => hasError);
}
