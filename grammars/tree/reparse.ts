import type { Parser, Point, Tree } from 'web-tree-sitter';
import { longest } from '../spans.js';

export interface Parsed {
  tree: Tree;
  text: string;
}

const LINE_FEED = '\n';
const PIECE_LENGTH = 512;

/**
 * Parses the second side of a file from the first, which spares all but the stretch between the first and the last
 * difference. Recovery from an error depends on what is reused, so a broken side is parsed afresh: its facts must
 * not depend on what it was compared with.
 */
export function reparse(parser: Parser, text: string, earlier: Parsed | undefined): Tree | null {
  if (earlier?.tree.language !== parser.language || earlier.tree.rootNode.hasError) return parser.parse(inPieces(text));
  const edited = earlier.tree.copy();
  try {
    edited.edit(editBetween(earlier.text, text));
    const tree = parser.parse(inPieces(text), edited);
    if (!tree?.rootNode.hasError) return tree;
    tree.delete();
    return parser.parse(inPieces(text));
  } finally {
    edited.delete();
  }
}

/** Given a string, web-tree-sitter copies 5,000 characters one by one each time that the parser skips or looks back. */
function inPieces(text: string): (index: number) => string {
  return (index) => {
    const end = index + PIECE_LENGTH;
    return text.slice(index, (text.codePointAt(end - 1) ?? 0) > 0xffff ? end + 1 : end);
  };
}

function editBetween(before: string, after: string): Parameters<Tree['edit']>[0] {
  const shorter = Math.min(before.length, after.length);
  const startIndex = longest(shorter, (length) => before.slice(0, length) === after.slice(0, length));
  const kept = longest(shorter - startIndex, (length) => before.slice(-length) === after.slice(-length));
  const [oldEndIndex, newEndIndex] = [before.length - kept, after.length - kept];
  return {
    startIndex,
    oldEndIndex,
    newEndIndex,
    startPosition: pointAt(before, startIndex),
    oldEndPosition: pointAt(before, oldEndIndex),
    newEndPosition: pointAt(after, newEndIndex),
  } as Parameters<Tree['edit']>[0];
}

function pointAt(text: string, index: number): Point {
  let [row, lineStart] = [0, 0];
  for (let end = text.indexOf(LINE_FEED); end >= 0 && end < index; end = text.indexOf(LINE_FEED, end + 1)) {
    row++;
    lineStart = end + 1;
  }
  return { row, column: index - lineStart };
}
