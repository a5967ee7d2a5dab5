import { basename } from 'node:path';
import { expect, test, vi } from 'vitest';
import { emptySnapshot, overlay } from '../../project/changes/overlay.js';
import { judge } from '../../project/library.js';
import { bankFiles, bundleOf } from '../support/bank.js';
import { Repository } from '../support/repository.js';

const RULE = 'REQ-001 | forbid-call | child_process.exec';
const bundle = bundleOf(RULE);
const FILES = {
  'lib/shell.ts': "export { exec as run } from 'child_process';\n",
  'lib/text.ts': 'export function trim(text) {}\n',
};
const APP = `import { join } from 'node:path';
import { run } from './lib/shell';
import { trim } from './lib/text';
function a(x) {
  first;
  run(x);
  second;
}
`;

/** The files that were read. The project has no list, as a hook should start no git. */
async function readFor(after: string, rules = bundle) {
  const read: string[] = [];
  const project = {
    list: () => Promise.reject(new Error('listed')),
    namesOnDisk: (folder) => (folder === 'lib' ? ['shell.ts', 'text.ts'] : []),
    read: async (paths) => new Map(paths.map((path) => [path, FILES[read[read.push(path) - 1]]])),
  };
  const files = [{ before: { path: 'app.ts', content: APP }, after: { path: 'app.ts', content: after } }];
  const { verdict } = await judge(await rules, { files, project });
  return [verdict, ...read];
}

test.each([
  ['no call', APP.replace('first', 'third'), ['allow']],
  ['a call of a global, a method and a module of Node', APP.replace('first', 'f(x.run(), join(run))'), ['allow']],
  ['two edits around an old call', APP.replace('first', 'f()').replace('second', 'g()'), ['allow']],
  ['an import that is not called', APP.replace('{ trim }', '{ trim, pad }'), ['allow']],
  ['a call of one import', APP.replace('first', 'trim(x)'), ['allow', 'lib/text.ts']],
  ['a call of the other', APP.replace('first', 'run(1)'), ['block', 'lib/shell.ts']],
])('only what a changed line calls is read: %s', async (_, after, expected) => {
  expect(await readFor(after)).toEqual(expected);
});

test.each(['REQ-001 | forbid-add | bad', `${RULE}\n- in: src/**`])('nothing is read for %s', async (rule) => {
  expect(await readFor(APP.replace('first', 'run(1)'), bundleOf(rule))).toEqual(['allow']);
});

test('an old call through a re-export does not use up what was frozen without it', async () => {
  const app = (body) => ({
    path: 'app.ts',
    content: `import { run } from './lib/shell';\nfunction a() {\n${body}\n}\n`,
  });
  const frozen = { clause: 'demo:REQ-001', kind: 'forbid-call', pattern: 'child_process.exec', path: 'app.ts' };
  const entries = [{ ...frozen, owner: 'a', cause: 'introduced', count: 1, standing: 0, statements: [] }];
  const verdictOn = async (body) => {
    const shell = { path: 'lib/shell.ts', content: FILES['lib/shell.ts'] };
    const files = [
      { before: app('run(1);'), after: app(body) },
      { before: shell, after: shell },
    ];
    return (await judge(await bundle, { files }, { baseline: { entries, clauses: [] } })).verdict;
  };
  expect(await verdictOn('run(2);\nchild_process.exec(1);')).toBe('allow');
  expect(await verdictOn('run(2);\nchild_process.exec(1);\nrun(3);')).toBe('block');
});

test('gate follows a workspace on the disk, and in the index as it is staged', () => {
  const repository = new Repository();
  repository.commit({
    ...bankFiles(RULE),
    'pnpm-workspace.yaml': "packages:\n  - 'packages/**'\n",
    'packages/os/tools/package.json': '{ "name": "shell", "main": "main.ts" }',
    'packages/os/tools/main.ts': `\ufeff${FILES['lib/shell.ts'].replace('\n', '\r\n')}`,
  });
  const verdictOf = (...flags) => JSON.parse(repository.reqbank(['gate', '--json', ...flags]).stdout).verdict;
  repository.write('app.ts', "import { run } from 'shell';\nrun(1);\n").git('add', 'app.ts');
  expect(verdictOf()).toBe('block');
  repository.write('packages/os/tools/main.ts', 'export function run() {}\n');
  expect([verdictOf(), verdictOf('--staged')]).toEqual(['allow', 'block']);
});

const MODULE = `import { trim } from './text';
import { pad } from './pad';
export { trim };
/** It pads. */
export function wide<A, B>(text) {
  const same = text.a;
  return same;
}
export const limits = {
  trim,
  width: 80,
};
`;
const BARREL = "export * from './one';\nexport * from './two';\n";
const PYTHON = 'from . import one\nLIMIT = 1\ndef wide(text):\n    same = text.a\n';

