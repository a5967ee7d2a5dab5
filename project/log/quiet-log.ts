// Logging for gate, which must leave `git status` as it found it.

import { existsSync } from 'node:fs';
import { tryGit } from '../changes/git/run.js';
import { bankPath } from '../rules/bank.js';
import { attempt } from '../system/attempt.js';
import { appendLine } from '../system/json-lines.js';
import { appendLog, LOG_FILE, type LogEntry, logPath, stamped } from './index.js';

type Append = (entries: readonly LogEntry[]) => void;

/** Asks git at once, so that the answer is there when the change has been judged. Nothing in it ever fails. */
export async function openQuietLog(root: string): Promise<Append> {
  const append = await appenderFor(root).catch(() => undefined);
  // A read-only checkout is judged all the same.
  return (entries) =>
    attempt(() => {
      for (const entry of entries) append?.(entry);
    });
}

export async function logsGate(root: string): Promise<boolean> {
  return (await appenderFor(root).catch(() => undefined)) !== undefined;
}

async function appenderFor(root: string): Promise<((entry: LogEntry) => void) | undefined> {
  // A hook's variables are right only at the top of the working tree.
  const { GIT_DIR: _, GIT_WORK_TREE: __, GIT_INDEX_FILE: ___, ...env } = process.env;
  const place = { folder: bankPath(root), env };
  // It never lists a tracked file.
  const { stdout } = await tryGit(place, ['check-ignore', '--', LOG_FILE, `${LOG_FILE}.1`]);
  const ignored = stdout.toString().split('\n');
  if (!ignored.includes(LOG_FILE)) {
    if (!existsSync(logPath(root))) return undefined;
    if ((await tryGit(place, ['ls-files', '--', LOG_FILE])).stdout.length > 0) return undefined;
  }
  // Rotating makes a second file, which git may not ignore.
  const mayRotate = ignored.includes(LOG_FILE) && ignored.includes(`${LOG_FILE}.1`);
  return (entry) => (mayRotate ? appendLog(root, entry) : appendLine(logPath(root), stamped(entry)));
}
