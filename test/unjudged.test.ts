// What cannot be judged in full is named with its cause by gate, the hooks and MCP, and costs no other file its verdict.

import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { judgeProposal } from '../project/session/proposal.js';
import { Project, REFUND } from './hooks/support.js';

const RULES = 'REQ-001 | forbid-call | eval\nREQ-002 | no-delete | assertOwner\nREQ-003 | forbid-add | 退款';
const BAD = 'eval(x);\n';
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 12\n`;

async function started(files = {}) {
  const project = (await Project.create(files, RULES)).enter();
  project.start();
  return project;
}

function expectNamed(project, note) {
  project.write('b.js', BAD);
  const { reason, systemMessage } = project.stop();
  expect(reason.match(/^\[\w+\] \S+/gm)).toEqual(['[block] b.js:1']);
  expect(systemMessage).toMatch(note);
}

test.each([
  ['a file that is not UTF-8', 'old.txt', Buffer.from('\xcd\xcb\xbf\xee\n', 'latin1'), /old\.txt.*UTF-8/],
  ['an LFS pointer', 'big.js', POINTER, /big\.js.*LFS/],
])('%s', async (_, path, content, note) => {
  const project = (await started()).write(path, content);
  expectNamed(project, note);
  const { status, stderr } = project.reqbank(['gate']);
  expect([status, stderr]).toEqual([1, expect.stringMatching(note)]);

  project.commit();
  const [old_string, new_string] = ['\n', '\n\n'];
  const input = { file_path: project.path(path), old_string, new_string, replace_all: true };
  expect(project.before('Edit', input).systemMessage).toMatch(note);
  const replacements = [{ old: old_string, new: new_string, everywhere: true }];
  const { notes, decision } = await judgeProposal(project.root, { kind: 'replace', path, replacements });
  expect([notes.join('\n'), decision.skipped.map((file) => file.path)]).toEqual([expect.stringMatching(note), [path]]);
});

test('a file of 300 MiB, new or grown', async () => {
  const project = (await started()).write({ 'dump.sql': 'x'.repeat(8000), 'src/refund.js': REFUND.padEnd(8000) });
  for (const path of ['dump.sql', 'src/refund.js']) truncateSync(project.path(path), 300 * 2 ** 20);
  const note = /dump\.sql.*large[\s\S]*src\/refund\.js.*large/;
  expectNamed(project, note);
  const { status, stderr } = project.reqbank(['gate']);
  expect([status, stderr]).toEqual([1, expect.stringMatching(note)]);
  const input = { file_path: project.path('dump.sql'), old_string: 'x', new_string: 'y' };
  expect(project.before('Edit', input).systemMessage).toMatch(/dump\.sql.*large/);
});

test('a file that cannot be read', async () => {
  const project = await started({ '.gitattributes': '*.sql working-tree-encoding=SHIFT-JIS\n' });
  expectNamed(project.write('a.sql', Buffer.of(0x81, 0x20)), /a\.sql cannot be read as SHIFT-JIS/);
});

test.each([100, 2 ** 21])('a NUL does not hide what stands %i bytes after it in a source file', async (distance) => {
  const project = (await started()).write('b.js', `const nul = '\0';\n${' '.repeat(distance)}${BAD}`);
  expect(project.stop().reason).toContain('b.js:2');
  project.git('add', '.');
  for (const mode of [[], ['--staged'], ['--all']]) expect(project.reqbank(['gate', ...mode]).status).toBe(1);
  const input = project.git('diff', '--cached', '--binary');
  expect(project.reqbank(['gate', '--diff', '-'], { input }).status).toBe(1);
});

test('binary files share one note, and the JSON lists each', async () => {
  const paths = Array.from({ length: 12 }, (_, index) => `images/${index + 10}.png`);
  const project = (await started()).write(Object.fromEntries(paths.map((path) => [path, `\0${path}`])));
  const { files, notes, skipped } = JSON.parse(project.reqbank(['gate', '--json']).stdout);
  expect([files, skipped.map(({ path }) => path)]).toEqual([0, paths]);
  expect(notes).toEqual([expect.stringMatching(/are binary.*images\/10\.png.*images\/19\.png and 2 more$/)]);
});

test.each([
  ['function f() {\n  api.legacy(1\n}\n', true],
  ['function f() {\n  api.modern(1\n}\n', false],
  ['api.legacy = 1;\n', false],
])('a syntax error is named only where it may hide a code pattern: %j', async (text, isNamed) => {
  const project = await Project.create({}, 'REQ-001 | forbid-syntax | `api.legacy($$$)`\n- lang: ts');
  const { notes, decision } = await judgeProposal(project.root, { kind: 'write', path: 'a.ts', content: text });
  expect([decision.verdict, notes.join().includes('a.ts is not valid code')]).toEqual(['allow', isNamed]);
});
