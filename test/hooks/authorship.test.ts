// Stop finds the conversation's work wherever git has put it, and blames it for nobody else's.

import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Repository } from '../support/repository.js';
import { BANK, compiledBank, Project, REFUND, RULES } from './support.js';

const BAD = 'eval(x);\n';
const blamed = (answer) => [...(answer.reason ?? '').matchAll(/^\[\w+\] (\S+):\d+/gm)].map(([, path]) => path);
const notice = (pattern) => ({ systemMessage: expect.stringMatching(pattern) });

async function started(prepare = (_project) => {}) {
  const project = await Project.create();
  prepare(project);
  project.start();
  return project;
}

function commitOn(project, branch, files) {
  project.git('switch', '--quiet', '--create', branch);
  project.commit(files);
  project.git('switch', '--quiet', 'main');
}

describe('another branch', () => {
  test('is judged after a switch back, until it is put right or deleted', async () => {
    const project = await started((made) => commitOn(made, 'older', { 'old.js': BAD }));
    commitOn(project, 'side', { 'b.js': BAD });
    expect(project.stop().reason).toMatch(/^\[block\] b\.js:1 [\s\S]*on the branch side\./m);
    project.git('switch', '--quiet', 'side');
    project.commit({ 'b.js': 'run();\n' });
    project.git('switch', '--quiet', 'older');
    project.git('switch', '--quiet', 'main');
    expect(project.stop()).toEqual({});
    commitOn(project, 'again', { 'c.js': BAD });
    expect(blamed(project.stop())).toEqual(['c.js']);
    project.git('branch', '--delete', '--force', 'again');
    expect(project.stop()).toEqual({});
  });

  test('is told of once it is pushed and deleted, and so is one in a worktree that no hook has seen', async () => {
    const project = await started();
    project.git('init', '--quiet', '--bare', `${project.home}/remote`);
    project.git('remote', 'add', 'origin', `${project.home}/remote`);
    commitOn(project, 'side', { 'b.js': BAD });
    project.git('push', '--quiet', 'origin', 'side');
    project.git('branch', '--delete', '--force', 'side');
    const folder = `${project.home}/tree`;
    project.git('worktree', 'add', '--quiet', '-b', 'apart', folder);
    project.write(`${folder}/c.js`, BAD).git('-C', folder, 'add', '.');
    project.git('-C', folder, 'commit', '--message', 'Add c');
    expect(project.stop()).toEqual(
      notice(/other branches.*\n {2}c\.js:1 .*branch apart.*\n {2}b\.js:1 .*origin\/side/),
    );
  });

  test('has its own rules reviewed', async () => {
    const project = await started();
    commitOn(project, 'side', { ...(await compiledBank(RULES.replace('| eval', '| other'))), 'b.js': BAD });
    expect(project.stop()).toEqual(notice(/need your review:\n.*REQ-001.*on the branch side/));
  });

  test('is not blamed for what was dirty before, nor twice for what was picked, nor as a backup', async () => {
    const project = await started((made) => made.write('old.js', BAD));
    commitOn(project, 'side', { 'b.js': 'eval(y);\n' });
    expect(blamed(project.stop())).toEqual(['b.js']);
    project.git('cherry-pick', '-x', 'side');
    expect(blamed(project.stop())).toEqual(['b.js']);
    project.git('branch', '--force', 'side');
    project.git('reset', '--quiet', '--hard', 'HEAD^');
    expect(project.stop()).toEqual({});
  });
});

describe('a worktree that was removed', () => {
  function commitInWorktree(project, env = {}) {
    const folder = `${project.home}/tree`;
    project.git('worktree', 'add', '--quiet', '-b', 'side', folder);
    project.write(`${folder}/b.js`, BAD).git('-C', folder, 'add', '.');
    expect(project.run('git', ['commit', '--message', 'Add b'], { cwd: folder, env }).status).toBe(0);
    project.git('worktree', 'remove', folder);
  }

  test.each([
    ['merge', '--ff-only', 'side'],
    ['merge', '--no-ff', 'side'],
    ['rebase', 'side'],
    ['pull', '--ff-only', '.', 'side'],
  ])('is judged after git %s %s', async (...args) => {
    const project = await started((made) => made.commit({ 'old.js': BAD }));
    commitInWorktree(project);
    project.git(...args);
    project.git('branch', '--delete', 'side');
    expect(blamed(project.stop())).toEqual(['b.js']);
  });

  test('is told of if it was not merged, and judged though it was pushed', async () => {
    const project = await started();
    commitInWorktree(project);
    expect(project.stop()).toEqual(notice(/other branches.*\n {2}b\.js:1 .*on the branch side/));
    project.git('init', '--quiet', '--bare', `${project.home}/remote`);
    project.git('remote', 'add', 'origin', `${project.home}/remote`);
    project.git('merge', 'side');
    project.git('push', '--quiet', 'origin', 'main');
    expect(blamed(project.stop())).toEqual(['b.js']);
  });

  test("is not taken for another committer's branch", async () => {
    const project = await started();
    commitInWorktree(project, { GIT_COMMITTER_EMAIL: 'other@example.invalid' });
    expect(project.stop()).toEqual({});
    project.git('merge', 'side');
    expect(project.stop()).toEqual({});
  });

  test.each(['origin', '../home/clone'])('is not taken for a new commit pulled from %s', async (remote) => {
    const project = await started();
    const clone = `${project.home}/clone`;
    project.git('clone', '--quiet', '.', clone);
    project.write(`${clone}/b.js`, BAD).git('-C', clone, 'add', '.');
    project.git('-C', clone, 'commit', '--message', 'Add b');
    project.git('remote', 'add', 'origin', clone);
    project.git('pull', '--quiet', '--ff-only', remote, 'main');
    expect(project.stop()).toEqual({});
  });
});

