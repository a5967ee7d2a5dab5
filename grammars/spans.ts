import type { Span } from './facts.js';

/** How many of these, sorted by start, start before an offset. */
export function countBefore(sorted: readonly { start: number }[], offset: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle]?.start ?? offset) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Tells whether a span overlaps any of these, which are sorted by start. */
export function overlapsAny(spans: readonly Span[]): (span: Span) => boolean {
  let furthest = 0;
  const reach = spans.map(({ end }) => {
    furthest = Math.max(furthest, end);
    return furthest;
  });
  return ({ start, end }) => (reach[countBefore(spans, end) - 1] ?? 0) > start;
}

/**
 * The greatest length, up to a limit, at which something holds that holds at every smaller one. By halving, since a
 * hook ends before a loop over characters would be compiled.
 */
export function longest(limit: number, holds: (length: number) => boolean): number {
  let [low, high] = [0, limit];
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (holds(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
