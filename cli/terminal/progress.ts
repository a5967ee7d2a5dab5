import { printable } from '../../compiler/diagnostics/render.js';
import type { Progress } from '../../features/verify/index.js';
import { t } from '../../rules-stdlib/locale/index.js';
import { isTerminal, tell, write } from './index.js';
import { labelled } from './words.js';

/** In seconds. */
const QUIET_START = 1;
const TERMINAL_PACE = 0.1;
const LOG_PACE = 5;
const REMINDER_PACE = 15;

const CLEAR_LINE = '\r\x1b[K';

type Judged = 'judged {done} of {total} files' | 'judged {done} of {total} commits';
type OnProgress = (done: number, total: number) => void;
/** A line that comes often is worded only when it is shown. */
type OnStatus = (line: string | (() => string)) => void;

/** Runs the work and, once that has taken a while, shows how many files it has judged. */
export function withProgress<Result>(
  work: (onProgress: OnProgress) => Promise<Result>,
  message: Judged = 'judged {done} of {total} files',
): Promise<Result> {
  return withStatus((onStatus) =>
    work((done, total) => {
      if (done < total) onStatus(() => t(message, { done, total }));
    }),
  );
}

/** The same for work in several steps, which words its own progress. */
export async function withStatus<Result>(work: (onStatus: OnStatus) => Promise<Result>): Promise<Result> {
  let due = process.uptime() + QUIET_START;
  let isLineOpen = false;
  // The clock is read as files finish. A timer would not fire while the module is busy.
  const onStatus: OnStatus = (status) => {
    if (process.uptime() < due) return;
    const line = typeof status === 'string' ? status : status();
    isLineOpen = isTerminal('stderr');
    write('stderr', isLineOpen ? CLEAR_LINE + line : `${line}\n`);
    due = process.uptime() + (isLineOpen ? TERMINAL_PACE : LOG_PACE);
  };
  try {
    return await work(onStatus);
  } finally {
    if (isLineOpen) write('stderr', CLEAR_LINE);
  }
}

let reminder: NodeJS.Timeout | undefined;

/** Names a test case's command as it starts, and says now and then that a long one is still running. */
export function tellProgress({ test, command, position, total, run }: Progress): void {
  clearInterval(reminder);
  if (run) return;
  const started = Date.now();
  const place = `[${position}/${total}]`;
  tell(printable(`${place} ${labelled(test, command)}`));
  const remind = (): void =>
    tell(t('{place} still running after {seconds} s', { place, seconds: Math.round((Date.now() - started) / 1000) }));
  reminder = setInterval(remind, REMINDER_PACE * 1000).unref();
}