describe('a submodule', () => {
  function addSubmodule(project) {
    const library = new Repository();
    library.commit({ 'old.js': BAD, 'refund.js': REFUND });
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', library.root, 'lib');
    project.commit();
    return library;
  }

  test('is judged for what a shell wrote in it, committed there or not', async () => {
    const project = await started(addSubmodule);
    expect(project.stop()).toEqual({});
    project.write('lib/b.js', BAD).remove('lib/refund.js');
    expect(blamed(project.stop())).toEqual(['lib/b.js', 'lib/refund.js']);
    expect(project.reqbank(['gate']).stderr).toContain('lib is a repository of its own, so the changes inside it');
    project.git('-C', 'lib', 'add', '.');
    project.git('-C', 'lib', 'commit', '--message', 'Add b');
    project.commit();
    expect(blamed(project.stop())).toEqual(['lib/b.js', 'lib/refund.js']);
  });

  test('is not blamed for what was dirty in it, nor for an update', async () => {
    const project = await Project.create();
    const library = addSubmodule(project);
    project.write('lib/dirty.js', BAD).start();
    library.commit({ 'theirs.js': 'eval(y);\n' });
    project.git('-C', 'lib', 'pull', '--quiet', '--ff-only');
    expect(project.stop()).toEqual(notice(/before this conversation.*\n {2}lib\/dirty\.js:1 [^\n]*$/));
    expect(blamed(project.write('lib/dirty.js', `${BAD}eval(z);\n`).stop())).toEqual(['lib/dirty.js']);
  });
});

describe('the note of the start', () => {
  const noteIn = (project, folder) => `${folder}/${readdirSync(project.path(folder))[0]}/start.json`;

  test('is taken from its backup where it was emptied, and Stop says when both are lost', async () => {
    const project = await started();
    project.commit({ 'b.js': BAD });
    expect(blamed(project.write(noteIn(project, `${BANK}/cache/conversations`), '').stop())).toEqual(['b.js']);
    expect(project.write(noteIn(project, '.git/reqbank'), '').stop()).toEqual(notice(/start is damaged/));
  });
});

test('a temporary folder that cannot be made for a copy of the index is not called a bug', async () => {
  const project = await started((made) => made.git('update-index', '--assume-unchanged', 'src/a.js'));
  const missing = project.path('missing');
  const { status, stderr } = project.reqbank(['gate'], { env: { TMPDIR: missing, TEMP: missing } });
  expect(status).toBe(2);
  expect(stderr).toContain(`could not write ${missing}`);
});

test.each([
  ['assume-unchanged', ['update-index', '--assume-unchanged', 'src/a.js', 'src/refund.js']],
  ['skip-worktree', ['update-index', '--skip-worktree', 'src/a.js']],
  ['core.ignoreStat', ['-c', 'core.ignoreStat=true', 'add', '--renormalize', '.']],
])('%s hides no change from Stop or gate, and the flags stay', async (_, args) => {
  const project = await started((made) => made.git(...args));
  const flags = project.git('ls-files', '-v');
  expect(project.stop()).toEqual({});
  project.write('src/a.js', BAD).remove('src/refund.js');
  expect(project.git('status', '--porcelain')).not.toContain('a.js');
  expect(blamed(project.stop())).toEqual(['src/a.js', 'src/refund.js']);
  for (const mode of [[], ['--all'], ['--base', 'HEAD']]) {
    expect(project.reqbank(['gate', ...mode]).stdout).toContain('src/a.js:1');
  }
  expect(project.git('ls-files', '-v')).toBe(flags);
});

describe("the user's own edit", () => {
  const prompt = (project) => project.hook('claude', 'recall', { prompt: 'Go on.' });
  const TOLD = /between the agent's turns.*\n {2}b\.js:1 /;

  test('is told and does not block, though the agent goes on in the same file', async () => {
    const project = await started();
    prompt(project);
    project.stop();
    prompt(project.write('b.js', BAD).remove('src/refund.js'));
    expect(project.stop()).toEqual(notice(TOLD));
    prompt(project);
    expect(project.write('b.js', `${BAD}run();\n`).stop()).toEqual(notice(TOLD));
    const answer = project.write('b.js', `${BAD}${BAD}`).stop();
    expect([blamed(answer), answer.systemMessage]).toEqual([['b.js'], expect.stringMatching(TOLD)]);
  });

  test('may be committed, come before the first prompt, or follow an interruption', async () => {
    const project = await started();
    project.commit({ 'b.js': BAD });
    prompt(project);
    project.land('c.js', 'run();\n');
    prompt(project.write('d.js', BAD));
    expect(project.stop()).toEqual(notice(/turns.*\n {2}b\.js:1 .*\n {2}d\.js:1 /));
  });

  test("does not make the agent's violation in that file the user's", async () => {
    const project = await started();
    prompt(project);
    expect(blamed(project.write('b.js', BAD).stop())).toEqual(['b.js']);
    prompt(project.write('b.js', `${BAD}run();\n`));
    expect(blamed(project.stop())).toEqual(['b.js']);
  });

  test('is not what an interrupted command wrote', async () => {
    const project = await started();
    prompt(project);
    project.before('Bash', { command: 'make' });
    prompt(project.write('b.js', BAD));
    expect(blamed(project.stop())).toEqual(['b.js']);
  });
});
