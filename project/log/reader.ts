// Reads the log, in this version's format and in that of 0.x, into one shape.

import { textOf } from '../../grammars/text/encoding.js';
import { VERDICTS, type Verdict } from '../../runtime/decision.js';
import { isBlocking } from '../findings.js';
import { readIfPresent } from '../system/files.js';
import { groupBy } from '../system/group.js';
import { fieldsOf, listOf, parseJson } from '../system/json.js';
import { LOG_FORMAT, type LoggedFinding, logPath } from './index.js';

export interface LogEvent {
  event: string;
  /** In milliseconds. */
  at: number;
  session?: string;
  /** The client's id for the turn, which is only unique within a session. */
  turn?: string;
  /** Of a judgement: an edit, a Stop or a gate. */
  verdict?: Verdict;
  /** A 0.x line has findings made up from its lists of ids, with no kind or path. */
  findings: LoggedFinding[];
  /** Clauses and test cases that were shown to the agent. */
  recalled: string[];
  /** Clauses that bore on an edit, which kept to them. */
  covered: string[];
  /** The line as it was written. */
  fields: Readonly<Record<string, unknown>>;
}

export interface Log {
  /** Oldest first. */
  events: LogEvent[];
  /** Lines that are torn, are no event, or have a newer format. */
  skipped: number;
}

const CLAUSE_ID = /[\p{L}\p{N}_.@-]+:G?REQ-\d+/gu;
const VERDICT_OF_SEVERITY: Record<string, Verdict> = { critical: 'block', warning: 'warn' };

/** The rotated part too. A missing log is an empty one. */
export function readLog(root: string): Log {
  const parts = [`${logPath(root)}.1`, logPath(root)].map((path) => textOf(readIfPresent(path) ?? ''));
  return parseLog(parts.join('\n'));
}

export function parseLog(text: string): Log {
  const log: Log = { events: [], skipped: 0 };
  // Trimming takes a carriage return too.
  for (const line of text.split('\n').map((each) => each.trim())) {
    if (line === '') continue;
    const event = eventOf(line, log.events.at(-1)?.at ?? 0);
    if (event) log.events.push(event);
    else log.skipped++;
  }
  log.events.sort((left, right) => left.at - right.at);
  return log;
}

/** Events in groups, by turn. One that names no turn belongs to its session's last prompt. */
export function turnsOf(events: readonly LogEvent[]): LogEvent[][] {
  const prompts = new Map<string | undefined, number>();
  let count = 0;
  const ofHooks = events.filter(({ event }) => /^(?:UserPromptSubmit|PreToolUse|PostToolUse|Stop)$/.test(event));
  const turns = groupBy(ofHooks, (event) => {
    if (event.event === 'UserPromptSubmit') prompts.set(event.session, ++count);
    // 0.x names the session on some events only.
    const session = event.fields.format === undefined && event.turn !== undefined ? undefined : event.session;
    return JSON.stringify([session, event.turn ?? prompts.get(event.session)]);
  });
  return [...turns.values()];
}

function eventOf(line: string, previousTime: number): LogEvent | undefined {
  const fields = fieldsOf(parseJson(line));
  if (typeof fields.event !== 'string' || Number(fields.format) > LOG_FORMAT) return undefined;
  const findings = Array.isArray(fields.findings) ? fields.findings.flatMap(findingOf) : findingsFromIds(fields);
  const found = new Set(findings.filter(({ suppressed }) => !suppressed).map(({ clause }) => clause));
  return {
    event: fields.event,
    at: Date.parse(String(fields.timestamp)) || previousTime,
    session: nameOf(fields.session_id),
    turn: nameOf(fields.turn_id),
    verdict: verdictOf(fields, findings),
    findings,
    recalled: idsOf(fields.recall_ids),
    covered: classified(fields, 'covered').filter((id) => !found.has(id)),
    fields,
  };
}

function findingOf(value: unknown): LoggedFinding[] {
  const { clause, kind, verdict, path, suppressed } = fieldsOf(value);
  const known = VERDICTS.find((each) => each === verdict);
  if (typeof clause !== 'string' || !known || known === 'allow') return [];
  const means = suppressed === 'ignore' || suppressed === 'baseline' ? suppressed : undefined;
  return [{ clause, kind: nameOf(kind) ?? '', verdict: known, path: nameOf(path) ?? '', suppressed: means }];
}

function findingsFromIds(fields: Record<string, unknown>): LoggedFinding[] {
  const isBlockedStop = fields.event === 'Stop' && fields.decision === 'block';
  const issues = isBlockedStop
    ? (JSON.stringify(fields.issues ?? '')
        .replaceAll('\\n', ' ')
        .match(CLAUSE_ID) ?? [])
    : [];
  const conflicts = new Set([...classified(fields, 'conflict'), ...issues]);
  const weak = classified(fields, 'weak').filter((id) => !conflicts.has(id));
  return [...conflicts, ...weak].map((clause) => {
    return { clause, kind: '', verdict: conflicts.has(clause) ? 'block' : 'warn', path: '' };
  });
}

function classified(fields: Record<string, unknown>, kind: 'conflict' | 'covered' | 'weak'): string[] {
  const records = listOf(fields.critic_classifications).filter((record) => fieldsOf(record).kind === kind);
  return [...new Set([...idsOf(fields[`${kind}_ids`]), ...idsOf(records)])];
}

function verdictOf(fields: Record<string, unknown>, findings: readonly LoggedFinding[]): Verdict | undefined {
  if (!/^(?:PreToolUse|PostToolUse|Stop|gate)$/.test(String(fields.event))) return undefined;
  const logged = VERDICTS.find((verdict) => verdict === fields.verdict);
  if (logged) return logged;
  if (fields.decision === 'block' || fields.decision === 'deny' || fields.passed === false) return 'block';
  if (findings.some(isBlocking)) return 'block';
  const severity = String(fields.critic_severity);
  return Object.hasOwn(VERDICT_OF_SEVERITY, severity) ? VERDICT_OF_SEVERITY[severity] : 'allow';
}

function idsOf(value: unknown): string[] {
  return listOf(value).flatMap((item) => nameOf(item) ?? nameOf(fieldsOf(item).id) ?? []);
}

function nameOf(value: unknown): string | undefined {
  return (typeof value === 'string' && value !== '') || typeof value === 'number' ? String(value) : undefined;
}
