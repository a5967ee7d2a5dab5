import { describe, expect, test } from 'vitest';
import { reportOf } from '../../../features/status/report.js';
import { snapshotDifferences, snapshotText } from '../../../features/status/snapshot.js';
import { statusOf } from '../../../features/status/status.js';
import { commandsDigest } from '../../../features/verify/run.js';
import { findTurn, namedTest, testsOfTurn } from '../../../features/verify/selection.js';
import { parseLog } from '../../../project/log/reader.js';
import { bankVerifying, finding, judgement, logOf, logText, NOW, policyOf } from '../../support/log.js';

const policy = await policyOf(bankVerifying(['`a` `b`', '`c`', 'by hand', '`d`']));
const [ONE, TWO, THREE, FOUR] = [1, 2, 3, 4].map((number) => `demo:REQ-00${number}`);
const ran = (ok, more = {}) => ({ event: 'verify', tc: 'demo:TC-001', ok, ...more });
const hit = [finding(1)];
const oldConflict = { event: 'PostToolUse', critic_severity: 'critical', conflict_ids: [ONE] };

test('the reader skips and counts what is torn, foreign or newer, and reads the rest', () => {
  const odd = '{"event":"Stop","findings":[null,7],"recall_ids":"x","timestamp":{}}';
  const text = `\ufeff${logText([ran(true)]).trim()}\r\n{"event":"ver\n\nnull\n{"format":2,"event":"gate"}\n${odd}\n{"ev`;
  const { events, skipped } = parseLog(text);
  expect([events.map(({ event }) => event), skipped]).toEqual([['verify', 'Stop'], 4]);
});

describe('a state', () => {
  test.each([
    ['no run', [], 'unproven'],
    ['a pass', [ran(true)], 'verified'],
    ['an old pass', [ran(true, { daysAgo: 31 })], 'stale'],
    ['an old failure', [ran(false, { daysAgo: 31 })], 'violated'],
    ['a pass of these commands', [ran(true, { commands_digest: '0473ef2dc0d324ab' })], 'verified'],
    ['a pass of other commands', [ran(true, { commands_digest: commandsDigest(['a']) })], 'stale'],
    ['a failure, then a pass', [ran(false), ran(true)], 'verified'],
    ['lines out of order', [ran(false), ran(true, { daysAgo: 2 })], 'violated'],
    ['0.x: one of two commands failing', [ran(false, { command: 'a' }), ran(true, { command: 'b' })], 'violated'],
    ['0.x: both run again', [false, true, true, true].map((ok, at) => ran(ok, { command: 'ab'[at % 2] })), 'verified'],
    ['0.x: a conflict after a pass', [ran(true), oldConflict], 'violated'],
    ['0.x: a pass after a conflict', [oldConflict, ran(true)], 'verified'],
    ['0.x: a conflict, then a Stop', [oldConflict, { event: 'Stop', decision: 'allow' }], 'violated'],
    ['0.x: a blocked Stop', [{ event: 'Stop', decision: 'block', issues: [`命中：${ONE}（a.ts）`] }], 'violated'],
    ['a gate finding', [ran(true), judgement('gate', hit)], 'violated'],
    ['a Stop finding', [ran(true), judgement('Stop', hit)], 'violated'],
    ['a warning', [judgement('gate', [finding(1, { verdict: 'warn' })])], 'unproven'],
    ['a suppressed finding', [judgement('gate', [finding(1, { suppressed: 'baseline' })])], 'unproven'],
    ['a denied edit', [judgement('PreToolUse', hit)], 'unproven'],
    ['a patch that was only tried', [judgement('gate', hit, { mode: 'diff' })], 'unproven'],
    ['a finding that was mended', [ran(true), judgement('gate', hit), judgement('gate')], 'verified'],
    ['one that may be committed', [judgement('gate', hit), judgement('gate', [], { base: 'bbb' })], 'violated'],
    ['one that is not staged', [judgement('gate', hit), judgement('gate', [], { mode: 'staged' })], 'violated'],
    ['one that is in no file', [judgement('Stop', hit), judgement('gate', [], { mode: 'all' })], 'unproven'],
    [
      'a removal, which --all cannot see',
      [judgement('gate', [finding(1, { kind: 'no-delete' })]), judgement('gate', [], { mode: 'all' })],
      'violated',
    ],
    [
      'a changed definition, which --all cannot see',
      [judgement('gate', [finding(1, { kind: 'no-change' })]), judgement('gate', [], { mode: 'all' })],
      'violated',
    ],
    [
      'a failed test that was not run again',
      [
        judgement('gate', [finding(1, { kind: 'require-pass' })]),
        judgement('gate', [], { unverified: ['demo:TC-001'] }),
      ],
      'violated',
    ],
    ['an edit that the agent mended', [judgement('PostToolUse', hit), judgement('Stop')], 'unproven'],
    [
      "another conversation's Stop",
      [judgement('PostToolUse', hit), judgement('Stop', [], { session_id: 'z' })],
      'violated',
    ],
  ])('after %s', (_, events, state) => {
    expect(statusOf(policy, logOf(...events), { now: NOW }).rows[0].state).toBe(state);
  });

  test('is the worst of its test cases, linked from either end', () => {
    const linked = structuredClone(policy);
    linked.scopes[1].tests[1].clauses.push(ONE);
    const status = statusOf(linked, logOf(ran(true)), { now: NOW });
    expect(status.rows[0]).toMatchObject({
      state: 'unproven',
      tc_states: { 'demo:TC-001': 'verified', 'demo:TC-002': 'unproven' },
      reason: 'TC-002 has not been run',
    });
  });
});

