// Which files a change may reach, by mex's graph or by imports. Hooks call `for-hooks.ts`, and load this file
// only to fill their cache. The answer steers recall, and never a verdict.

import { isBusinessCode } from '../../project/changes/own-files.js';
import { t } from '../../rules-stdlib/locale/index.js';
import type { Graph } from './graph.js';
import { ifAccessible, importGraph } from './imports.js';
import { MEX_GRAPH, mexStamp, saveNeighbours } from './neighbour-cache.js';

/** mex's graph where there is one that can be read, or else that of the imports. It also fills the hooks' cache. */
export async function projectGraph(
  root: string,
  readingMilliseconds = Number.POSITIVE_INFINITY,
): Promise<{ graph: Graph; notes: string[] }> {
  const stamp = mexStamp(root);
  const notes: string[] = [];
  let graph: Graph | undefined;
  try {
    if (stamp) graph = await (await import('./mex.js')).mexGraph(root);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    notes.push(
      t('{path} could not be read ({reason}), so imports were used; build it again with mex, or delete it', {
        path: MEX_GRAPH,
        reason: cause,
      }),
    );
  }
  const found = graph ?? (await importGraph(root, readingMilliseconds));
  ifAccessible(() => saveNeighbours(root, found, stamp, isBusinessCode));
  return { graph: found, notes };
}
