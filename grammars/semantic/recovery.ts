/**
 * Recovery from a syntax error skips tokens and invents others, and so may join a sound line to the code above it.
 * Such a line still parses by itself.
 */

import type { Span } from '../facts.js';
import type { Line, Lines } from '../text/lines.js';
import type { Node } from '../tree/node.js';
import type { ParsedFile } from './index.js';
import { lookup, type Syntax } from './syntax.js';

/** How far to look for the end of the brackets that a line opens. */
const MAX_LINES = 32;
const STRING_OR_BRACKET = /"(?:[^"\\]|\\.){0,2048}"|'(?:[^'\\]|\\.){0,2048}'|[()[\]{}]/g;
const ENDS_LINE = /^[\s,;]*(?:$|#|\/[/*])/;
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
 * Parses by itself each line of a broken statement that a span touches, with the lines that close its brackets.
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
      const line = lines.at(at);
      next = line.end + 1;
      const last = isBrokenCode(file, line, Math.max(at, line.first)) ? closingLine(lines, line) : undefined;
      if (!last) continue;
      const code = Buffer.concat([opening, source.bytes.subarray(line.first, last.end), Buffer.from('\n')]);
      file.parseFragment(code, (root) => {
        if (!isSound(root)) return;
        next = last.end + 1;
        read(root, line.first - opening.length);
      });
    }
  }
}

function isBrokenCode(file: ParsedFile, { first, end }: Line, offset: number): boolean {
  if (first === end || AWAITS_MEMBER.test(file.lines.peek(first - 256, first))) return false;
  let node = file.at(first);
  if (file.regionOf(node) !== 'code' || !file.statements.isBroken(file.at(offset))) return false;
  while (node.parent?.start === first && !node.parent.hasError) node = node.parent;
  // A sound node that fills the line was read in its context: by itself, a keyword argument would be an assignment.
  return node.hasError || !ENDS_LINE.test(file.lines.peek(node.end, end));
}

function closingLine(lines: Lines, first: Line): Line | undefined {
  let line: Line | undefined = first;
  for (let count = 0, depth = 0; line && count < MAX_LINES; count++, line = lines.after(line)) {
    for (const [token] of lines.peek(line.first, line.end).matchAll(STRING_OR_BRACKET)) {
      depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
    }
    if (depth <= 0) return line;
  }
  return undefined;
}

/** Its last statement may lack a semicolon. */
function isSound(root: Node): boolean {
  if (!root.hasError) return true;
  const skipsText = root.tree.rootNode.descendantsOfType('ERROR').length > 0;
  return !skipsText && !root.parts.slice(0, -1).some(({ hasError }) => hasError);
}
