import { chmodSync, renameSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Selection } from '../../project/changes/target.js';
import { Repository } from '../support/repository.js';
import { contents, gitOf, lines, readChange } from './git-support.js';

const CALL = 'legacyPay();\n';
const STAGED = { mode: 'staged' } as const;
const ALL = { mode: 'all' } as const;

function start(files = {}, init: string[] = []) {
  const repo = new Repository({ init }).enter();
  repo.commit({ 'a.ts': 'a\n', ...files });
  return repo;
}

const changed = async (root: string, selection: Selection = { mode: 'dirty' }) =>
  contents((await readChange(root, selection)).change.files);

describe('the working tree and the index', () => {
  test.each(['sha1', 'sha256'])('each mode reads its own sides, with %s ids', async (format) => {
    const repo = start({ 'gone.ts': 'gone\n', '.gitignore': '*.log\n' }, [`--object-format=${format}`]);
    repo.write('a.ts', CALL).git('add', 'a.ts');
    repo.write({ 'a.ts': 'later\n', 'new/b.ts': 'b\n', 'x.log': 'x' }).remove('gone.ts');
    expect(await changed(repo.root)).toEqual({
      'a.ts': ['a\n', 'later\n'],
      'gone.ts': ['gone\n', undefined],
      'new/b.ts': [undefined, 'b\n'],
    });
    expect(await changed(repo.root, STAGED)).toEqual({ 'a.ts': ['a\n', CALL] });
    const ignore = { '.gitignore': [undefined, '*.log\n'] };
    expect(await changed(repo.root, ALL)).toEqual({ ...ignore, 'a.ts': [undefined, 'later\n'] });
    expect(await changed(repo.root, { mode: 'all', staged: true })).toEqual({
      ...ignore,
      'a.ts': [undefined, CALL],
      'gone.ts': [undefined, 'gone\n'],
    });
  });

  test('in a change too large for one batch, each file keeps its own sides', async () => {
    const sides = Array.from({ length: 60 }, (_, n) => [
      n % 7 === 0 ? undefined : lines(`old${n}`, 1 + n * 9),
      lines(`new${n}`, n % 11 === 0 ? 4000 : 1),
    ]);
    const files = (side) =>
      Object.fromEntries(sides.flatMap((each, n) => (each[side] ? [[`${n}.ts`, each[side]]] : [])));
    const repo = start(files(0)).write(files(1));
    const expected = Object.fromEntries(sides.map((each, n) => [`${n}.ts`, each]));
    expect(await changed(repo.root)).toEqual(expected);
    repo.git('add', '.');
    expect(await changed(repo.root, STAGED)).toEqual(expected);
  });

  test('what ends up as it began is no change', async () => {
    const binary = `\0${'x'.repeat(9000)}`;
    const repo = start({ 'touched.ts': 't\n', 'uncached.ts': 'u\n', 'same.bin': binary, 'tail.bin': `${binary}1` });
    repo.write({ 'a.ts': CALL, 'brief.ts': CALL, 'intended.ts': CALL }).git('add', 'a.ts', 'brief.ts');
    repo.git('add', '-N', 'intended.ts');
    repo.git('rm', '--cached', 'uncached.ts', 'same.bin');
    repo.write({ 'a.ts': 'a\n', 'tail.bin': `${binary}2` }).remove('brief.ts', 'intended.ts');
    utimesSync(repo.path('touched.ts'), 1, 1);
    expect(Object.keys(await changed(repo.root))).toEqual(['tail.bin']);
  });

  test('a file only intended to be added is not staged', async () => {
    const repo = start().write('b.ts', CALL);
    repo.git('add', '-N', 'b.ts');
    expect(await changed(repo.root)).toEqual({ 'b.ts': [undefined, CALL] });
    expect(await changed(repo.root, STAGED)).toEqual({});
  });

  test('with no commit yet, everything is new', async () => {
    const repo = new Repository().enter().write('a.ts', CALL);
    repo.git('add', '.');
    for (const selection of [STAGED, ALL, { mode: 'dirty' }, { mode: 'base', ref: 'main' }] as const) {
      expect(await changed(repo.root, selection)).toEqual({ 'a.ts': [undefined, CALL] });
    }
  });

  test('odd names and bytes come through whole', async () => {
    const names = ['src/old cart/pay now.ts', 'src/支付.ts', 'tab\t"quote"\\\nline.ts', '-dash', ':(top)*'];
    const repo = start().write(Object.fromEntries(names.map((name) => [name, Buffer.from(`// \xe9`, 'latin1')])));
    writeFileSync(Buffer.from(`${repo.root}/caf\xe9.ts`, 'latin1'), Buffer.from('// \xe9', 'latin1'));
    const expected = Object.fromEntries([...names, 'café.ts'].map((name) => [name, [undefined, '// \xe9']]));
    expect(await changed(repo.root)).toEqual(expected);
    repo.git('add', '.');
    expect(await changed(repo.root, STAGED)).toEqual(expected);
  });

  test.each([
    ['true', {}],
    ['false', { 'q"\n.ts': ['q\n', 'q\r\n'] }],
  ])('new line ends with core.autocrlf=%s', async (value, expected) => {
    const repo = start({ 'q"\n.ts': 'q\n' }).write({ 'q"\n.ts': 'q\r\n', 'a.ts': 'a\r\nb\r\n' });
    repo.git('config', 'core.autocrlf', value);
    expect(await changed(repo.root)).toEqual({ 'a.ts': ['a\n', 'a\r\nb\r\n'], ...expected });
  });

  test('a change of mode or type is a change', async () => {
    const repo = start({ 'b.ts': 'b\n' }).remove('b.ts');
    chmodSync(repo.path('a.ts'), 0o755);
    symlinkSync('a.ts', repo.path('b.ts'));
    expect(await changed(repo.root)).toEqual({ 'a.ts': ['a\n', 'a\n'], 'b.ts': ['b\n', null] });
  });

  test('links are not followed and pipes are not opened', async () => {
    const repo = start({ 'lib/b.ts': 'b\n' }).remove('lib', 'a.ts');
    writeFileSync(join(repo.home, 'b.ts'), CALL);
    symlinkSync(repo.home, repo.path('lib'));
    symlinkSync('nowhere', repo.path('dangling'));
    expect(repo.run('mkfifo', ['a.ts', 'pipe']).status).toBe(0);
    expect(await changed(repo.root)).toEqual({
      'a.ts': ['a\n', undefined],
      'lib/b.ts': ['b\n', undefined],
      lib: [undefined, null],
      dangling: [undefined, null],
    });
    expect(await changed(repo.root, ALL)).toEqual({});
  });

  test('a submodule is only a path, and changes only when its pointer moves', async () => {
    const repo = start();
    repo.git('init', '-q', 'sub');
    repo.git('-C', 'sub', 'commit', '--allow-empty', '-m', 'One');
    expect(await changed(repo.root)).toEqual({ sub: [undefined, null] });
    repo.commit({ '.gitmodules': '[submodule "sub"]\npath = sub\nurl = ./sub\nignore = all\n' });
    repo.write('sub/pay.ts', CALL).git('-C', 'sub', 'add', '.');
    expect(await changed(repo.root)).toEqual({});
    repo.git('-C', 'sub', 'commit', '-m', 'Two');
    expect(await changed(repo.root)).toEqual({ sub: [null, null] });
    repo.git('update-index', 'sub');
    repo.git('-C', 'sub', 'checkout', 'HEAD^');
    expect(await changed(repo.root, STAGED)).toEqual({ sub: [null, null] });
    expect(await changed(repo.root)).toEqual({});
  });

  test('settings that shape what git prints have no effect, and nothing is written', async () => {
    const repo = start({ '.gitattributes': '*.ts diff=upper\n', 'old.ts': lines('x'), 'touched.ts': 't\n' });
    const settings =
      'diff.noprefix=true diff.external=false color.ui=always diff.upper.textconv=false diff.relative=true ' +
      'diff.renames=copies status.renames=copies status.showUntrackedFiles=no status.branch=true core.abbrev=5';
    for (const setting of settings.split(' ')) repo.git('config', ...setting.split('='));
    repo.git('mv', 'old.ts', 'new.ts');
    repo.write({ 'a.ts': CALL, 'b.ts': 'b\n' });
    utimesSync(repo.path('touched.ts'), 1, 1);
    const state = () => [repo.read('.git/index'), repo.git('count-objects')];
    const before = state();
    expect(await changed(repo.root)).toEqual({
      'a.ts': ['a\n', CALL],
      'b.ts': [undefined, 'b\n'],
      'old.ts -> new.ts': [lines('x'), lines('x')],
    });
    expect(state()).toEqual(before);
  });

  test('files outside a sparse checkout are not deleted, and are read from the index', async () => {
    const repo = start({ 'in/b.ts': 'b\n', 'out/c.ts': 'c\n' });
    repo.git('sparse-checkout', 'set', '--sparse-index', 'in');
    expect(await changed(repo.root)).toEqual({});
    expect((await changed(repo.root, ALL))['out/c.ts']).toEqual([undefined, 'c\n']);
  });

  test('two commits are compared', async () => {
    const repo = start();
    repo.commit({ 'a.ts': CALL });
    const git = await gitOf(repo.root);
    expect(await contents((await git.commit('HEAD^').diffTo(git.commit('HEAD'))).files())).toEqual({
      'a.ts': ['a\n', CALL],
    });
  });
});

