import type { Query, Site, Span } from '../facts.js';
import type { ParsedFile } from '../parsed-file.js';
import { isIdentifier, NAME_TYPE, shapeOf } from '../shapes/shape.js';

export function shapeSites(file: ParsedFile, spans: readonly Span[], { detail = '', depth }: Query): Site[] {
  const wantsName = NAME_TYPE.test(detail) && !/^(?:scoped|nested)_/.test(detail);
  return file
    .nodesOverlapping(spans)
    .filter((node) => (wantsName ? isIdentifier(node) : node.type === detail))
    .map((node) => ({ ...file.site(node.span, node), shape: shapeOf(file.language, node, depth) }));
}
