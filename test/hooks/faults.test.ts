import { chmodSync, existsSync, mkdirSync, readdirSync, truncateSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bankFiles } from '../support/bank.js';
import { BANK, contextOf, denial, Project, RULES } from './support.js';

const write = (content, file_path = 'b.js') => ['Write', { file_path, content }];
const EVAL = write('eval(x);');
const REQUIREMENTS = `${BANK}/modules/demo/requirements.md`;
const notice = (text) => ({ systemMessage: expect.stringContaining(text) });

test.each([
  ['pre-critic', '{"tool_name": "Wri', 'not JSON'],
  ['finalize', 'secret words', 'not JSON'],
  ['recall', '[]', 'must be object'],
  ['critic', '{"cwd": 7}', 'cwd must be'],
  ['pre-critic', '{"tool_name": "Write", "tool_input": null}', 'names no file'],
  ['lunch', '{}', 'it is called as'],
])('%s with %s goes on and tells the user', async (event, input, text) => {
  const { status, stdout } = (await Project.create()).raw('claude', event, input);
  expect([status, JSON.parse(stdout)]).toEqual([0, notice(text)]);
  expect(stdout).not.toContain('secret');
});

describe('the rules in force', () => {
  test('follow the bank', async () => {
    const project = await Project.create();
    expect(project.before(...write('charge(x);'))).toEqual({});
    project.write(bankFiles(`${RULES}\nREQ-008 | forbid-call | charge`));
    expect(denial(project.before(...write('charge(x);')))).toContain('demo:REQ-008');
    expect(project.reqbank(['compile', '--check']).status).toBe(0);
  });

  test.each([
    ['missing', (project) => project.remove(`${BANK}/rules.wasm`)],
    ['corrupt', (project) => project.write(`${BANK}/rules.wasm`, 'rubbish')],
  ])('are rebuilt where the bundle is %s', async (_, damage) => {
    const project = await Project.create();
    project.start();
    denial(damage(project).before(...EVAL));
    expect(project.git('status', '--porcelain')).toBe('');
  });

  test('are the last good ones while the bank has errors', async () => {
    const project = await Project.create();
    const broken = project.read(REQUIREMENTS).replace('forbid-call | eval', 'forbid-cal | eval');
    expect(contextOf(project.land(REQUIREMENTS, broken))).toContain('forbid-cal');
    expect(project.before(...EVAL)).toMatchObject({
      ...notice('last good bundle'),
      hookSpecificOutput: { permissionDecision: 'deny' },
    });
    expect(project.remove(`${BANK}/rules.wasm`).before(...EVAL)).toEqual(notice('no rule is in force'));
  });

  test('are current where another version owns the bundle', async () => {
    const project = (await Project.create()).write({
      '.harness/VERSION': '99.0.0',
      ...bankFiles('REQ-001 | forbid-call | charge'),
    });
    for (const _ of ['compiled', 'cached']) {
      expect(project.before(...write('charge(x);'))).toMatchObject({
        ...notice('99.0.0'),
        hookSpecificOutput: { permissionDecision: 'deny' },
      });
    }
    expect(project.git('status', '--porcelain')).not.toContain('rules.wasm');
  });
});

test('a clean edit needs no git, no compiler and no grammar', async () => {
  const project = (await Project.create()).install();
  project.start();
  project.remove(
    ...readdirSync(project.path('.harness'))
      .filter((name) => name !== 'hook.cjs' && name !== 'events.cjs')
      .map((name) => `.harness/${name}`),
  );
  const [tool_name, tool_input] = write('run(x);');
  expect(project.hook('claude', 'pre-critic', { tool_name, tool_input }, { env: { PATH: '' } })).toEqual({});
  expect(project.log().at(-1)).toMatchObject({ event: 'PreToolUse', verdict: 'allow' });
});

test('bytecode is kept even by a hook that denies, and one that is cut short or of another copy is passed over', async () => {
  const project = (await Project.create()).install();
  project.start();
  const kept = () => readdirSync(project.path(`${BANK}/cache`)).filter((name) => /pre.*\.code$/i.test(name));
  const refusal = denial(project.before(...EVAL));
  expect(kept().map((name) => name.split('.')[0])).toEqual(['events', 'parser', 'syntax']);

  for (const name of kept()) truncateSync(project.path(`${BANK}/cache/${name}`), 4000);
  expect(denial(project.before(...EVAL))).toBe(refusal);
  // V8 would take the old bytecode for any source of the same length.
  project.write('.harness/events.cjs', project.read('.harness/events.cjs').replaceAll('reqbank: ', 'REQBANK: '));
  expect(denial(project.before(...EVAL))).toBe(refusal.replace('reqbank: ', 'REQBANK: '));
});

