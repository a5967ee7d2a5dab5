// What the log has to teach: which clauses keep being broken, and where agents work with none to guide them.

import { posix } from 'node:path';
import type { BankLanguage } from '../../compiler/edit/sections.js';
import { isBlocking } from '../../project/findings.js';
import { type LogEvent, turnsOf } from '../../project/log/reader.js';
import { listOf } from '../../project/system/json.js';
import { type Draft, someOf } from './draft.js';
import { WORDING } from './wording.js';

export const DEFAULT_MIN_CONFLICTS = 2;
export const DEFAULT_MIN_EDITS = 3;

interface PathCount {
  count: number;
  paths: Set<string>;
}

/** From a clause or a folder. */
export type PathCounts = Map<string, PathCount>;

type Mention = [key: string, path: string];

export function conflictsIn(events: readonly LogEvent[]): PathCounts {
  const mentionsIn = ({ findings }: LogEvent): Mention[] =>
    findings.filter((finding) => finding.clause && isBlocking(finding)).map(({ clause, path }) => [clause, path]);
  const totals = countedByTurn(events, mentionsIn);
  // A gate that is run again finds the same again, so it counts once for each file.
  for (const [clause, path] of events.filter(({ event }) => event === 'gate').flatMap(mentionsIn)) {
    const total = countFor(totals, clause);
    if (!total.paths.has(path)) total.count++;
    total.paths.add(path);
  }
  return totals;
}

/** Edits by folder. `isUncovered` speaks for today's bank, which may have grown since the edit. */
export function uncoveredIn(events: readonly LogEvent[], isUncovered: (path: string) => boolean): PathCounts {
  return countedByTurn(events, ({ event, fields }) => {
    const paths = event.endsWith('ToolUse') ? listOf(fields.recall_path_candidates).map(String) : [];
    return paths.filter(isUncovered).map((path) => [placeOf(path), path]);
  });
}

/** The folder, or for a file at the root the file itself, since a row for the root would cover everything. */
export function placeOf(path: string): string {
  return path.includes('/') ? `${posix.dirname(path)}/` : path;
}

export function conflictDraft(
  clause: string,
  said: string,
  { count, paths }: PathCount,
  language: BankLanguage,
): Draft {
  const [title, clarification] = WORDING[language].conflict(clause, said);
  const evidence = withPaths(WORDING[language].conflicts(count), paths);
  return { kind: 'conflict', title, clarification, evidence, subject: `conflict ${clause}` };
}

export function uncoveredDraft(place: string, { count, paths }: PathCount, language: BankLanguage): Draft {
  const [title, clarification] = WORDING[language].uncovered(place);
  const evidence = withPaths(WORDING[language].edits(count), paths);
  return { kind: 'uncovered', title, clarification, evidence, subject: `uncovered ${place}` };
}

/** Most frequent first. */
export function atLeast(totals: PathCounts, least: number): [string, PathCount][] {
  return [...totals].filter(([, { count }]) => count >= least).sort(([, left], [, right]) => right.count - left.count);
}

export function countFor(totals: PathCounts, key: string): PathCount {
  const total = totals.get(key) ?? { count: 0, paths: new Set<string>() };
  totals.set(key, total);
  return total;
}

/** One edit is logged before it, after it and at Stop, so a turn counts only the sort of event that saw the most. */
function countedByTurn(events: readonly LogEvent[], mentionsIn: (event: LogEvent) => Mention[]): PathCounts {
  const totals: PathCounts = new Map();
  for (const turn of turnsOf(events)) {
    const counts = new Map<string, Map<string, number>>();
    for (const event of turn) {
      const seen = new Set<string>();
      for (const [key, path] of mentionsIn(event)) {
        countFor(totals, key).paths.add(path);
        if (seen.has(`${key} ${path}`)) continue;
        seen.add(`${key} ${path}`);
        const byEvent = counts.get(key) ?? new Map<string, number>();
        counts.set(key, byEvent.set(event.event, (byEvent.get(event.event) ?? 0) + 1));
      }
    }
    for (const [key, byEvent] of counts) countFor(totals, key).count += Math.max(...byEvent.values());
  }
  return totals;
}

function withPaths(amount: string, paths: ReadonlySet<string>): string {
  return [amount, someOf([...paths].filter(Boolean).sort())].filter(Boolean).join('; ');
}
