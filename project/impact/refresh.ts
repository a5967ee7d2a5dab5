// The program that hooks start in the background: `node impact-refresh.cjs <root>`. Nobody reads its output.

import { setPriority } from 'node:os';

const BELOW_NORMAL = 10;

async function main(root: string): Promise<void> {
  try {
    setPriority(BELOW_NORMAL);
  } catch {
    // It runs at a lower priority already.
  }
  await (await import('./impact.js')).refreshNeighbours(root);
}

const [root] = process.argv.slice(2);
if (root) void main(root);
