import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { explain } from '../../../features/authoring/explain.js';
import { replay } from '../../../features/authoring/replay.js';
import { judgeTrial, prepareTrial } from '../../../features/authoring/trial.js';
import { bankFiles } from '../../support/bank.js';
import { Repository } from '../../support/repository.js';

test.each([
  ['forbid-cal | eval', {}, 'unknown-assertion 1:1'],
  ['forbid-match | a(?=b)', {}, 'bad-pattern 1:17'],
  ['forbid-syntax | $X == null', {}, 'missing-option 1:1'],
  ['forbid-call | eval\nexcpt: a/', {}, 'unknown-option 2:1'],
  ['forbid-call | eval\nsome words', {}, 'unread-text 2:1'],
  ['forbid-call | eval', { verdict: 'stop' }, 'bad-value 2:12'],
])('%j with %j is a located mistake', async (text, options, expected) => {
  const { diagnostics } = await prepareTrial('.', { text, options }).catch((fault) => fault);
  expect(diagnostics.map(({ code, line, column }) => `${code} ${line}:${column}`)).toEqual([expected]);
  expect(diagnostics[0].path).toBe('<assertion>');
});

test('@module asks for a scope, and then for its paths', async () => {
  const typed = { text: 'forbid-call | eval', options: { in: ['@module'] } };
  const { root } = new Repository({ init: false }).write({
    '.agentdoc/harness/modules/bare/requirements.md': '# bare\n',
  });
  await expect(prepareTrial(root, typed)).rejects.toMatchObject({ remedy: 'name one with --scope' });
  await expect(prepareTrial(root, typed, 'bare')).rejects.toMatchObject({
    message: 'bare lists no paths',
    diagnostics: [{ code: 'empty-module', line: 2, column: 7 }],
  });
});

test.each(['', 'eval', 'forbid-call |', 'forbid-call | a\nREQ-001 | forbid-call | b'])(
  '%j is refused',
  async (text) => {
    await expect(prepareTrial('.', { text })).rejects.toMatchObject({ code: 'usage' });
  },
);

test.each(['a <!-- b -->', 'a \\* b', 'a || `b`'])('the pattern %s is taken as typed', async (pattern) => {
  expect((await prepareTrial('.', { text: `forbid-add | ${pattern}` })).assertion.pattern).toBe(pattern);
});

test('a rule for edits is tried as an edit, without the review of guarded files', async () => {
  const repository = new Repository().enter().write({ 'gen/a.js': '', '.claude/settings.json': '{}' });
  const trial = await prepareTrial('.', { text: 'forbid-path | gen/\nat: edit\nverdict: warn' });
  const { decision } = await judgeTrial(repository.root, trial, { mode: 'dirty' });
  expect(decision).toMatchObject({ verdict: 'warn', findings: [{ path: 'gen/a.js' }] });
});

test('a rule that finds nothing is told which of its names the code lacks', async () => {
  const repository = new Repository().enter();
  repository.commit({ 'a.js': 'export function f(o) {\n  assertOwner(o);\n  gateway.refund(o);\n}\n' });
  const notesOn = async (target) => {
    const trial = await prepareTrial('.', { text: `require-guard | assertOwner\nbefore: ${target}` });
    return (await judgeTrial(repository.root, trial, { mode: 'all' })).notes;
  };
  expect(await notesOn('gateway.refund')).toEqual([]);
  expect(await notesOn('gatway.refund')).toEqual(['"gatway" is nowhere in the code; did you mean "gateway"?']);
  expect(await notesOn('bank.transfer')).toEqual(['nothing in the code matches the target "bank.transfer"']);
});

test('history follows first parents to the root, and stops short of the edge of a shallow clone', async () => {
  const repository = new Repository().enter();
  repository.commit({ 'a.txt': 'BAD\n' }, 'root');
  repository.git('switch', '--quiet', '--create', 'side');
  repository.commit({ 'b.txt': 'BAD\nBAD\n' }, 'side');
  repository.git('switch', '--quiet', 'main');
  repository.commit({ 'a.txt': 'fine\nBAD\n' }, 'clean');
  repository.git('merge', '--quiet', '--message', 'merge', 'side');
  const { policy, clause } = await prepareTrial('.', { text: 'forbid-add | BAD' });
  const outline = ({ commits }) => commits.map(({ subject, verdict }) => `${subject} ${verdict}`);

  const whole = await replay(repository.root, policy, [clause], 9);
  expect(outline(whole)).toEqual(['merge block', 'clean allow', 'root block']);
  expect(whole.rules).toMatchObject([{ commits: 2, findings: 3, replayed: true }]);

  repository.git('clone', '--quiet', '--depth=2', pathToFileURL(repository.root).href, '../shallow');
  const shallow = await replay(repository.path('../shallow'), policy, [clause], 9);
  expect(outline(shallow)).toEqual(['merge block']);
  expect(shallow.notes[0]).toContain('--unshallow');
});

test('explain says which rules cover a path, which leave it out, and why', async () => {
  const rules = `REQ-001 | forbid-call | a
REQ-002 | forbid-add | b
- in: lib/, @module
REQ-003 | no-delete | c
- except: docs/, @tests
REQ-004 | forbid-path | **/*.ts
REQ-005 | forbid-add | d
- in: lib/
- except: @tests
REQ-006 | forbid-command | rm
REQ-007 | forbid-add | e`;
  const { root } = new Repository({ init: false }).write(bankFiles(rules, { 'REQ-007': 'draft' }));
  const { path, modules, ...lists } = await explain(root, 'a.test.ts', `${root}/recalled`);
  const reasons = (list) => list.map(({ clause, why }) => `${clause.slice(-1)} ${why}`);
  expect({ path, modules }).toMatchObject({ path: 'recalled/a.test.ts', modules: [{ name: 'demo' }] });
  expect(reasons(lists.rules)).toEqual([
    '1 the rule has no `in`, so it applies to the whole project',
    '2 it matches in: @module',
    '4 it matches the pattern',
  ]);
  expect(reasons(lists.excepted)).toEqual(['3 it matches except: @tests']);
  expect(lists.drafts).toMatchObject([{ clause: 'demo:REQ-007' }]);
  await expect(explain(root, '../elsewhere.ts')).rejects.toThrow('not a file in the project');
  await expect(explain(root, 'demo:REQ-009')).rejects.toThrow('no clause demo:REQ-009');
});