describe('large files', () => {
  test('text is read whole, and of a binary file only the head', async () => {
    const data = 'row,of,data\n'.repeat(2_500_000);
    const utf16 = Buffer.from(`\ufeff${'x'.repeat(50_000)}`, 'utf16le');
    const repo = start().write({ 'b.bin': Buffer.alloc(5e6), 'c.csv': data, 'd.ts': utf16, 'e.ts': CALL });
    repo.git('add', '.');
    for (const selection of [STAGED, { mode: 'dirty' }] as const) {
      const sizes = Object.values(await changed(repo.root, selection)).map(([, after]) => after?.length);
      expect(sizes).toEqual([8000, data.length, utf16.length, CALL.length]);
    }
  });

  test('of text over the limit only the path is given, on both sides', async () => {
    const repo = start({ 'huge.txt': 'x'.repeat(8000) });
    truncateSync(repo.path('huge.txt'), 257 * 2 ** 20);
    expect(await changed(repo.write('b.ts', CALL).root)).toEqual({
      'b.ts': [undefined, CALL],
      'huge.txt': [null, null],
    });
  });

  test('git ends with an abandoned iteration', async () => {
    const repo = start(Object.fromEntries([1, 2, 3, 4].map((n) => [`${n}.ts`, lines(`f${n}`, 20_000)])));
    const running = () => repo.run('ps', ['-A', '-o', 'ppid=,args=']).stdout.match(`\\b${process.pid} git `) !== null;
    for await (const _ of (await readChange(repo.root, { mode: 'all', staged: true })).change.files) {
      expect(running()).toBe(true);
      break;
    }
    expect(running()).toBe(false);
  });
});

