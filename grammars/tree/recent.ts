// One edit's result is the next one's start, and the hook after an edit reads what the hook before it did. So a process
// that stays keeps its last trees. One is reused only for the very same text, so none can be stale.

import type { Parser, Tree } from 'web-tree-sitter';
import { type Parsed, reparse } from './reparse.js';

const MOST_TREES = 4;
/** A tree takes many times the room of its text. */
const LONGEST_TEXT = 128 * 1024;

/** The one that was used last comes first. */
const recent: (Parsed & { path: string })[] = [];

/**
 * As `reparse`, by default from the last tree that the path had. The caller deletes the tree, which shares its nodes
 * with the one that is kept.
 */
export function recentOrReparsed(
  parser: Parser,
  path: string,
  text: string,
  earlier: Parsed | undefined = recent.find((kept) => kept.path === path),
): Tree | null {
  if (text.length > LONGEST_TEXT) return reparse(parser, text, earlier);
  const place = recent.findIndex((kept) => kept.text === text && kept.tree.language === parser.language);
  const tree = place < 0 ? reparse(parser, text, earlier) : recent.splice(place, 1)[0]?.tree;
  if (!tree) return null;
  recent.unshift({ tree, text, path });
  for (const old of recent.splice(MOST_TREES)) old.tree.delete();
  return tree.copy();
}
