import type { Site, Span } from '../facts.js';
import type { Node } from '../node.js';
import type { ParsedFile } from '../parsed-file.js';

const CLOSERS = new Set([')', ']', '}']);

export function directiveSites(file: ParsedFile, spans: readonly Span[]): Site[] {
  return spans.map((span) => {
    const comment = file.commentAround(file.at(span.start));
    if (!comment) return file.site(span);
    // In JSX a comment needs braces round it, and they are not code that it trails.
    const holder = comment.parent?.type === 'jsx_expression' && !comment.parent.parts[0] ? comment.parent : comment;
    const before = tokenBeside(holder, 'previous');
    const trails = before !== undefined && !file.source.bytes.subarray(before.end, holder.start).includes(0x0a);
    const covers = (trails ? trailed(file, before) : following(file, holder)) ?? comment.span;
    return { ...file.site(span), statement: covers, covers };
  });
}

function trailed(file: ParsedFile, token: Node): Span {
  const { blocks } = file.language;
  const statement = file.statements.whole(token);
  if (statement.isError || !statement.parent) return file.lines.around(token.span);
  // A comment after `if (x) {` is about that line. It must not pardon whatever is later written in the block.
  const opensBlock = token.text === '{' ? blocks.has(token.parent?.type ?? '') : blocks.has(token.next?.type ?? '');
  return opensBlock ? { start: statement.start, end: token.end } : statement.span;
}

/** The next statement; inside one, the next argument, element or property. */
function following(file: ParsedFile, comment: Node): Span | undefined {
  const { blocks, decorators } = file.language;
  const token = tokenBeside(comment, 'next');
  if (!token || CLOSERS.has(token.text)) return undefined;
  let node = token;
  while (node.parent?.start === token.start && !blocks.has(node.parent.type) && !node.parent.isError) {
    node = node.parent;
  }
  if (node.parent?.isError && file.statements.whole(node).isError) return file.lines.around(token.span);
  if (node.type === '') return file.statements.whole(node).span;
  const last = (decorators.has(node.type) && file.owners.decorated(node)) || node;
  return { start: node.start, end: last.end };
}

/** The nearest token that is neither a comment nor blank. */
function tokenBeside(from: Node, side: 'previous' | 'next'): Node | undefined {
  let node: Node | undefined = from;
  do {
    while (node && !node[side]) node = node.parent;
    node = node?.[side];
    while (node?.children.length && !node.isTrivia) node = node.children.at(side === 'next' ? 0 : -1);
  } while (node && (node.isTrivia || node.text.trim() === ''));
  return node;
}
