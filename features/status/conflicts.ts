// Which blocking findings in the log still stand.

import { isBlocking } from '../../project/findings.js';
import type { LogEvent } from '../../project/log/reader.js';

export interface Conflict {
  clause: string;
  kind: string;
  path: string;
  event: LogEvent;
  /** Of the event in the log. */
  place: number;
}

/** With every file taken as new, these kinds have nothing to compare. */
const UNSEEN_BY_ALL = new Set([
  '',
  'no-delete',
  'no-negate',
  'no-flip',
  'no-change',
  'forbid-path',
  'require-change',
  'forbid-message',
  'require-message',
]);

/** Each clause's newest conflict that no later judgement of the same work has found to be gone. */
export function standingConflicts(events: readonly LogEvent[]): Map<string, Conflict> {
  const standing = new Map<string, Conflict>();
  for (const [place, event] of events.entries()) {
    if (!judgesWhatLanded(event)) continue;
    for (const [key, conflict] of standing) if (supersedes(event, conflict)) standing.delete(key);
    for (const { clause, kind, path } of event.findings.filter(isBlocking)) {
      const key = JSON.stringify([clause, kind, event.session, event.fields.mode, event.fields.base]);
      standing.set(key, { clause, kind, path, event, place });
    }
  }
  const oldestFirst = [...standing.values()].sort((left, right) => left.place - right.place);
  return new Map(oldestFirst.map((conflict) => [conflict.clause, conflict]));
}

/** An edit or a message that was denied, and a patch that was only tried, never reached the files. */
function judgesWhatLanded({ event, fields }: LogEvent): boolean {
  return (
    event === 'PostToolUse' ||
    event === 'Stop' ||
    (event === 'gate' && fields.mode !== 'diff' && fields.mode !== 'message')
  );
}

/** Whether the event judged all that the conflict was found in. If that is still there, the event has it too. */
function supersedes({ event, session, fields }: LogEvent, { kind, event: earlier }: Conflict): boolean {
  // A 0.x event lists no findings, and its Stop looked only at some files.
  if (!Array.isArray(fields.findings)) return false;
  if (kind === 'require-pass' && Array.isArray(fields.unverified) && fields.unverified.length > 0) return false;
  if (event === 'Stop') return earlier.event !== 'gate' && earlier.session === session;
  if (event !== 'gate') return false;
  if (fields.mode === 'all') return earlier.fields.mode === 'all' || !UNSEEN_BY_ALL.has(kind);
  if (earlier.event !== 'gate' || earlier.fields.mode === 'all') return false;
  // Against a later commit, a violation that was committed is no longer a change.
  return earlier.fields.base === fields.base && (fields.mode !== 'staged' || earlier.fields.mode === 'staged');
}
