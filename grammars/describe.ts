import type { Facts, Subject } from './facts.js';
import { type GrammarAssets, grammarFor } from './manifest.js';
import { describeText } from './text.js';

export type { GrammarAssets };

/** Parsing one line of 3 MB takes seconds, and hundreds of megabytes. */
export const LARGEST_PARSED_FILE = 1024 * 1024;

/** Answers the queries about the one or two sides of a changed file, in the order given. */
export async function describeFiles(subjects: readonly Subject[], assets: GrammarAssets): Promise<Facts[]> {
  // Both sides are read the same way: were only one parsed, every occurrence would seem to have changed its owner.
  const tooLarge = subjects.some(({ text }) => text.length > LARGEST_PARSED_FILE);
  if (tooLarge || !subjects.some(({ path }) => grammarFor(path))) return subjects.map(describeText);
  const { describeTrees } = await import('./parse.js');
  return describeTrees(subjects, assets);
}
