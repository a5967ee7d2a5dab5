// One table of changes, put to gate, the hooks and MCP. They may differ in how they show a verdict, and not in it.

import { createRequire } from 'node:module';
import { createTwoFilesPatch } from 'diff';
import { expect, test } from 'vitest';
import { BANK, compiledBank, FILES, Project, patch, REFUND } from './hooks/support.js';
import { bankFiles } from './support/bank.js';

const { gate } = createRequire(import.meta.url)('../dist/library.cjs');

const ROWS = {
  call: 'REQ-001 | forbid-call | legacyPay',
  locked: 'REQ-002 | forbid-call | rawQuery\n- locked: true',
  guard: 'REQ-003 | no-delete | assertOwner',
  path: 'REQ-004 | forbid-path | secrets/**',
  warning: 'REQ-005 | forbid-add | FIXME\n- verdict: warn',
  fix: 'REQ-006 | forbid-call | alert\n- fix: notify',
  flow: 'REQ-007 | require-guard | assertOwner\n- before: gateway.send',
};
const RULES = Object.values(ROWS).join('\n');
const REQUIREMENTS = `${BANK}/modules/demo/requirements.md`;
const BASELINE = `${BANK}/gate-baseline.json`;
const UNGUARDED = REFUND.replace('  assertOwner(user);\n', '');

const ROUTE = {
  'src/route.js':
    "import { check } from './check.js';\napp.post('/pay', (user) => {\n  check(user);\n  gateway.send(1);\n});\n",
  'src/check.js': 'export function check(user) {\n  assertOwner(user);\n}\n',
  'src/till.js': "import { charge } from './charge.js';\ncharge(1);\n",
  'src/charge.js': 'export function charge(sum) {}\n',
};

const bankText = bankFiles(RULES)[REQUIREMENTS];
const without = (row) => ({ [REQUIREMENTS]: bankText.replace(row, '') });
const weakened = (id) => `review ${id} policy-weakened`;

/**
 * `old` is uncommitted when the conversation starts, `earlier` is written after that, and `step` is the change that is
 * judged. `found` is what the step gives, and `whole` what those who see all the uncommitted work add to that.
 */
const CASES = [
  { name: 'clean code', step: { 'b.js': '// legacyPay()\n' }, found: [] },
  { name: 'a forbidden call', step: { 'b.js': 'legacyPay();\n' }, found: ['block REQ-001 forbid-call'] },
  { name: 'a forbidden path', step: { 'secrets/k': 'x\n' }, found: ['block REQ-004 forbid-path'] },
  {
    name: 'a warning and a fix',
    step: { 'b.js': 'alert(1); // FIXME\n' },
    found: ['modify REQ-006 forbid-call', 'warn REQ-005 forbid-add'],
  },
  { name: 'an ignore comment', step: { 'b.js': '// reqbank-ignore: demo:REQ-001\nlegacyPay();\n' }, found: [] },
  { name: 'a removed guard', step: { 'src/refund.js': UNGUARDED }, found: ['block REQ-003 no-delete'] },
  { name: 'a guard moved in one step', step: { 'src/refund.js': '// moved\n', 'src/b.js': REFUND }, found: [] },
  {
    name: 'a guard moved in two steps',
    earlier: { 'src/b.js': REFUND },
    step: { 'src/refund.js': '// moved\n' },
    found: [],
  },
  {
    name: 'a helper in another file that stops guarding',
    step: { 'src/check.js': ROUTE['src/check.js'].replace('assertOwner', 'if (user.isNew) assertOwner') },
    found: ['block REQ-007 require-guard'],
  },
  {
    name: 'a re-export under a caller that is left alone',
    step: { 'src/charge.js': "export { legacyPay as charge } from 'bank';\n" },
    found: ['block REQ-001 forbid-call'],
  },
  { name: 'a rule taken out', step: without(ROWS.call), found: [weakened('REQ-001')] },
  {
    name: 'a rule taken out on disk, and then broken',
    earlier: without(ROWS.call),
    step: { 'b.js': 'legacyPay();\n' },
    found: [],
    whole: [weakened('REQ-001')],
  },
  {
    name: 'a locked rule taken out on disk, and then broken',
    earlier: without(ROWS.locked),
    step: { 'b.js': 'rawQuery();\n' },
    found: ['block REQ-002 forbid-call'],
    whole: [weakened('REQ-002')],
  },
  {
    name: 'a locked rule taken out before the conversation, and then broken',
    old: without(ROWS.locked),
    step: { 'b.js': 'rawQuery();\n' },
    found: ['block REQ-002 forbid-call'],
    whole: [weakened('REQ-002')],
  },
  {
    name: 'a locked rule put in the baseline, and then broken',
    earlier: { [BASELINE]: '{"ids":["demo:REQ-002"]}\n' },
    step: { 'b.js': 'rawQuery();\n' },
    found: ['block REQ-002 forbid-call'],
    whole: [weakened('REQ-002')],
  },
  {
    name: 'two rules taken out and broken in one step',
    step: {
      [REQUIREMENTS]: bankText.replace(ROWS.call, '').replace(ROWS.locked, ''),
      'b.js': 'legacyPay();\nrawQuery();\n',
    },
    found: ['block REQ-002 forbid-call', weakened('REQ-001'), weakened('REQ-002')],
  },
  {
    name: 'a rule added and broken in one step',
    step: {
      [REQUIREMENTS]: bankText.replace(ROWS.call, `${ROWS.call}\nREQ-001 | forbid-call | oldPay`),
      'b.js': 'oldPay();\n',
    },
    found: ['block REQ-001 forbid-call'],
  },
];