test('state and a log that cannot be written cost no verdict, and trap nobody', async () => {
  const project = (await Project.create()).write(`${BANK}/cache`, 'in the way');
  mkdirSync(project.path(`${BANK}/learning-log.jsonl`));
  expect(project.before(...EVAL)).toMatchObject({
    ...notice('log was not written'),
    hookSpecificOutput: { permissionDecision: 'deny' },
  });
  expect(project.write('b.js', 'eval(x);').stop().decision).toBe('block');
  expect(project.stop({ stop_hook_active: true })).toEqual(notice('b.js:1'));
});

test('damaged state counts as none', async () => {
  const project = await Project.create();
  project.start();
  const [folder] = readdirSync(project.path(`${BANK}/cache/conversations`));
  for (const name of ['start.json', 'journal.jsonl'])
    project.write(`${BANK}/cache/conversations/${folder}/${name}`, '{"format":1,"at');
  project.write({ [`${BANK}/cache/rules.json`]: '[]', [`${BANK}/learning-log.jsonl`]: '{"torn', 'b.js': 'eval(x);' });
  expect(project.stop()).toEqual({ decision: 'block', reason: expect.stringContaining('b.js:1') });
  expect(JSON.parse(project.read(`${BANK}/learning-log.jsonl`).split('\n')[1]).event).toBe('Stop');
});

test('a hook that nears its timeout says so', async () => {
  const project = await Project.create();
  project.write(`${project.home}/git`, `#!${process.execPath}\nsetInterval(() => process.stdout.write(' '), 50);\n`);
  chmodSync(`${project.home}/git`, 0o755);
  const env = { PATH: project.home, HARNESS_HOOK_TIMEOUT_MS: '1000' };
  expect(project.hook('claude', 'finalize', {}, { env })).toEqual(notice("the client's timeout"));
});

test('a client with no way to tell the user has the model do it', async () => {
  const project = (await Project.create()).write('b.js', 'rawQuery(x);');
  const send = (event, fields) => project.raw('kimi', event, { session_id: 'one', cwd: project.root, ...fields });
  expect(send('finalize')).toEqual({ status: 0, stdout: '', stderr: expect.stringContaining('demo:REQ-004') });
  expect(send('recall', { prompt: 'Thanks.' }).stdout).toMatch(/^Tell the user[\s\S]*demo:REQ-004/);
});

test('thirty hooks at once compile a stale bank, rotate the log and lose no line', async () => {
  const project = await Project.create();
  const old = `${JSON.stringify({ event: 'gate', padding: 'x'.repeat(100_000) })}\n`;
  project.write({ ...bankFiles('REQ-001 | forbid-add | charge'), [`${BANK}/learning-log.jsonl`]: old });
  const hooks = Array.from({ length: 30 }, (_, index) => {
    const [tool_name, tool_input] = write('charge', `${index}.txt`);
    return project.spawn(
      'pre-critic',
      { tool_name, tool_input },
      { HARNESS_LOG_ROTATE_BYTES: '100000', HARNESS_HOOK_TIMEOUT_MS: '120000' },
    );
  });
  for (const answer of await Promise.all(hooks)) denial(answer);
  const [first, ...lines] = [...project.log('.', '.1'), ...project.log()];
  expect([first.event, new Set(lines.map((line) => line.findings[0].path)).size, lines.length]).toEqual([
    'gate',
    30,
    30,
  ]);
  expect(project.log().map(({ event }) => event)).not.toContain('gate');
});

test('the log holds a prompt only when asked to, and ties a turn together', async () => {
  const project = await Project.create();
  project.hook('gemini', 'recall', { prompt: 'My password is swordfish. See REQ-001.' });
  project.hook('gemini', 'finalize');
  const [prompt, stop] = project.log();
  expect(prompt).toMatchObject({
    event: 'UserPromptSubmit',
    recall_ids: ['demo:REQ-001'],
    turn_id: stop.turn_id,
    session_id: 'one',
  });
  expect(stop.turn_id).toMatch(/^turn-/);
  expect(project.run('git', ['grep', '--no-index', 'swordfish']).status).toBe(1);
  project.hook('gemini', 'recall', { prompt: 'swordfish' }, { env: { HARNESS_KEEP_RAW_PAYLOAD: '1' } });
  expect([project.log().at(-1).prompt, readdirSync(project.path(`${BANK}/hook-payloads`)).length]).toEqual([
    'swordfish',
    1,
  ]);
});

test('the state of a conversation long gone is pruned, and no id leaves the cache', async () => {
  const project = await Project.create();
  project.start({ session_id: '../../../old' });
  const [name] = readdirSync(project.path(`${BANK}/cache/conversations`));
  const folder = project.path(`${BANK}/cache/conversations/${name}`);
  project.start();
  expect(existsSync(folder)).toBe(true);
  for (const path of [`${folder}/journal.jsonl`, folder]) utimesSync(path, 0, 0);
  project.start({ session_id: 'new' });
  expect(existsSync(folder)).toBe(false);
});
