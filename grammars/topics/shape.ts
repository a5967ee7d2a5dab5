import type { Query, Shape, Site, Span } from '../facts.js';
import type { ParsedFile } from '../semantic/index.js';
import { isInvented, reparseBrokenLines } from '../semantic/recovery.js';
import { isIdentifier, NAME_TYPE, shapeOf, withoutHolders } from '../semantic/shape.js';
import { lookup, type Syntax } from '../semantic/syntax.js';
import { overlapsAny } from '../spans.js';
import { type Node, nearest } from '../tree/node.js';

/** Each level parses again what lies below it. */
const MAX_MACRO_DEPTH = 32;

const macroArgumentsAround = nearest(
  ({ type, parent }) => type === 'token_tree' && parent?.type === 'macro_invocation',
);

/** A shape, and the span by which it is known. */
export interface Placed {
  span: Span;
  shape: Shape;
}

/** Given `place`, the nodes are read as context: with what their code abbreviates written out. */
export function shapeSites(
  file: ParsedFile,
  spans: readonly Span[],
  { detail = '', depth }: Query,
  place?: (node: Node, shape: Shape) => Placed[],
): Site[] {
  if (detail === '' && !place) return spans.map((span) => shapeAt(file, span, depth));
  const { syntax } = file;
  const wantsName = NAME_TYPE.test(detail) && !/^(?:scoped|nested)_/.test(detail);
  const isWanted = (node: Node): boolean => {
    if (detail === '') return isWholeNode(syntax, node);
    if (wantsName) return isIdentifier(node);
    if (place && syntax.details?.shorthands?.[node.type] === detail) return true;
    if (place && lookup(syntax.details?.inContext?.aliases ?? {}, node) === detail) return true;
    return node.type === detail || lookup(syntax.details?.aliases ?? {}, node) === detail;
  };
  const read = (node: Node): Placed[] => {
    const shape = shapeOf(syntax, node, depth, place !== undefined);
    return place ? place(node, shape) : [{ span: node.span, shape }];
  };
  const { tokens } = syntax;
  const overlaps = overlapsAny(spans);

  /** For code that was parsed apart. A node that `isWritten` in the file is no part of what was put around it. */
  const readFragment = (
    root: Node,
    offset: number,
    level: number,
    into: Site[],
    isWritten: (node: Node) => boolean,
  ): void => {
    const pending = [root];
    for (const node of pending) {
      const span = moved(node.span, offset);
      if (!overlaps(span)) continue;
      if (macroArgumentsAround(node)) readArguments(node, offset, level + 1, into);
      else for (const child of node.children) pending.push(child);
      if (!isWritten(node) || !isWanted(node) || node.hasError) continue;
      for (const one of read(node)) {
        into.push({ ...file.site(span), span: moved(one.span, offset), shape: movedShape(one.shape, offset) });
      }
    }
  };
  const readArguments = (list: Node, offset: number, level: number, into: Site[]): void => {
    file.overrun ||= level > MAX_MACRO_DEPTH;
    if (file.overrun || !tokens) return;
    const start = offset + list.start;
    const end = offset + list.end;
    file.parseFragment(tokens.asStatement(list, file.source.bytes.subarray(start, end)), (root) =>
      readFragment(root, start, level, into, (node) => node.start > 0 && start + node.end < end),
    );
  };

  const { hasError } = file.root;
  const sound: Site[] = [];
  const broken: Site[] = [];
  for (const node of file.nodesOverlapping(spans)) {
    const list = tokens && macroArgumentsAround(node);
    if (list === node) readArguments(node, 0, 1, sound);
    else if (!list && isWanted(node) && !isInvented(node)) {
      const into = hasError && node.hasError ? broken : sound;
      for (const placed of read(node)) into.push({ ...file.site(node.span, node), ...placed });
    }
  }
  const reparsed: Site[] = [];
  if (hasError) {
    const first = syntax.codeOpening?.length ?? 0;
    reparseBrokenLines(file, spans, (root, offset) =>
      readFragment(root, offset, 0, reparsed, (node) => node !== root && node.start >= first),
    );
  }
  return merged(sound, broken, reparsed).sort((a, b) => a.span.start - b.span.start || b.span.end - a.span.end);
}

/** Recovery moves where a node starts. So two readings with one label and one end are of the same code. */
function merged(sound: Site[], broken: Site[], reparsed: Site[]): Site[] {
  if (reparsed.length === 0) return sound.concat(broken);
  const keyOf = ({ span, shape }: Site): string => `${span.end} ${shape?.label}`;
  const outermost = new Map(sound.toReversed().map((site) => [keyOf(site), site.span.start]));
  const added = reparsed.filter((site) => site.span.start < (outermost.get(keyOf(site)) ?? Number.POSITIVE_INFINITY));
  const replaced = new Set(added.map(keyOf));
  return [...sound, ...added, ...broken.filter((site) => !replaced.has(keyOf(site)))];
}

function shapeAt(file: ParsedFile, span: Span, depth?: number): Site {
  let node = file.at(span.start);
  while (node.parent && (node.end < span.end || node.type === '')) node = node.parent;
  return { ...file.site(span, node), shape: shapeOf(file.syntax, node, depth) };
}

/** What a metavariable can stand for: no keyword, comment or piece of a string. */
function isWholeNode(syntax: Syntax, node: Node): boolean {
  const isInString = syntax.strings.has(node.parent?.type ?? '');
  return node.type !== '' && !node.isTrivia && !isInString && withoutHolders(syntax, node) === node;
}

function moved({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}

function movedShape({ span, children, ...shape }: Shape, by: number): Shape {
  return { ...shape, span: moved(span, by), children: children.map((child) => movedShape(child, by)) };
}