const prompt = (turn_id, recall_ids, more = {}) => ({
  event: 'UserPromptSubmit',
  turn_id,
  prompt_kind: 'implementation',
  recall_ids,
  recall_strategy: recall_ids.length > 0 ? 'paths' : 'none',
  context_chars: recall_ids.length * 100,
  ...more,
});
const OLD_LOG = logOf(
  prompt('1', [ONE], { daysAgo: 20 }),
  { ...oldConflict, turn_id: '1', daysAgo: 20, llm_critic: { checked: [ONE, TWO], violations: [{ id: ONE }] } },
  { event: 'Stop', turn_id: '1', decision: 'block', issues: [ONE], daysAgo: 20 },
  { event: 'Stop', turn_id: '1', decision: 'allow', issues: [], daysAgo: 20 },
  prompt('2', [TWO, 'demo:TC-003']),
  { event: 'PostToolUse', turn_id: '2', critic_severity: 'ok', critic_classifications: [{ id: TWO, kind: 'covered' }] },
  { event: 'PostToolUse', turn_id: '2', critic_severity: 'warning', weak_ids: [THREE] },
  prompt('3', []),
  { event: 'PostToolUse', turn_id: '3', critic_severity: 'skipped', skip_reason: 'no_strong_recall' },
  prompt('4', [], { prompt_kind: 'git', recall_skipped: true }),
);

describe('the report', () => {
  test('reads a 0.x log whole', () => {
    expect(reportOf(policy, OLD_LOG)).toMatchObject({
      window_days: null,
      turns_prompted: 4,
      turns_business: 3,
      turns_recalled: 2,
      recall_hit_rate: 0.667,
      critic_patches: 4,
      critic_severity: { critical: 1, warning: 1, ok: 1, skipped: 1 },
      stop_turns: 1,
      stop_blocked: 1,
      llm_critic_checked_records: 2,
      llm_critic_violations: 1,
      req_matrix: { [ONE]: 'conflict', [TWO]: 'covered', [THREE]: 'weak', [FOUR]: 'never-seen' },
      req_total: 4,
      remediation_rate: 1,
      recall_strategy: { paths: 2, none: 1 },
      context_chars_p50: 100,
      context_chars_p95: 200,
      recall_closure_rate: 1,
      enforcement_consumption_rate: 0.75,
      dead_rules: [FOUR],
      verdicts_by_day: [
        { date: '2026-03-11', block: 2, allow: 1 },
        { date: '2026-03-30', warn: 1, allow: 2 },
      ],
    });
  });

  test('looks only at its window', () => {
    const report = reportOf(policy, OLD_LOG, { days: 7, now: NOW });
    expect(report).toMatchObject({
      window_days: 7,
      turns_prompted: 3,
      remediation_rate: null,
      dead_rules: [ONE, FOUR],
    });
  });

  test('counts a finding once in a turn, however many hooks saw it', () => {
    const ignored = [finding(2, { suppressed: 'ignore' })];
    const report = reportOf(
      policy,
      logOf(
        judgement('PostToolUse', [...hit, ...hit]),
        judgement('Stop', hit, { let_go: true }),
        judgement('gate', [...hit, ...ignored, finding(3)]),
        judgement('gate', ignored),
      ),
    );
    expect(report).toMatchObject({ noisy_rules: [ONE], most_ignored_rules: [TWO, ONE], remediation_rate: 0 });
    expect(report.clauses[0]).toMatchObject({ fired: 2, left_in_place: 1 });
  });
});

describe('a snapshot', () => {
  const saved = snapshotText(reportOf(policy, OLD_LOG), undefined);
  const inCi = reportOf(policy, logOf(judgement('gate', [finding(4, { verdict: 'warn' })]), ran(true)));

  test('is compared mark by mark where agents have worked', () => {
    expect(saved).toBe(`${ONE}\tconflict\n${TWO}\tcovered\n${THREE}\tweak\n${FOUR}\tnever-seen\n`);
    expect(snapshotDifferences(reportOf(policy, OLD_LOG), saved.replace('covered', 'weak'))).toEqual([
      `${TWO} was weak, and is covered`,
    ]);
  });

  test('is compared by its clauses elsewhere', () => {
    expect(snapshotDifferences(inCi, `\ufeff${saved.replaceAll('\n', '\r\n')}`)).toEqual([]);
    expect(snapshotDifferences(inCi, saved.replace('001', '009').replace('weak', 'fine'))).toEqual([
      `${ONE} is not in the snapshot`,
      expect.stringContaining(`${THREE} is "fine"`),
      'demo:REQ-009 is in the snapshot, and is not an active clause',
    ]);
  });

  test('keeps its marks when a clone with no log writes it', () => {
    expect(snapshotText(reportOf(policy, logOf()), saved)).toBe(saved);
  });
});

describe('choosing test cases', () => {
  const ofTurn = (id) => testsOfTurn(policy, findTurn(OLD_LOG.events, id)).map((each) => each.id);

  test('by turn', () => {
    expect([ofTurn(), ofTurn('1'), ofTurn('3')]).toEqual([['demo:TC-002', 'demo:TC-003'], ['demo:TC-001'], []]);
    expect(() => ofTurn('9')).toThrow('the log has no turn "9"');
  });

  test('by name', () => {
    expect(namedTest(policy, 'tc-002').id).toBe('demo:TC-002');
    expect(() => namedTest(policy, TWO)).toThrow(
      expect.objectContaining({ remedy: 'that is a clause; its test cases are demo:TC-002' }),
    );
  });
});
