// Node's streams take longer to load than a clean edit takes to judge, so a hook uses the descriptors themselves.

import { readSync, writeSync } from 'node:fs';
import { outOfTime } from '../project/workspace.js';

const CHUNK_BYTES = 1 << 16;

/** Ends at the end of input, or with a whole JSON object: a client may keep the pipe open. */
export function readInput(deadline: number): string {
  const chunks: Buffer[] = [];
  const text = (): string =>
    Buffer.concat(chunks)
      .toString()
      .replace(/^\ufeff/, '');
  for (;;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const count = whenReady(() => readSync(0, chunk), deadline);
    chunks.push(chunk.subarray(0, count));
    if (count === 0) return text();
    const mayBeWhole = chunk
      .toString('latin1', Math.max(0, count - 8), count)
      .trimEnd()
      .endsWith('}');
    if (mayBeWhole && isJson(text())) return text();
  }
}

export function writeOutput(descriptor: 1 | 2, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    const count = whenReady(() => writeSync(descriptor, bytes, written), Number.POSITIVE_INFINITY);
    if (count === 0) return;
    written += count;
  }
}

/** How many bytes were moved: none where the other end is closed. */
function whenReady(move: () => number, deadline: number): number {
  for (;;) {
    try {
      return move();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF' || code === 'EPIPE' || code === 'EBADF') return 0;
      if (code !== 'EAGAIN' && code !== 'EINTR') throw error;
      if (Date.now() > deadline) throw outOfTime();
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
