import { tryLock } from '../../ledger/lock.js';
import { hasBank } from '../bank.js';
import { isBusinessCode } from '../own-files.js';
import type { Graph } from './graph.js';
import { ifAccessible, importGraph } from './imports.js';
import { isCurrentFromMex, MEX_GRAPH, mexStamp, saveNeighbours } from './neighbour-cache.js';

export interface ProjectGraph {
  graph: Graph;
  notes: string[];
}

/** mex's graph where there is one that can be read, or else that of the imports. It also fills the hooks' cache. */
export async function projectGraph(root: string): Promise<ProjectGraph> {
  const stamp = mexStamp(root);
  const notes: string[] = [];
  let graph: Graph | undefined;
  try {
    if (stamp) graph = await (await import('./mex.js')).mexGraph(root);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    notes.push(
      `${MEX_GRAPH} could not be read (${cause}), so imports were used; build it again with mex, or delete it`,
    );
  }
  const found = graph ?? (await importGraph(root));
  // The project may have been removed while this ran, and writing would bring its folders back.
  if (hasBank(root)) ifAccessible(() => saveNeighbours(root, found, stamp, isBusinessCode));
  return { graph: found, notes };
}

/** Brings the cache up to date, unless another process is doing so. */
export async function refreshNeighbours(root: string): Promise<void> {
  const release = hasBank(root) && !isCurrentFromMex(root) && tryLock(root, 'neighbours');
  if (!release) return;
  try {
    await projectGraph(root);
  } finally {
    release();
  }
}