/** Where a project is not on a disk, any look at it starts with a list. */
async function isListed(path: string, before: string, after: string, isOnDisk: boolean) {
  const texts = { ...FILES, 'lib/one.ts': 'export const a = 1;\n', 'lib/two.ts': 'export const b = 1;\n' };
  const project = {
    list: vi.fn(async () => Object.keys(texts)),
    namesOnDisk: isOnDisk
      ? (folder) => (folder === 'lib' ? Object.keys(texts).map((each) => basename(each)) : [])
      : undefined,
    read: async (paths) => new Map(paths.map((each) => [each, texts[each]])),
  };
  await judge(await bundle, {
    files: [{ before: { path, content: before }, after: { path, content: after } }],
    project,
  });
  return project.list.mock.calls.length > 0;
}

test.each([
  ['a body', 'a.ts', MODULE, 'text.a', 'text.b', 'nothing'],
  ['a signature', 'a.ts', MODULE, '(text)', '(text, width)', 'nothing'],
  ['a comment', 'a.ts', MODULE, 'It pads.', 'It pads\n * a text.', 'nothing'],
  ['a constant', 'a.ts', MODULE, '80', '120', 'nothing'],
  ['a new function', 'a.ts', MODULE, '/**', 'export function narrow() {}\n/**', 'nothing'],
  ['an import that is not passed on', 'a.ts', MODULE, '{ pad }', '{ pad, cut }', 'nothing'],
  ['a body in Python', 'a.py', PYTHON, 'text.a', 'text.b', 'nothing'],
  ['a constant and a function in Python', 'a.py', PYTHON, '= 1', '= 2\ndef narrow(): pass', 'nothing'],
  ['an export that no rule names', 'a.ts', MODULE, '{ trim };', '{ trim, trim as cut };', 'exports'],
  ['the order of a barrel', 'a.ts', BARREL, /one(.*)two/s, 'two$1one', 'exports'],
  ['an import that a caller would spell itself', 'a.py', PYTHON, 'LIMIT', 'import child_process\nLIMIT', 'exports'],
  ['an export that a rule names', 'a.ts', BARREL, 'one', 'shell', 'callers'],
])('exports are followed, and callers sought, only where they must be: %s', async (_, name, text, old, fresh, work) => {
  const listed = (isOnDisk: boolean) => isListed(`lib/${name}`, text, text.replace(old, fresh), isOnDisk);
  expect([await listed(false), await listed(true)]).toEqual([work !== 'nothing', work === 'callers']);
});

test('a caller that is left alone is not counted, is told why, is not fixed, and can be frozen', () => {
  const repository = new Repository();
  const app = "import { run } from './shell';\nrun(1); child_process.exec(2);\n";
  repository.commit({
    ...bankFiles(`${RULE}\n- fix: safeExec`),
    'shell.ts': 'export function run() {}\n',
    'app.ts': app,
  });
  repository.write('shell.ts', FILES['lib/shell.ts']).git('add', 'shell.ts');
  const gate = (...flags) => JSON.parse(repository.reqbank(['gate', '--json', ...flags]).stdout);
  for (const flags of [[], ['--staged'], ['--fix']]) {
    expect(gate(...flags)).toMatchObject({ verdict: 'block', files: 1, findings: [{ path: 'app.ts', line: 2 }] });
  }
  expect(gate().findings[0].message).toBe(
    '`child_process.exec` is called, because the change gives an imported name another meaning. ' +
      'Restore the export, or change this file too.',
  );
  expect(repository.git('status', '--porcelain', 'app.ts')).toBe('');
  repository.reqbank(['gate', '--freeze']);
  expect(gate().findings.filter(({ kind, suppressed }) => kind === 'forbid-call' && !suppressed)).toEqual([]);
});

test('a change that is taken in batches finds the callers of an export in an earlier one', async () => {
  const version = (path, content) => ({ path, content });
  const filler = (path) => ({ after: version(path, `// ${'x'.repeat(17 << 20)}\n`) });
  const app = version('app.ts', "import { run } from './shell';\nrun(1);\n");
  const files = [
    { before: version('shell.ts', 'export function run() {}\n'), after: version('shell.ts', FILES['lib/shell.ts']) },
    { after: version('new.ts', app.content) },
    filler('a.js'),
    filler('b.js'),
  ];
  const { findings } = await judge(await bundle, {
    files,
    project: overlay(emptySnapshot(), [...files, { after: app }]),
  });
  expect(findings.map(({ path }) => path)).toEqual(['app.ts', 'new.ts']);
});
