import { renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BANK, compiledBank, contextOf, denial, Project } from './support.js';

const BAD = 'eval(x);\n';
const write = (file_path, content = BAD) => ['Write', { file_path, content }];

test('an installed hook finds its project after a cd, in a path with spaces', async () => {
  const project = (await Project.create()).install();
  const root = `${project.home}/my 项目 (new)`;
  renameSync(project.root, root);
  project.program = `${root}/.harness/hook.cjs`;
  const send = (event, cwd, fields) => project.hook('claude', event, { cwd, ...fields }, { cwd });
  const [tool_name, tool_input] = write('a b.js');
  expect(denial(send('pre-critic', `${root}/src`, { tool_name, tool_input }))).toContain('] src/a b.js:1');
  project.write(`${root}/c d.js`, BAD);
  expect(send('finalize', project.home).reason).toContain('] c d.js:1');
});

test('HARNESS_PROJECT_ROOT names the project', async () => {
  const project = (await Project.create()).write('b.js', BAD);
  const stop = (root) =>
    project.hook('claude', 'finalize', { cwd: project.home }, { env: { HARNESS_PROJECT_ROOT: root } });
  expect(stop(undefined)).toEqual({});
  expect(stop(project.root).decision).toBe('block');
  expect(stop(project.home)).toEqual({ systemMessage: expect.stringContaining('HARNESS_PROJECT_ROOT') });
});

describe.each([
  ['beside it', '../home/work tree', false],
  ['inside it', '.claude/worktrees/one', false],
  ['with no bank of its own', '../home/bare', true],
])('a linked worktree %s', (_, folder, isBare) => {
  async function withWorktree() {
    const project = (await Project.create()).install();
    project.git('worktree', 'add', '--quiet', '--detach', folder);
    if (isBare) project.remove(`${folder}/.agentdoc`);
    return [project, { cwd: project.path(folder) }];
  }

  test('is judged by itself', async () => {
    const [project, there] = await withWorktree();
    project.start(there);
    project.write('main.js', BAD);
    expect(denial(project.before(...write('secrets/k', 'a'), there)).match(/\] .*/g)).toEqual([
      '] secrets/k:1 demo:REQ-006 Clause 006',
    ]);
    expect(project.stop(there)).toEqual({});
    expect(project.write(`${folder}/b.js`, BAD).stop(there).reason).toContain('] b.js:1');
  });

  test('is judged at Stop where the conversation wrote to it from outside', async () => {
    const [project] = await withWorktree();
    project.start();
    project.land(`${folder}/b.js`, BAD);
    expect(project.stop().reason).toContain(`] ${folder}/b.js:1`);
  });
});

describe('a monorepo', () => {
  const PACKAGE = 'packages/pay';
  const monorepo = async () =>
    Project.create(await compiledBank('REQ-101 | forbid-call | charge\n- in: lib/**', `${PACKAGE}/`));

  test('an edit is judged by the nearest bank and by the root', async () => {
    const project = (await monorepo()).install();
    const reason = denial(project.before(...write(`${PACKAGE}/lib/b.js`, `charge(x);\n${BAD}`)));
    expect(reason.match(/\] \S+ \S+/g)).toEqual([
      `] ${PACKAGE}/lib/b.js:1 demo:REQ-101`,
      `] ${PACKAGE}/lib/b.js:2 demo:REQ-001`,
    ]);
    expect(project.log(PACKAGE)).toMatchObject([{ findings: [{ clause: 'demo:REQ-101', path: 'lib/b.js' }] }]);
    expect(project.before(...write('lib/b.js', 'charge(x);'))).toEqual({});
  });

  test("one bank's fix may not break the other's rule", async () => {
    const project = await Project.create(await compiledBank('REQ-101 | forbid-call | notify.error', `${PACKAGE}/`));
    denial(project.before(...write(`${PACKAGE}/b.js`, 'message.error(x);')));
  });

  test('Stop covers a nested bank, from the same start', async () => {
    const project = (await monorepo()).write(`${PACKAGE}/lib/old.js`, 'charge(x);');
    project.start();
    expect(project.write(`${PACKAGE}/lib/b.js`, 'charge(y);').stop()).toEqual({
      decision: 'block',
      reason: expect.stringContaining(`] ${PACKAGE}/lib/b.js:1 demo:REQ-101`),
      systemMessage: expect.stringContaining(`${PACKAGE}/lib/old.js:1`),
    });
  });

  test("a package's own install judges only the package", async () => {
    const project = (await monorepo()).remove('.agentdoc').install(PACKAGE);
    const there = { cwd: project.path(PACKAGE) };
    expect(contextOf(project.start(there))).toContain('1 clause');
    expect(project.write('lib/b.js', 'charge(x);').stop(there)).toEqual({});
    project.commit({ [`${PACKAGE}/lib/b.js`]: 'charge(x);' });
    expect(project.stop(there).reason).toContain('] lib/b.js:1');
  });
});

test('outside git an edit is still judged, and the user is told what is not', async () => {
  const project = (await Project.create()).remove('.git');
  expect(project.start().systemMessage).toContain('not in a git repository');
  denial(project.before(...write('src/refund.js', '')));
  expect(project.stop()).toEqual({ systemMessage: expect.stringContaining('not judged') });
});

test('the 0.x bridge writes what is recalled two folders above the project', async () => {
  const project = (await Project.create(await compiledBank(undefined, 'apps/shop/'))).remove(BANK).install('apps/shop');
  const input = JSON.stringify({ cwd: project.root, prompt: 'See REQ-005.' });
  project.run(process.execPath, ['-e', 'require(process.argv[1]).bridge("recall.mjs")', project.program], { input });
  expect(project.read('.grok/rules/platform-harness-recall.md')).toContain('Text of clause 005.');
});

test('the five hooks are commands too, which the help leaves out', async () => {
  const project = await Project.create();
  const [tool_name, tool_input] = write('b.js');
  const { status, stdout } = project.reqbank(['pre-critic'], { input: JSON.stringify({ tool_name, tool_input }) });
  expect([status, denial(JSON.parse(stdout))]).toEqual([0, expect.stringContaining('b.js:1')]);
  expect(project.reqbank(['--help']).stdout).not.toMatch(/pre-critic|finalize/);
});
