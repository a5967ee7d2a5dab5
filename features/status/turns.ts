// How recall and enforcement fared over agents' turns. The names are those that 0.x printed.

import { isBlocking } from '../../project/findings.js';
import { type LogEvent, turnsOf } from '../../project/log/reader.js';
import { groupBy } from '../../project/system/group.js';
import { fieldsOf, listOf } from '../../project/system/json.js';

/** A rate is from 0 to 1, and `null` where there is nothing to divide by. */
export interface TurnFigures {
  turns_prompted: number;
  turns_business: number;
  turns_recalled: number;
  recall_hit_rate: number | null;
  critic_patches: number;
  critic_severity: Record<string, number>;
  stop_turns: number;
  stop_blocked: number;
  llm_critic_checked_records: number;
  llm_critic_violations: number;
  remediation_rate: number | null;
  recall_strategy: Record<string, number>;
  context_chars_p50: number | null;
  context_chars_p95: number | null;
  recall_closure_rate: number | null;
  enforcement_consumption_rate: number | null;
}

/** The kinds of prompt for which 0.x recalled nothing. */
const NOT_BUSINESS = /^(?:analysis|review|git|harness_meta|process_feedback|title_generation)$/;

export function turnFigures(events: readonly LogEvent[]): TurnFigures {
  const turns = turnsOf(events);
  const turnsWith = (test: (event: LogEvent) => boolean): LogEvent[][] => turns.filter((turn) => turn.some(test));
  const business = turnsWith(isBusinessPrompt);
  const recalled = turnsWith(isRecallingPrompt);
  const edits = events.filter(({ event }) => event === 'PostToolUse');
  const critiques = events.map(({ fields }) => fieldsOf(fields.llm_critic));
  const sizes = events
    .filter(isRecallingPrompt)
    .flatMap(({ fields }) => (typeof fields.context_chars === 'number' ? fields.context_chars : []))
    .sort((left, right) => left - right);
  const objected = turnsWith(objects).filter((turn) => turn.some(isStop));
  return {
    turns_prompted: turnsWith(isPrompt).length,
    turns_business: business.length,
    turns_recalled: recalled.length,
    recall_hit_rate: share(business, (turn) => turn.some(isRecallingPrompt)),
    critic_patches: edits.length,
    critic_severity: { critical: 0, warning: 0, ok: 0, skipped: 0, ...tally(edits, 'critic_severity') },
    stop_turns: turnsWith(isStop).length,
    stop_blocked: turnsWith((event) => isStop(event) && event.fields.decision === 'block').length,
    llm_critic_checked_records: critiques.reduce((sum, { checked }) => sum + sizeOf(checked), 0),
    llm_critic_violations: critiques.reduce((sum, { violations }) => sum + sizeOf(violations), 0),
    remediation_rate: share(objected, endsClean),
    recall_strategy: tally(events.filter(isBusinessPrompt), 'recall_strategy'),
    context_chars_p50: percentile(sizes, 0.5),
    context_chars_p95: percentile(sizes, 0.95),
    recall_closure_rate: share(
      recalled.filter((turn) => turn.some(({ event }) => event === 'PostToolUse')),
      editsWhatWasRecalled,
    ),
    enforcement_consumption_rate: share(edits, (edit) => clausesOn(edit).length > 0),
  };
}

function isPrompt({ event }: LogEvent): boolean {
  return event === 'UserPromptSubmit';
}

function isStop({ event }: LogEvent): boolean {
  return event === 'Stop';
}

function isBusinessPrompt(event: LogEvent): boolean {
  return isPrompt(event) && !event.fields.recall_skipped && !NOT_BUSINESS.test(String(event.fields.prompt_kind));
}

function isRecallingPrompt(event: LogEvent): boolean {
  return isBusinessPrompt(event) && event.recalled.length + sizeOf(event.fields.recall_hits) > 0;
}

function objects({ verdict, findings }: LogEvent): boolean {
  return verdict === 'block' || findings.some(isBlocking);
}

function endsClean(turn: LogEvent[]): boolean {
  const last = turn.findLastIndex(isStop);
  return !turn.slice(last).some(objects);
}

function clausesOn({ recalled, covered, findings, fields }: LogEvent): string[] {
  return [...recalled, ...covered, ...findings.map(({ clause }) => clause), ...listOf(fields.matched_ids).map(String)];
}

function editsWhatWasRecalled(turn: LogEvent[]): boolean {
  const shown = new Set(turn.filter(isPrompt).flatMap(({ recalled }) => recalled));
  return turn.some((event) => event.event === 'PostToolUse' && clausesOn(event).some((id) => shown.has(id)));
}

function share<Item>(items: readonly Item[], test: (item: Item) => boolean): number | null {
  return items.length === 0 ? null : Math.round((items.filter(test).length / items.length) * 1000) / 1000;
}

function tally(events: readonly LogEvent[], field: string): Record<string, number> {
  const values = events.map(({ fields }) => fields[field]).filter((value) => typeof value === 'string');
  return Object.fromEntries(Array.from(groupBy(values, String), ([value, group]) => [value, group.length]));
}

/** By nearest rank. */
function percentile(sorted: readonly number[], fraction: number): number | null {
  return sorted[Math.ceil(sorted.length * fraction) - 1] ?? null;
}

/** Some fields are a count in one version and a list in another. */
function sizeOf(value: unknown): number {
  return typeof value === 'number' ? value : listOf(value).length;
}
