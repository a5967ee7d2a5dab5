import type { TestFailure } from '../../features/verify/runner.js';
import { judgeWithTests, type TestedWork } from '../../features/verify/stop-tests.js';
import { findingKey, isBlocking, isOpen } from '../../project/findings.js';
import { BASELINE_FILE } from '../../project/rules/bank.js';
import { digestOf } from '../../project/session/conversation.js';
import { STATE_LOST } from '../../project/session/index.js';
import { findingsFrom, type Project } from '../../project/session/projects.js';
import { recordFindings } from '../../project/session/turns.js';
import { commaList, t } from '../../rules-stdlib/locale/index.js';
import type { Finding } from '../../runtime/decision.js';
import { afterWork } from '../advice.js';
import { clausesOf, type HookContext } from '../context.js';
import type { HookResult } from '../event.js';
import { missedServer, relayedOnce } from '../resident/heartbeat.js';
import { described, fitted, listed, printable } from '../wording.js';

const MAX_REFUSALS = 2;
const NOT_JUDGED = 'the work was not judged';
const OPENING = "reqbank: you cannot finish yet. The work of this conversation breaks the project's rules.";
const CLOSE = 'Put these right. If the task cannot be done within these clauses, say so to the user.';

export async function stop(hook: HookContext): Promise<HookResult> {
  const { session, event, agent, here } = hook;
  if (event.isInterrupted) return {};
  if (session.conversationId !== undefined) await hook.enter([here], true);
  const missed = missedServer(hook);
  const relayed = missed.length > 0 ? relayedOnce(hook, missed) : [];
  const { workSinceStart } = await import('../../project/session/since.js');
  const results: TestedWork[] = [];
  const projects = await hook.workedIn();
  for (const project of projects) {
    for (const work of (await session.attempt(NOT_JUDGED, () => workSinceStart(session, project, projects))) ?? []) {
      // A submodule with a bank of its own is reached both from outside and by a visit.
      if (results.some((result) => result.project.root === work.project.root)) continue;
      const result = await session.attempt(NOT_JUDGED, () => judgeWithTests(work, session.deadline));
      if (result) results.push(result);
    }
  }

  const blocking = findingsFrom(here, results).filter(isBlocking);
  const isRefused = await refuses(hook, blocking);
  for (const { project, findings, files, testLog } of results) {
    for (const entry of testLog) await hook.log(project, entry);
    const issues = findings.filter(isBlocking);
    const entry = {
      decision: isRefused && issues.length > 0 ? 'block' : 'allow',
      issues: issues.map(({ clause, path, line }) => `${clause} ${path}:${line}`),
      conflict_ids: clausesOf(issues),
      let_go: (!isRefused && issues.length > 0) || undefined,
      files,
    };
    await hook.log(project, { event: 'Stop', ...entry }, findings);
  }

  for (const result of results) await afterWork(hook, result);

  // Last of all, since what is saved after this is taken for the user's.
  for (const result of results) {
    const { project } = result;
    await session.attempt(STATE_LOST, () => recordFindings(session.conversationIn(project), project.root, result));
  }

  const notices = [...missed, ...noticesOf(here, results)];
  if (isRefused) {
    const failures = results.flatMap((result) => result.failures);
    const close =
      failures.length > 0
        ? [t('These test cases must pass: {ids}.', { ids: commaList(failures.map(({ id }) => id)) }), t(CLOSE)]
        : [t(CLOSE)];
    const records = [...described(blocking), ...failures.map(describeFailure)];
    return {
      notices,
      decision: { kind: 'deny', reason: fitted([t(OPENING)], records, [...close, ...relayed], agent.contextLimit) },
    };
  }
  return {
    notices: [...listed('the agent was sent back and has left these violations in place:', blocking), ...notices],
    ...(relayed.length > 0 && { decision: { kind: 'deny', reason: relayed.join('\n') } }),
  };
}

/** Whether to send the agent back. An agent that cannot put the findings right must not be trapped by them. */
async function refuses({ session, event }: HookContext, blocking: readonly Finding[]): Promise<boolean> {
  const digest = digestOf(blocking.map(findingKey).sort().join('\n'));
  const counted = await session.attempt(STATE_LOST, () => {
    const { conversation } = session;
    const journal = conversation.journal();
    const refusals = journal
      .slice(journal.findLastIndex(({ kind }) => kind === 'finish') + 1)
      .filter(({ kind }) => kind === 'refusal');
    if (blocking.length === 0) {
      if (refusals.length > 0) conversation.record({ kind: 'finish' });
      return false;
    }
    if (refusals.filter((refusal) => refusal.digest === digest).length >= MAX_REFUSALS) return false;
    conversation.record({ kind: 'refusal', digest });
    return true;
  });
  return counted ?? (blocking.length > 0 && event.timesBlocked === 0);
}

function describeFailure({ id, command, summary, tail }: TestFailure): string {
  const output = tail
    ? printable(tail)
        .split('\n')
        .map((line) => `  | ${line}`)
    : [];
  return [t('Test case {id} fails: `{command}` {summary}', { id, command, summary }), ...output].join('\n');
}

function noticesOf(here: Project, results: readonly TestedWork[]): string[] {
  const of = (choose: (result: TestedWork) => Finding[]): Finding[] =>
    findingsFrom(
      here,
      results.map((result) => ({ project: result.project, findings: choose(result) })),
    );
  const open = of(({ findings }) => findings.filter(isOpen));
  const suppressed = of(({ findings, isBaselineChanged }) =>
    findings.filter(({ suppressed }) => suppressed === 'ignore' || (suppressed && isBaselineChanged)),
  );
  const means = ({ suppressed, title }: Finding): string =>
    suppressed === 'ignore'
      ? t('{title} (by a reqbank-ignore comment)', { title })
      : t('{title} (by the baseline)', { title });
  const isBaselineChanged = results.some((result) => result.isBaselineChanged);
  const unverified = results.flatMap((result) => result.unverified);
  return [
    ...(unverified.length > 0
      ? [
          t('reqbank: these test cases must pass, and were not run to their end: {ids}; run `reqbank gate --verify`', {
            ids: commaList(unverified),
          }),
        ]
      : []),
    ...listed(
      'these changes need your review:',
      open.filter(({ verdict }) => verdict === 'review'),
    ),
    ...listed("these findings in the agent's work are suppressed:", suppressed, means),
    ...(isBaselineChanged
      ? [t('reqbank: {file}, which suppresses findings, changed in this conversation.', { file: BASELINE_FILE })]
      : []),
    ...listed(
      "warnings about the agent's work:",
      open.filter(({ verdict }) => verdict === 'warn'),
    ),
    ...listed(
      'these were there before this conversation began, and are not committed:',
      of(({ earlier }) => earlier),
    ),
    ...listed(
      "these were written between the agent's turns, so they are taken as yours:",
      of(({ byUser }) => byUser.filter(isOpen)),
    ),
    ...listed(
      'these were committed to other branches during this conversation:',
      of(({ elsewhere }) => elsewhere),
    ),
    ...listed(
      'another conversation wrote these:',
      of(({ foreign }) => foreign),
    ),
  ];
}
