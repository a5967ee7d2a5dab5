import { chmodSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Repository } from '../support/repository.js';
import { CALL, CLEAN, compiledBank, expectFault, gateJson, judged, project, REQUIREMENTS } from './support.js';

const CHANGES = {
  warn: { 'warn.ts': '// FIXME\n' },
  modify: { 'modify.ts': 'message.error(e);\n' },
  review: { 'vendor/a.txt': 'a\n' },
  block: { 'block.ts': CALL },
};
const changed = (...verdicts) => project().write(Object.assign({}, ...verdicts.map((verdict) => CHANGES[verdict])));

test.each([
  // The findings, the verdict, and the exit code: by default, with --fail-on review, with --fail-on warn.
  [[], 'allow', [0, 0, 0]],
  [['warn'], 'warn', [0, 0, 1]],
  [['modify'], 'modify', [1, 1, 1]],
  [['review'], 'review', [0, 1, 1]],
  [['block'], 'block', [1, 1, 1]],
  [['modify', 'review'], 'review', [0, 1, 1]],
])('%j is %s, and exits %j', (findings, verdict, exits) => {
  const repository = changed(...findings);
  const runs = [[], ['--fail-on', 'review'], ['--fail-on', 'warn']].map((flags) => gateJson(repository, flags));
  expect(runs.map(({ status, document }) => [status, document.verdict])).toEqual(exits.map((exit) => [exit, verdict]));
});

test('--json keeps the fields of 0.x', () => {
  const repository = changed('block', 'warn').write('ignored.ts', `// reqbank-ignore: demo:REQ-001\n${CALL}`);
  const { document } = gateJson(repository);
  const detail = '`legacyPay` is called in `pay`. Take the call out.';
  expect(document).toMatchObject({
    passed: false,
    mode: 'dirty',
    files: 3,
    frozen: 0,
    conflicts: [{ id: 'demo:REQ-001', file: 'block.ts', source: 'assertion', detail }],
    warnings: [{ id: 'demo:REQ-004', file: 'warn.ts' }],
    suppressed: [{ id: 'demo:REQ-001', file: 'ignored.ts', detail }],
  });
  expect(document.findings[0]).toMatchObject({
    side: 'after',
    text: 'legacyPay(order);',
    source: { path: REQUIREMENTS },
  });
  expect(JSON.parse(repository.reqbank(['gate', '--format', 'json']).stdout)).toEqual(document);
});

test.each([
  ['', 'dirty', 'staged.ts unstaged.ts untracked.ts'],
  ['--staged', 'staged', 'staged.ts'],
  ['--base HEAD~', 'base', 'committed.ts staged.ts unstaged.ts untracked.ts'],
  ['--staged --base HEAD~', 'staged', 'staged.ts'],
  ['--all', 'all', 'committed.ts old.ts staged.ts unstaged.ts'],
  ['--all --staged', 'all', 'committed.ts old.ts staged.ts'],
])('gate %s judges its own files, and alters nothing', (flags, mode, paths) => {
  const repository = project({ 'old.ts': CALL, 'unstaged.ts': CLEAN });
  repository.commit({ 'committed.ts': CALL });
  repository.write('staged.ts', CALL).git('add', '--all');
  repository.write({ 'unstaged.ts': CALL, 'untracked.ts': CALL });
  // Git would like to refresh the index for a file that was only touched.
  utimesSync(repository.path('old.ts'), 1, 1);
  const state = () => [
    readFileSync(repository.path('.git/index')).toString('hex'),
    repository.git('--no-optional-locks', 'status', '--porcelain', '--ignored'),
    repository.git('count-objects'),
    repository.read('unstaged.ts'),
  ];
  const before = state();
  const { document } = gateJson(repository, flags.split(' ').filter(Boolean));
  expect([document.mode, document.findings.map(({ path }) => path).join(' ')]).toEqual([mode, paths]);
  expect(document.notes.join().includes('--staged wins')).toBe(flags.startsWith('--staged --base'));
  expect(state()).toEqual(before);
});

describe('--diff', () => {
  const PATCH = '--- /dev/null\n+++ b/a.ts\n@@ -0,0 +1 @@\n+legacyPay(order);\n';

  test('reads a file, from the current folder', () => {
    const repository = project().write('patches/a.patch', PATCH);
    expect(judged(repository, ['--diff', 'a.patch'], { cwd: 'patches' })).toBe('1 block REQ-001@a.ts:1:1');
  });

  test('reads standard input, and needs no repository', () => {
    const folder = new Repository({ init: false }).write(compiledBank());
    expect(judged(folder, ['--diff', '-'], { input: PATCH })).toBe('1 block REQ-001@a.ts:1:1');
    const { stdout } = folder.reqbank(['gate', '--diff', '-', '--format', 'github'], { input: PATCH });
    expect(stdout).toMatch(/^::error file=a.ts,line=1,/);
  });

  test('refuses a missing file, and text that is no patch', () => {
    const repository = project();
    expectFault(repository.reqbank(['gate', '--diff', 'none.patch']), 'could not read none.patch', 'check');
    expect(judged(repository, ['--diff', '-'], { input: 'hello\n' })).toBe('2 bad-patch');
  });
});

describe('--fix', () => {
  const source = (callee) => `// café\nshow('é', ${callee}(e));\n${callee}(f);`;

  test.each([
    ['CRLF', (text) => Buffer.from(text.replaceAll('\n', '\r\n'))],
    ['a BOM', (text) => Buffer.from(`\ufeff${text}`)],
    ['UTF-16LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['Latin-1', (text) => Buffer.from(text, 'latin1')],
  ])('keeps %s and the mode', (_, encode) => {
    const repository = project().write('a.ts', encode(source('message.error')));
    chmodSync(repository.path('a.ts'), 0o751);
    const { mode } = statSync(repository.path('a.ts'));
    const { status, document } = gateJson(repository, ['--fix']);
    expect([status, document.verdict, document.fixed.length]).toEqual([0, 'allow', 2]);
    expect(readFileSync(repository.path('a.ts'))).toEqual(encode(source('notify.error')));
    expect(statSync(repository.path('a.ts')).mode).toBe(mode);
  });

  test('still fails for what it cannot fix', () => {
    const { status, stdout } = changed('modify', 'block').reqbank(['gate', '--fix']);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^fixed modify.ts:1:1: now `notify.error`\n[\s\S]*\nfixed 1 finding\nblock: 1 finding/);
  });

  test('with --staged, fails until the fix is staged', () => {
    const repository = changed('modify');
    repository.git('add', '--all');
    expect(gateJson(repository, ['--staged', '--fix'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('git add'),
    });
    expect(repository.git('show', ':modify.ts')).toBe('message.error(e);\n');
    repository.git('add', '--all');
    expect(judged(repository, ['--staged'])).toBe('0 allow');
  });

  test('leaves a file that is not the one judged, and a suppressed finding', () => {
    const ignored = 'message.error(e); // reqbank-ignore: demo:REQ-003\n';
    const repository = changed('modify').write('ignored.ts', ignored);
    repository.git('add', '--all');
    repository.write('modify.ts', 'work(); message.error(e);\n');
    expect(gateJson(repository, ['--staged', '--fix']).stderr).toContain('modify.ts was not fixed');
    expect([repository.read('modify.ts'), repository.read('ignored.ts')]).toEqual([
      'work(); message.error(e);\n',
      ignored,
    ]);
  });
});
