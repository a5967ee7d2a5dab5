import type { CodePattern, Facts, Subject, SyntaxProblem } from './facts.js';
import { type GrammarAssets, type GrammarName, grammarFor } from './manifest.js';
import { describeText } from './text.js';

export type { GrammarAssets };

/** Parsing one line of 3 MB takes seconds, and hundreds of megabytes. */
export const LARGEST_PARSED_FILE = 1024 * 1024;

/** Answers the queries about the one or two sides of a changed file, in the order given. */
export async function describeFiles(subjects: readonly Subject[], assets: GrammarAssets): Promise<Facts[]> {
  // Both sides are read the same way: were only one parsed, every occurrence would seem to have changed its owner.
  const tooLarge = subjects.some(({ text }) => text.length > LARGEST_PARSED_FILE);
  if (!subjects.some(({ path }) => grammarFor(path))) return subjects.map((subject) => describeText(subject));
  if (tooLarge) return subjects.map((subject) => describeText(subject, grammarFor(subject.path) ? 'oversize' : 'text'));
  const { describeTrees } = await import('./parse.js');
  return describeTrees(subjects, assets);
}

export async function parseCodePattern(
  grammar: GrammarName,
  code: string,
  assets: GrammarAssets,
): Promise<CodePattern | SyntaxProblem> {
  const { patternIn } = await import('./parse.js');
  return patternIn(grammar, code, assets);
}

/** What is wrong with a tree-sitter query, if anything. */
export async function checkQuery(
  grammar: GrammarName,
  source: string,
  assets: GrammarAssets,
): Promise<SyntaxProblem | undefined> {
  const { problemInQuery } = await import('./parse.js');
  return problemInQuery(grammar, source, assets);
}
