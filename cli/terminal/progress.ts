import { isTerminal } from './colour.js';
import { write } from './output.js';

/** In seconds. */
const QUIET_START = 1;
const TERMINAL_PACE = 0.1;
const LOG_PACE = 5;

const CLEAR_LINE = '\r\x1b[K';

type OnProgress = (done: number, total: number) => void;

/** Runs the work and, once that has taken a while, shows how many files it has judged. */
export async function withProgress<Result>(
  work: (onProgress: OnProgress) => Promise<Result>,
  unit = 'files',
): Promise<Result> {
  let due = process.uptime() + QUIET_START;
  let isLineOpen = false;
  // The clock is read as files finish. A timer would not fire while the module is busy.
  const onProgress: OnProgress = (done, total) => {
    if (done >= total || process.uptime() < due) return;
    const line = `judged ${done} of ${total} ${unit}`;
    isLineOpen = isTerminal('stderr');
    write('stderr', isLineOpen ? CLEAR_LINE + line : `${line}\n`);
    due = process.uptime() + (isLineOpen ? TERMINAL_PACE : LOG_PACE);
  };
  try {
    return await work(onProgress);
  } finally {
    if (isLineOpen) write('stderr', CLEAR_LINE);
  }
}
