import { chmodSync, readdirSync, symlinkSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { hookState } from '../../../features/install/gate/git-hooks.js';
import { findTarget, install } from '../../../features/install/index.js';
import { AGENTS } from '../../../hooks/agents/index.js';
import { withLockFile } from '../../../project/system/lock.js';
import { bankFiles } from '../../support/bank.js';
import { expectGated, has, project, RULES, setUp, takeOut, tryCommit, under, VIOLATION } from './project.js';

const GATE = { agents: 'claude', gate: true };
const HOOK = '.git/hooks/pre-commit';

function script(repository, path, text, mode = 0o755) {
  chmodSync(repository.write(path, text).path(path), mode);
}

describe("git's own hook", () => {
  test.each([
    ['ends in exec', '#!/bin/sh\nexec echo theirs ran\n', 0o755],
    ['ends in exit', '#!/usr/bin/env bash\nset -eu\necho theirs ran\nexit 0', 0o755],
    ['is not shell', '#!/usr/bin/env node\nconsole.log("theirs ran");\n', 0o755],
    ['is switched off', '#!/bin/sh\necho theirs ran\n', 0o644],
  ])('one that %s behaves as before, and comes back whole', async (_, text, mode) => {
    const repository = project();
    script(repository, HOOK, text, mode);
    await setUp(repository, GATE);
    expect((await setUp(repository, GATE)).changes).toEqual([]);
    expect(expectGated(repository).includes('theirs ran')).toBe(mode === 0o755);
    await takeOut(repository);
    expect(repository.read(HOOK)).toBe(text);
  });

  test.each([
    ['basename(process.argv[1])', true],
    ['"pre-commit"', false],
  ])('one that is renamed, and goes by %s, earns a warning: %s', async (name, isWarned) => {
    const repository = project();
    script(repository, HOOK, `#!/usr/bin/env node\nrunChecksFor(${name});\n`);
    expect((await setUp(repository, GATE)).told.includes('its own file name')).toBe(isWarned);
  });

  test('a script that several hooks link to runs each gate only as its own hook', async () => {
    const repository = project(bankFiles(`${RULES}\nREQ-003 | forbid-message | wip`));
    const text = '#!/bin/sh\necho "theirs ran as $(basename "$0")"\n';
    script(repository, 'tools/hook', text);
    for (const hook of ['pre-commit', 'commit-msg'])
      symlinkSync('../../tools/hook', repository.path(`.git/hooks/${hook}`));
    await setUp(repository, GATE);
    expect((await setUp(repository, GATE)).changes).toEqual([]);
    expect(expectGated(repository)).toMatch(/theirs ran as pre-commit.*theirs ran as commit-msg/s);
    expect(repository.run('git', ['commit', '--allow-empty', '--message', 'wip']).stderr).toContain('REQ-003');
    await takeOut(repository);
    expect(repository.read('tools/hook')).toBe(text);
  });

  test('one that only prints the command is not taken to run it', async () => {
    const repository = project();
    script(repository, HOOK, '#!/bin/sh\necho "Remember: node .harness/bin/harness.mjs gate"\n');
    await setUp(repository, GATE);
    expectGated(repository);
  });

  test('core.hooksPath is followed inside the repository', async () => {
    const repository = project();
    repository.git('config', 'core.hooksPath', 'tools/hooks');
    await setUp(repository, GATE);
    expectGated(repository);
    expect(has(repository, HOOK)).toBe(false);
  });

  test('nothing outside the repository is edited, by core.hooksPath or through a link', async () => {
    const repository = project();
    script(repository, '../home/hooks/pre-commit', '#!/bin/sh\necho theirs ran\n');
    repository.git('config', 'core.hooksPath', '~/hooks');
    expect((await setUp(repository, GATE)).told).toContain('commits are not gated yet');
    repository.git('config', '--unset', 'core.hooksPath');
    symlinkSync(repository.path('../home/hooks/pre-commit'), repository.path(HOOK));
    await setUp(repository, GATE);
    expect(expectGated(repository)).toContain('theirs ran');
    expect(readdirSync(repository.path('../home/hooks'))).toEqual(['pre-commit']);
    expect(repository.read('../home/hooks/pre-commit')).not.toContain('reqbank');
  });

  test('installed from a linked worktree, it gates there and tells a worktree that has no copy', async () => {
    const repository = project();
    repository.git('worktree', 'add', '--quiet', '--detach', '../linked one');
    await setUp(repository, GATE, '../linked one');
    expectGated(repository, 'src', '../linked one');
    expect(tryCommit(repository, 'b.js', '1')).toEqual({
      isCommitted: true,
      output: expect.stringContaining('not judged'),
    });
  });

  test('a sparse checkout that leaves reqbank out cannot commit until it takes it in', async () => {
    const repository = project();
    await setUp(repository, GATE);
    repository.commit();
    repository.git('sparse-checkout', 'set', 'src');
    const { isCommitted, output } = tryCommit(repository, 'src/b.js', '1');
    expect([isCommitted, output]).toEqual([false, expect.stringContaining('cannot be judged')]);
    repository.git(.../run: git (.*)/.exec(output)[1].split(' '));
    expectGated(repository);
  });

  test('a package waits for another that is writing the hook which they share', async () => {
    const repository = project({ 'a/package.json': '{}' }).enter();
    const target = await findTarget(repository.path('a'));
    const [installing] = await withLockFile(repository.path('.git/reqbank-install.lock'), async () => {
      const started = install(target, AGENTS, GATE);
      expect(await Promise.race([started, setTimeout(1500, 'waiting')])).toBe('waiting');
      repository.write('.git/hooks/pre-commit', '#!/bin/sh\n# the other package\n');
      return [started];
    });
    await installing;
    expect(repository.read('.git/hooks/pre-commit')).toMatch(/reqbank gate a\/.*# the other package/s);
  });

  test('each package of a monorepo is gated by its own bank, and uninstalled alone', async () => {
    const packages = ["packages/o'ne/", 'packages/t wo/'];
    const repository = project(Object.assign({}, ...packages.map((prefix) => under(prefix, bankFiles(RULES)))));
    for (const cwd of packages) await setUp(repository, GATE, cwd);
    expect(readdirSync(repository.path('.github/workflows'))).toHaveLength(2);
    expectGated(repository, `${packages[0]}src`);
    expect(tryCommit(repository, 'outside.js', VIOLATION).isCommitted).toBe(true);
    await takeOut(repository, undefined, packages[0]);
    expect(tryCommit(repository, `${packages[0]}b.js`, VIOLATION).isCommitted).toBe(true);
    expectGated(repository, `${packages[1]}src`);
    expect(repository.git('config', 'merge.reqbank.driver')).toBe('true\n');
  });
});

describe('hook managers', () => {
  const RESTART = 'if [ -z "$again" ]; then again=1 sh -e "$0"; exit; fi\n';

  test.each([
    ['8', '.husky', '#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n\necho theirs ran\n', 0o755],
    ['9', '.husky/_', 'echo theirs ran\n', 0o644],
  ])('husky %s runs the gate once, from its script', async (version, hooksPath, text, mode) => {
    const repository = project();
    script(repository, '.husky/pre-commit', text, mode);
    if (version === '8') repository.write('.husky/_/husky.sh', RESTART);
    else script(repository.write('.husky/_/h', ''), '.husky/_/pre-commit', '#!/bin/sh\nsh -e .husky/pre-commit\n');
    repository.git('config', 'core.hooksPath', hooksPath);
    await setUp(repository, GATE);
    expect(tryCommit(repository, 'b.js', 'newRate\n').output.match(/review.*REQ-002/g)).toHaveLength(1);
    expect(expectGated(repository)).toContain('theirs ran');
    expect(has(repository, HOOK)).toBe(false);
    await takeOut(repository);
    expect(repository.read('.husky/pre-commit')).toBe(text);
  });

  test("doctor does not take another package's entry, or a comment, for this one's gate", async () => {
    const repository = project({
      'a/package.json': '{}',
      'b/package.json': '{}',
      'lefthook.yml': '# run: node .harness/bin/harness.mjs gate --staged\n',
    });
    script(repository, HOOK, '#!/bin/sh\n# lefthook\n');
    await setUp(repository, GATE, 'a');
    const stateOf = async (folder) => hookState(await findTarget(repository.path(folder)), 'pre-commit');
    expect([await stateOf('a'), await stateOf('b'), await stateOf('.')]).toEqual(['gated', 'absent', 'absent']);
  });

  test("doctor sees that git skips a manager's hook that is not executable", async () => {
    const repository = project({ 'lefthook.yml': '' });
    script(repository, HOOK, '#!/bin/sh\n# lefthook\n', 0o644);
    await setUp(repository, GATE);
    expect(await hookState(await findTarget(repository.root), 'pre-commit')).toBe('switched-off');
  });

  // Each gives the hook's command, with the message's file as its manager would pass it.
  const lefthookRun = (text, hook) => Object.values(parse(text)[hook].commands)[0].run.replace('{1}', 'MESSAGE');
  const frameworkRun = (text, hook) => {
    const { entry, pass_filenames } = parse(text).repos.find(({ hooks }) => hooks[0].stages[0] === hook).hooks[0];
    return pass_filenames ? `${entry} MESSAGE` : entry;
  };
  const huskyRun = (text, hook) => `HUSKY_GIT_PARAMS=MESSAGE; ${JSON.parse(text).husky.hooks[hook]}`;

  test.each([
    ['package.json', '{\n  "husky": { "hooks": { "pre-commit": "false; true" } }\n}\n', '# husky', huskyRun],
    [
      'lefthook.yml',
      'pre-commit:\n    commands: # ours\n        lint:\n            run: "true"\n',
      '# lefthook',
      lefthookRun,
    ],
    ['lefthook.yml', 'pre-commit:\r\n  jobs:\r\n    - run: "true"\r\n', '# lefthook', lefthookRun],
    ['.lefthook.yaml', '# nothing yet\n', '# lefthook', lefthookRun],
    [
      '.pre-commit-config.yaml',
      'repos:\n-   repo: meta\n    hooks: []\n',
      '# File generated by pre-commit',
      frameworkRun,
    ],
    ['.pre-commit-config.yaml', 'repos: []\n', '# File generated by pre-commit', frameworkRun],
  ])('%s gets a command that gates, and comes back whole (%#)', async (path, text, signature, commandIn) => {
    const repository = project({ [path]: text });
    script(repository, HOOK, `#!/bin/sh\n${signature}\n`);
    await setUp(repository, GATE);
    expect((await setUp(repository, GATE)).changes).toEqual([]);
    expect(repository.read(HOOK)).toBe(`#!/bin/sh\n${signature}\n`);
    const start = (hook = 'pre-commit') => repository.run('sh', ['-c', commandIn(repository.read(path), hook)]).status;
    repository
      .write(bankFiles(`${RULES}\nREQ-003 | forbid-message | wip`))
      .write('MESSAGE', 'wip\n')
      .git('add', '.agentdoc');
    expect(start('commit-msg')).toBe(1);
    expect(start()).toBe(0);
    repository.write('b.js', VIOLATION).git('add', 'b.js');
    expect(start()).toBe(1);
    await takeOut(repository);
    expect(repository.read(path)).toBe(text);
  });

  test.each([
    ['is not set up', 'pre-commit:\n  parallel: true\n', 'not set up in this clone'],
    ['cannot be edited', 'pre-commit: { parallel: true }\n', 'not written as a block'],
  ])("where the manager %s, git's hook gates", async (_, text, message) => {
    const repository = project({ 'lefthook.yml': text });
    expect((await setUp(repository, GATE)).told).toContain(message);
    expectGated(repository);
  });
});
