import type { Bundle } from './bundle.js';
import { Kernel } from './kernel.js';
import { OutgoingMessage } from './message.js';

/** Which rows under the bank's Paths headings match a path, as places in the Policy's order of all such rows. */
export function modulePathsMatching(bundle: Bundle, path: string): number[] {
  const kernel = Kernel.take(bundle.module);
  const message = kernel.request('locate', new OutgoingMessage().string(path));
  const places = message.list(() => message.word());
  kernel.release();
  return places;
}
