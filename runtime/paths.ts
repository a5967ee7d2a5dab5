import type { Bundle, BundledRule } from './bundle.js';
import { Kernel } from './kernel.js';
import { OutgoingMessage } from './message.js';

/** Which rows under the bank's Paths headings match a path, as places in the Policy's order of all such rows. */
export function modulePathsMatching(bundle: Bundle, path: string): number[] {
  return placesFor(bundle, 'locate', path);
}

/** The assertions that a change to a text file at this path could set off. */
export function rulesCovering(bundle: Bundle, path: string): BundledRule[] {
  return placesFor(bundle, 'cover', path).map((place) => bundle.rule(place));
}

function placesFor(bundle: Bundle, step: 'locate' | 'cover', path: string): number[] {
  const kernel = Kernel.take(bundle.module);
  const message = kernel.request(step, new OutgoingMessage().string(path));
  const places = message.list(() => message.word());
  kernel.release();
  return places;
}
