import { closeSync, fstatSync, openSync, readSync, writeSync } from 'node:fs';
import { accessFault } from './files.js';

const LINE_FEED = 0x0a;

/** Adds a line of JSON in one write, so that writers never interleave. */
export function appendLine(path: string, value: unknown): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'a+');
    const { size } = fstatSync(descriptor);
    // A writer that was killed may have left half a line, which must not take this one with it.
    const last = Buffer.of(LINE_FEED);
    if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
    writeSync(descriptor, `${last[0] === LINE_FEED ? '' : '\n'}${JSON.stringify(value)}\n`);
  } catch (error) {
    throw accessFault('write', path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