const brief = (findings) =>
  findings
    .filter(({ suppressed }) => !suppressed)
    .map(({ verdict, clause, kind }) => `${verdict} ${clause.replace('demo:', '')} ${kind}`)
    .sort();

function askMcp(project, inputs) {
  const hello = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const messages = [
    { id: 'hello', method: 'initialize', params: hello },
    { method: 'notifications/initialized' },
    ...inputs.map((input, id) => ({ id, method: 'tools/call', params: { name: 'judge', arguments: input } })),
  ];
  const input = messages.map((message) => JSON.stringify({ jsonrpc: '2.0', ...message })).join('\n');
  const replies = project.reqbank(['serve'], { input }).stdout.trim().split('\n').map(JSON.parse);
  return inputs.map((_, id) => brief(replies.find((reply) => reply.id === id).result.structuredContent.findings));
}

test.each(CASES)('$name', async ({ old = {}, earlier = {}, step, found, whole = [] }) => {
  const project = (await Project.create(ROUTE, RULES)).write(old).enter();
  const base = project.git('rev-parse', 'HEAD').trim();
  project.start();
  project.write(earlier);

  const present = { ...FILES, ...ROUTE, ...(await compiledBank(RULES)), ...old, ...earlier };
  const entries = Object.entries(step);
  const added = (text) => text.replace(/\n$/, '').replace(/^/gm, '+');
  const command = patch(...entries.flatMap(([path, text]) => [`*** Add File: ${path}`, added(text)]));
  const unified = entries
    .map(([path, text]) =>
      createTwoFilesPatch(path in present ? `a/${path}` : '/dev/null', `b/${path}`, present[path] ?? '', text),
    )
    .join('');
  const hook = (event, fields = { tool_name: 'apply_patch', tool_input: { command } }) => {
    project.hook('codex', event, fields);
    return brief(project.log().at(-1).findings);
  };
  const gated = async (target) => brief((await gate(project.root, target)).decision.findings);

  const [envelope, diff] = askMcp(project, [{ patch: command }, { patch: unified }]);
  const beforeEdit = hook('pre-critic');
  project.write(step);
  const onStep = { envelope, diff, beforeEdit, afterEdit: hook('critic') };
  expect(onStep).toEqual(Object.fromEntries(Object.keys(onStep).map((name) => [name, found])));

  const all = [...found, ...whole].sort();
  // What was there before the conversation is not its work.
  expect(hook('finalize', {})).toEqual(Object.keys(old).length > 0 ? found : all);
  const dirty = await gated({ mode: 'dirty' });
  project.git('add', '--all');
  const staged = await gated({ mode: 'staged' });
  const patched = await gated({ mode: 'diff', patch: Buffer.from(project.git('diff', '--cached', '--binary')) });
  project.commit();
  const onWhole = { dirty, staged, patched, committed: await gated({ mode: 'base', ref: base }) };
  expect(onWhole).toEqual(Object.fromEntries(Object.keys(onWhole).map((name) => [name, all])));
});