describe('a project in a subfolder', () => {
  test('has its own changes, with paths relative to it', async () => {
    const repo = start({ '包/[a]/b.ts': 'b\n', 'c.ts': lines('c') });
    renameSync(repo.path('c.ts'), repo.path('包/[a]/c.ts'));
    repo.write({ 'a.ts': CALL, '包/[a]/b.ts': CALL, '包/a/d.ts': CALL, '包/[a]b/d.ts': CALL });
    const expected = { 'b.ts': ['b\n', CALL], 'c.ts': [undefined, lines('c')] };
    expect(await changed(repo.path('包/[a]'))).toEqual(expected);
    repo.git('add', '.');
    expect(await changed(repo.path('包/[a]'), STAGED)).toEqual(expected);
  });

  test('is refused where git ignores it', async () => {
    const repo = start({ '.gitignore': 'scratch/\n', 'kept/b.ts': 'b\n' }).write('scratch/app/b.ts', CALL);
    await expect(changed(repo.path('scratch/app'))).rejects.toMatchObject({ code: 'no-repository' });
    expect(await changed(repo.path('kept'))).toEqual({});
  });

  // The hook saves what git handed it, and the test reads the change with those values from each folder.
  test.each([
    ['a plain commit', '.', ['commit'], ['b.ts']],
    ['commit -a', '.', ['commit', '-a'], ['b.ts', 'c.ts']],
    ['a commit of one path', '.', ['commit', 'pkg/c.ts'], ['c.ts']],
    ['a linked worktree', '../linked', ['commit', '-a'], ['b.ts', 'c.ts']],
    ['a relative GIT_DIR', '.', ['--git-dir=.git', '--work-tree=.', 'commit'], ['b.ts']],
  ])('reads the index that a hook is handed by %s', async (_name, top, command, expected) => {
    const repo = start({ 'pkg/b.ts': 'b\n', 'pkg/c.ts': 'c\n' });
    repo.git('worktree', 'add', '../linked');
    const hook = 'env | grep -E "^GIT_(DIR|WORK_TREE|INDEX_FILE)=" >~/env; cp "$GIT_INDEX_FILE" ~/index; exit 1';
    repo.write('.git/hooks/pre-commit', `#!/bin/sh\n${hook}\n`);
    chmodSync(repo.path('.git/hooks/pre-commit'), 0o755);
    repo.write({ [`${top}/pkg/b.ts`]: CALL, [`${top}/pkg/c.ts`]: CALL }).git('-C', top, 'add', 'pkg/b.ts');
    expect(repo.run('git', [...command, '-m', 'Pay'], { cwd: top }).status).toBe(1);
    const handed = Object.fromEntries(
      repo
        .read('../home/env')
        .trim()
        .split('\n')
        .map((line) => line.split('=')),
    );
    const previous = process.cwd();
    onTestFinished(() => process.chdir(previous));
    process.chdir(repo.path(top));
    renameSync(join(repo.home, 'index'), handed.GIT_INDEX_FILE);
    repo.enter(handed);
    for (const folder of [top, `${top}/pkg`]) {
      process.chdir(repo.path(folder));
      expect(Object.keys(await changed(repo.path(`${top}/pkg`), STAGED))).toEqual(expected);
    }
  });

  test('is found where only GIT_DIR and GIT_WORK_TREE lead to the repository', async () => {
    const repo = start({ 'pkg/b.ts': 'b\n' }).write('pkg/b.ts', CALL);
    renameSync(repo.path('.git'), join(repo.home, 'store'));
    repo.enter({ GIT_DIR: join(repo.home, 'store'), GIT_WORK_TREE: repo.root });
    expect(await changed(repo.path('pkg'))).toEqual({ 'b.ts': ['b\n', CALL] });
  });
});

describe('faults', () => {
  test('no repository', async () => {
    await expect(changed(new Repository({ init: false }).enter().root)).rejects.toMatchObject({
      code: 'no-repository',
    });
  });

  test('no git', async () => {
    const repo = start();
    vi.stubEnv('PATH', repo.home);
    await expect(changed(repo.root)).rejects.toMatchObject({ remedy: expect.stringContaining('Install git') });
  });

  test("a failing git's message is quoted", async () => {
    const repo = start().write('.git/index', 'broken');
    await expect(changed(repo.root)).rejects.toMatchObject({
      code: 'git-failed',
      message: expect.stringContaining('index file smaller than expected'),
    });
  });

  test('a missing object', async () => {
    const repo = start().write('a.ts', CALL);
    repo.remove(`.git/objects/${repo.git('rev-parse', 'HEAD:a.ts').trim().replace(/^../, '$&/')}`);
    await expect(changed(repo.root)).rejects.toMatchObject({ code: 'git-failed' });
  });
});
