// What the log says of each clause, and of each day.

import type { Clause } from '../../compiler/model/policy.js';
import { isBlocking } from '../../project/findings.js';
import { type LogEvent, turnsOf } from '../../project/log/reader.js';
import { listOf } from '../../project/system/json.js';
import type { Verdict } from '../../runtime/decision.js';
import { dayOf } from './status.js';

/** The first that ever held is a clause's mark. */
export const MARKS = ['conflict', 'covered', 'weak', 'never-seen'] as const;

export type Mark = (typeof MARKS)[number];

/** An agent's turn or a run of gate counts once, however many hooks and files saw the same thing. */
export interface Activity {
  /** It was shown to the agent. */
  recalled: number;
  /** It bore on an edit that kept to it. */
  covered: number;
  /** It had a finding that was not suppressed. */
  fired: number;
  /** Of those, one that blocks. */
  conflicts: number;
  /** It had a finding that an ignore comment silenced. */
  ignore_comments: number;
  /** Or that the baseline did. */
  baselined: number;
  /** The agent finished with its violation in place. */
  left_in_place: number;
  /** Any of the last three. */
  ignored: number;
}

export interface ClauseActivity extends Activity {
  id: string;
  title: string;
  assertions: number;
  mark: Mark;
  /** When it was last in the log. */
  last_seen: string | null;
}

export type DayOfVerdicts = { date: string } & Record<Verdict, number>;

export function activityOf(clauses: readonly Clause[], events: readonly LogEvent[]): ClauseActivity[] {
  const rows = new Map(clauses.map((clause) => [clause.id, unseen(clause)]));
  const gates = events.filter(({ event }) => event === 'gate').map((event) => [event]);
  for (const hook of [...turnsOf(events), ...gates]) {
    const counted = new Set<string>();
    for (const event of hook) {
      const time = new Date(event.at).toISOString();
      for (const [id, count] of countsIn(event)) {
        const row = rows.get(id);
        if (!row) continue;
        if (time > (row.last_seen ?? '')) row.last_seen = time;
        if (!counted.has(`${count} ${id}`)) row[count]++;
        counted.add(`${count} ${id}`);
      }
    }
  }
  return [...rows.values()].map((row) => ({ ...row, mark: markOf(row) }));
}

/** Days in UTC that have a judgement. An edit that went ahead was judged again after it, and counts then. */
export function verdictsByDay(events: readonly LogEvent[]): DayOfVerdicts[] {
  const days = new Map<string, DayOfVerdicts>();
  for (const { event, at, verdict, fields } of events) {
    const isJudgedAgain = event === 'PreToolUse' && (verdict === 'allow' || fields.decision === 'allow');
    if (!verdict || isJudgedAgain || at === 0) continue;
    const date = dayOf(at);
    const day = days.get(date) ?? { date, allow: 0, warn: 0, modify: 0, review: 0, block: 0 };
    day[verdict]++;
    days.set(date, day);
  }
  return [...days.values()];
}

function* countsIn({ recalled, covered, findings, fields }: LogEvent): Generator<[string, keyof Activity]> {
  for (const id of [...recalled, ...listOf(fields.matched_ids).map(String)]) yield [id, 'recalled'];
  for (const id of covered) yield [id, 'covered'];
  for (const finding of findings) {
    const { clause, suppressed } = finding;
    const isLeft = isBlocking(finding) && fields.let_go === true;
    yield [clause, suppressed === 'ignore' ? 'ignore_comments' : suppressed ? 'baselined' : 'fired'];
    if (isBlocking(finding)) yield [clause, 'conflicts'];
    if (isLeft) yield [clause, 'left_in_place'];
    if (isLeft || suppressed) yield [clause, 'ignored'];
  }
}

function markOf({ conflicts, covered, fired, ignored }: Activity): Mark {
  if (conflicts > 0) return 'conflict';
  if (covered > 0) return 'covered';
  return fired + ignored > 0 ? 'weak' : 'never-seen';
}

function unseen({ id, title, assertions }: Clause): ClauseActivity {
  const findings = { fired: 0, conflicts: 0, ignore_comments: 0, baselined: 0, left_in_place: 0, ignored: 0 };
  const clause = { id, title, assertions: assertions.length };
  return { ...clause, mark: 'never-seen', recalled: 0, covered: 0, ...findings, last_seen: null };
}
