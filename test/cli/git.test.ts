import { chmodSync, symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { bankFiles } from '../support/bank.js';
import { Repository } from '../support/repository.js';
import { CALL, CLEAN, CLI, compiledBank, expectFault, GUARDED, inFunction, judged, project } from './support.js';

const ALLOW = '0 allow';
const blockAt = (path, line = 3) => `1 block REQ-001@${path}:${line}:3`;
const crlf = (text) => text.replaceAll('\n', '\r\n');

describe('files', () => {
  test('a moved file is blamed only for the call it gains', () => {
    const repository = project({ 'old.ts': CALL });
    repository.git('mv', 'old.ts', 'new.ts');
    expect(judged(repository)).toBe(ALLOW);
    repository.write('new.ts', inFunction('pay', 'charge(order);', 'legacyPay(order);', 'legacyPay(tip);'));
    expect(judged(repository)).toBe(blockAt('new.ts', 4));
  });

  test.each(['src/old cart/pay now.ts', 'src/支付.ts'])('the path %s is whole and readable', (path) => {
    const repository = project({ [path]: CLEAN }).write(path, CALL);
    expect(judged(repository)).toBe(blockAt(path));
    expect(repository.reqbank(['gate']).stdout).toContain(`--> ${path}:3:3`);
  });

  test.each(['true', 'false'])('line ends do not count, with core.autocrlf=%s', (autocrlf) => {
    const repository = project({ 'old.ts': CALL + GUARDED });
    repository.git('config', 'core.autocrlf', autocrlf);
    expect(judged(repository.write('old.ts', crlf(CALL + GUARDED)))).toBe(ALLOW);
    expect(judged(repository.write('a.ts', crlf(CALL)))).toBe(blockAt('a.ts'));
  });

  test('a Latin-1 byte hides nothing', () => {
    expect(judged(project().write('a.ts', Buffer.from(`// café\n${CALL}`, 'latin1')))).toBe(blockAt('a.ts', 4));
  });

  test('a 30 MB data file hides nothing', () => {
    const data = '1234,abcd,5678\n'.repeat(2_000_000);
    const repository = project({ 'data.csv': data }).write({ 'data.csv': `id\n${data}`, 'z.ts': CALL });
    expect(judged(repository)).toBe(blockAt('z.ts'));
  });

  test('only path rules apply to a submodule', () => {
    const repository = project();
    repository.git('init', '--quiet', 'vendor/lib');
    const commitInside = (text) => {
      repository.write('vendor/lib/a.ts', text).git('-C', 'vendor/lib', 'add', '--all');
      repository.git('-C', 'vendor/lib', 'commit', '--quiet', '--message', 'Change');
    };
    commitInside(GUARDED);
    repository.commit();
    commitInside(CALL);
    expect(judged(repository)).toBe('0 review REQ-005@vendor/lib:1:1');
  });

  test.skipIf(process.platform === 'win32')('links are not followed', () => {
    const repository = project().write('../home/outside/a.ts', CALL);
    symlinkSync('../home/outside', repository.path('folder'));
    symlinkSync('../home/outside/a.ts', repository.path('file.ts'));
    symlinkSync('legacyPay(order)', repository.path('dangling.ts'));
    expect(judged(repository)).toBe(ALLOW);
    repository.git('add', '--all');
    expect(judged(repository, ['--staged'])).toBe(ALLOW);
  });

  test("a bank in a monorepo judges its package, by that package's paths", () => {
    const repository = new Repository();
    repository.commit(compiledBank('packages/a/'));
    repository.write({ 'packages/a/src/a.ts': CALL, 'packages/b/src/b.ts': CALL });
    expect(judged(repository, [], { cwd: 'packages/a/src' })).toBe(blockAt('src/a.ts'));
    expect(judged(repository, [], { env: { HARNESS_PROJECT_ROOT: 'packages/a' } })).toBe(blockAt('src/a.ts'));
  });
});

describe('history', () => {
  test('a shallow clone says how to fetch more', () => {
    const repository = project();
    repository.git('switch', '--quiet', '--create', 'topic');
    repository.commit({ 'a.ts': CALL });
    repository.git('clone', '--quiet', '--depth=1', '--no-single-branch', pathToFileURL(repository.root).href, '../ci');
    expectFault(repository.reqbank(['gate', '--base', 'origin/main'], { cwd: '../ci' }), 'shallow', '--unshallow');
  });

  test('--base compares with the merge base', () => {
    const repository = project({ 'a.ts': CLEAN, 'b.ts': CLEAN, 'c.ts': CALL });
    repository.git('branch', 'topic');
    repository.commit({ 'a.ts': CALL, 'b.ts': GUARDED, 'c.ts': CLEAN });
    repository.git('switch', '--quiet', 'topic');
    expect(judged(repository, ['--base', 'main'])).toBe(ALLOW);
    repository.commit({ 'd.ts': CALL });
    expect(judged(repository, ['--base', 'main'])).toBe(blockAt('d.ts'));
  });

  test.each(['merge', 'rebase', 'cherry-pick'])('a stopped %s is not blamed for the other side', (verb) => {
    const repository = project({ 'clash.txt': 'base\n' });
    repository.git('branch', 'topic');
    repository.commit({ 'clash.txt': 'theirs\n', 'theirs.ts': CALL });
    repository.git('switch', '--quiet', 'topic');
    repository.commit({ 'clash.txt': 'ours\n' });
    expect(repository.run('git', [verb, 'main']).status).toBe(1);
    expect(judged(repository)).toBe(ALLOW);
    repository.write({ 'clash.txt': 'both\n', 'mine.ts': inFunction('tip', 'legacyPay(tip);') }).git('add', '--all');
    expect(judged(repository, ['--staged'])).toBe(blockAt('mine.ts', 2));
  });

  test('a push straight to main is judged by its range', () => {
    const repository = project();
    const before = repository.commit({ 'old.ts': CALL });
    repository.commit({ 'a.ts': CALL });
    const env = {
      GITHUB_SHA: repository.commit(),
      GITHUB_EVENT_NAME: 'push',
      GITHUB_EVENT_PATH: repository.path('../home/event.json'),
    };
    repository.write(env.GITHUB_EVENT_PATH, JSON.stringify({ before }));
    expect(judged(repository, ['--base', 'main'], { env })).toBe(blockAt('a.ts'));
  });

  test('with no commit yet, everything staged is new', () => {
    const repository = new Repository().write({ ...compiledBank(), 'a.ts': CALL });
    repository.git('add', '--all');
    expect(judged(repository, ['--staged'])).toBe(blockAt('a.ts'));
  });
});

describe('the index', () => {
  test.each([
    [CALL, CLEAN, blockAt('a.ts')],
    [CLEAN, CALL, ALLOW],
  ])('--staged judges it, and not the disk (%#)', (staged, onDisk, expected) => {
    const repository = project();
    repository.write('a.ts', staged).git('add', '--all');
    expect(judged(repository.write('a.ts', onDisk), ['--staged'])).toBe(expected);
  });

  test('--staged takes its rules from it', () => {
    const repository = project();
    repository.write('a.ts', CALL).git('add', '--all');
    repository.write(bankFiles('REQ-009 | forbid-call | charge'));
    expect(judged(repository, ['--staged'])).toBe(blockAt('a.ts'));
  });

  test.each(['--all', 'a.ts'])('a pre-commit hook sees what `git commit %s` would commit', (argument) => {
    const repository = project({ 'a.ts': CLEAN });
    repository.write('.git/hooks/pre-commit', '#!/bin/sh\nexec "$NODE" "$CLI" gate --staged\n');
    chmodSync(repository.path('.git/hooks/pre-commit'), 0o755);
    const commit = (text) =>
      repository
        .write('a.ts', text)
        .run('git', ['commit', '-m', 'Pay', argument], { env: { NODE: process.execPath, CLI } });
    expect(commit(CALL)).toMatchObject({ status: 1, stderr: expect.stringContaining('block[demo:REQ-001]') });
    expect(commit(GUARDED).status).toBe(0);
  });
});

describe('git itself', () => {
  test('settings for diffs have no effect', () => {
    const repository = project({ '.gitattributes': '*.ts diff=blank\n', 'a.ts': CLEAN });
    const settings = {
      'diff.noprefix': 'true',
      'diff.external': 'true',
      'color.ui': 'always',
      'diff.blank.textconv': 'true',
    };
    for (const setting of Object.entries(settings)) repository.git('config', ...setting);
    repository.write('a.ts', CALL).git('add', '--all');
    for (const flags of [[], ['--staged'], ['--base', 'main']]) expect(judged(repository, flags)).toBe(blockAt('a.ts'));
  });

  test("a failure gives git's message", () => {
    expectFault(project().write('.git/index', 'junk').reqbank(['gate']), 'index file smaller than expected', 'git');
  });

  test('an unknown ref is named', () => {
    expectFault(project().reqbank(['gate', '--base', 'mian']), '"mian" names no commit', 'git fetch');
  });

  test('no repository is no pass', () => {
    expectFault(new Repository({ init: false }).write(compiledBank()).reqbank(['gate']), 'repository', 'git init');
  });
});
