import type { Shape, ShapePattern } from '../../../grammars/facts.js';

type Holes = Record<string, string>;

const spelled = ({ label, children }: Shape): string => JSON.stringify([label, children.map(spelled)]);

export function hasShape(pattern: ShapePattern, shape: Shape): boolean {
  return fillings([pattern], [shape], {}).length > 0;
}

/** Every way to fill the holes so that the patterns read as the shapes. */
function fillings([pattern, ...patterns]: ShapePattern[], shapes: Shape[], holes: Holes): Holes[] {
  if (!pattern) return shapes.length === 0 ? [holes] : [];
  if ('many' in pattern) {
    return [...shapes.keys(), shapes.length].flatMap((taken) => fillings(patterns, shapes.slice(taken), holes));
  }
  const [shape, ...rest] = shapes;
  if (!shape) return [];
  if ('one' in pattern) {
    if (pattern.one && (holes[pattern.one] ?? spelled(shape)) !== spelled(shape)) return [];
    return fillings(patterns, rest, { ...holes, [pattern.one]: spelled(shape) });
  }
  if (pattern.label !== shape.label) return [];
  return fillings(pattern.children, shape.children, holes).flatMap((filled) => fillings(patterns, rest, filled));
}
