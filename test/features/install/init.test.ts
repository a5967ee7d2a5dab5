import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { assertNoDowngrade } from '../../../features/install/copy/copy.js';
import { sourceAt } from '../../../features/install/copy/source.js';
import { ENGLISH } from '../../../features/install/scaffold/en.js';
import { CHINESE } from '../../../features/install/scaffold/zh.js';
import { bankFiles } from '../../support/bank.js';
import { Repository } from '../../support/repository.js';
import { BANK, has, init, project, setUp, snapshot, takeOut, VIOLATION } from './project.js';

const ALL = 'claude,codex,gemini,cursor,zcode,kimi,grok,opencode,copilot,qwen,agents-md';
const own = (repository, args, cwd = '.') => repository.run('node', ['.harness/bin/harness.mjs', ...args], { cwd });

describe('choosing agents', () => {
  test.each([
    [[], 'found no coding agent'],
    [['--agents', 'claude,vim'], '"vim" is not an agent'],
    [['--agents', ''], 'is empty'],
  ])('init %j exits 2 with the choices, and writes nothing', (args, problem) => {
    const repository = new Repository();
    const { status, stderr } = repository.reqbank(['init', ...args]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(problem)]);
    expect(stderr).toContain(ALL.replaceAll(',', ', '));
    expect(readdirSync(repository.root)).toEqual(['.git']);
  });

  test('outside a repository it exits 2', () => {
    const { status, stderr } = new Repository({ init: false }).reqbank(['init', '--agents', 'claude']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('git init')]);
  });

  test('files and variables are detected, but the home folder is written only for a named agent', () => {
    const repository = project({
      '.codex/config.toml': '',
      'GEMINI.md': '',
      '../home/.kimi-code/config.toml': 'a = 1\n',
    });
    const { stdout, stderr } = init(repository, [], { env: { CLAUDECODE: '1' } });
    expect(stdout.match(/^(Claude Code|Codex|Gemini CLI|Cursor|Kimi Code):/gm)).toEqual([
      'Claude Code:',
      'Codex:',
      'Gemini CLI:',
    ]);
    expect(stderr).toContain('--agents kimi');
    expect(repository.read('../home/.kimi-code/config.toml')).toBe('a = 1\n');
    init(repository, [], { env: { HARNESS_AGENTS: 'kimi' } });
    expect(repository.read('../home/.kimi-code/config.toml')).toContain('[[hooks]]');
  });
});

describe('the bank', () => {
  test.each([
    [['--lang', 'en'], { LANG: 'zh_CN.UTF-8' }, '## Assertions'],
    [[], { LANG: 'zh_CN.UTF-8' }, '## 断言'],
  ])('a scaffold for %j %j and a module made from its template are clean', (args, env, heading) => {
    const repository = new Repository();
    const { stdout, stderr } = init(repository, ['--agents', 'claude', ...args], { env });
    expect([stdout, stderr]).toEqual([expect.stringMatching(/✓ check passed\nnext: .*agent-guide\.md.*\n$/), '']);
    expect(repository.read(`${BANK}/global/requirements.md`)).toContain(heading);
    expect(repository.reqbank(['check', '--strict'])).toMatchObject({ status: 0, stderr: '' });
    cpSync(repository.path(`${BANK}/modules/_template`), repository.path(`${BANK}/modules/billing`), {
      recursive: true,
    });
    expect(repository.reqbank(['compile'])).toMatchObject({
      stdout: expect.stringContaining('1 assertion'),
      stderr: '',
    });
  });

  test("the agent's guide has the same steps and the same table in both languages", () => {
    const outline = (scaffold) =>
      scaffold['agent-guide.md']
        .split('\n')
        .map((line) => (line.startsWith('|') ? line.replace(/[^|]/g, '') : /^(#+|\d+\.) /.exec(line)?.[1]));
    expect(outline(CHINESE)).toEqual(outline(ENGLISH));
  });

  test('with errors in it, the rest is installed and init exits 1', () => {
    const repository = project(bankFiles('REQ-001 | forbid-cal | legacyPay'));
    const { status, stdout, stderr } = repository.reqbank(['init', '--agents', 'claude']);
    expect([status, stderr]).toEqual([1, expect.stringContaining('unknown-assertion')]);
    expect(stdout).not.toContain('check passed');
    expect([has(repository, '.claude/settings.json'), has(repository, `${BANK}/agent-guide.md`)]).toEqual([
      true,
      false,
    ]);
  });

  test('--bundle is remembered until it is given again', async () => {
    const repository = project();
    const isIgnored = () => repository.run('git', ['check-ignore', '-q', `${BANK}/rules.wasm`]).status === 0;
    await setUp(repository, { agents: 'claude', bundle: 'ignore' });
    await setUp(repository, {});
    expect(isIgnored()).toBe(true);
    await setUp(repository, { bundle: 'commit' });
    expect(isIgnored()).toBe(false);
    repository.commit();
    expect(init(repository, ['--bundle', 'ignore']).stderr).toContain('git rm --cached');
  });

  test.each([true, false])('two branches that edit it merge; with the driver configured: %s', async (hasDriver) => {
    const repository = project();
    await setUp(repository);
    repository.commit();
    if (!hasDriver) repository.git('config', '--remove-section', 'merge.reqbank');
    for (const name of ['left', 'right']) {
      repository.git('switch', '--quiet', '--create', name, 'main');
      repository.write(`${BANK}/modules/${name}/requirements.md`, `## Index\n\nREQ-001 | a | - | ${name}\n`);
      repository.reqbank(['compile']);
      repository.commit();
    }
    expect(repository.run('git', ['merge', 'left']).status).toBe(hasDriver ? 0 : 1);
    expect(repository.reqbank(['compile']).stdout).toContain('4 active clauses');
  });
});

describe('the copy', () => {
  test('a second run changes nothing, from the package or from the copy', () => {
    const repository = project({ '.claude/settings.json': '{"model": "x"}', 'AGENTS.md': '# Ours' });
    const args = ['--agents', ALL, '--gate', '--mcp'];
    init(repository, args);
    const before = snapshot(join(repository.root, '..'));
    expect(init(repository, args).stdout).toContain('already installed');
    expect(own(repository, ['init', ...args]).status).toBe(0);
    expect(snapshot(join(repository.root, '..'))).toEqual(before);
    expect(repository.run('git', ['grep', '--untracked', '-lF', repository.root]).stdout).toBe('');
  });

  test.each(['module', 'commonjs'])('it survives ignore rules and autocrlf in a package of type %s', async (type) => {
    const repository = project({
      '.gitignore': '*.wasm\nbin/\nassets\n*.br\n*.cjs\n.h*\n',
      '.gitattributes': '* text eol=crlf\n',
      'package.json': JSON.stringify({ type, devDependencies: { prettier: '3' } }),
      '.harness/secret.br': 'not ours',
    });
    expect((await setUp(repository)).told).toBe('');
    expect(repository.read('.prettierignore')).toContain('/.harness/');
    repository.commit();
    repository.git('clone', '--quiet', '--config', 'core.autocrlf=true', '.', '../a clone');
    const { files } = JSON.parse(repository.read('../a clone/.harness/manifest.json'));
    const digest = (path) => createHash('sha256').update(readFileSync(repository.path(`../a clone/.harness/${path}`)));
    expect(Object.fromEntries(Object.keys(files).map((path) => [path, digest(path).digest('hex')]))).toEqual(files);
    expect(Object.keys(files)).toEqual(expect.arrayContaining(['CHANGELOG.md', 'VERSION', 'hook.cjs']));
    expect(has(repository, '../a clone/.harness/secret.br')).toBe(false);

    expect(own(repository, ['compile', '--check'], '../a clone').status).toBe(0);
    expect(own(repository, ['init'], '../a clone').status).toBe(0);
    expect(repository.run('git', ['status', '--porcelain'], { cwd: '../a clone' }).stdout).toBe('');
    repository.write('../a clone/src/b.js', VIOLATION);
    expect(own(repository, ['gate'], '../a clone').status).toBe(1);
  });

  test('it is replaced whole, keeps foreign files, and can replace itself', async () => {
    const repository = project({ '.harness/pipeline.yaml': 'theirs', '.harness/bin/deploy': 'theirs' });
    await setUp(repository);
    const manifest = JSON.parse(repository.read('.harness/manifest.json'));
    manifest.files['dropped.cjs'] = '';
    repository.write({ '.harness/manifest.json': JSON.stringify(manifest), '.harness/dropped.cjs': 'old' });
    expect(own(repository, ['init'])).toMatchObject({ status: 2, stderr: expect.stringContaining('dropped.cjs') });
    await setUp(repository);
    repository.remove('.harness/.gitignore');
    expect(repository.run('node', ['reqbank.cjs', 'init'], { cwd: '.harness' }).status).toBe(0);
    const paths = ['pipeline.yaml', 'bin/deploy', '.gitignore', 'dropped.cjs'];
    expect(paths.map((path) => has(repository, `.harness/${path}`))).toEqual([true, true, true, false]);
    expect(readdirSync(repository.root).filter((name) => name.startsWith('.harness'))).toEqual(['.harness']);
  });

  test("another tool's file that has the name of one of ours is backed up", async () => {
    const repository = project({ '.harness/manifest.json': '{"name":"theirs"}\n', '.harness/VERSION': 'r7\n' });
    await setUp(repository);
    expect((await setUp(repository)).changes).toEqual([]);
    await takeOut(repository);
    expect(readdirSync(repository.path('.harness'))).toEqual(['VERSION.bak', 'manifest.json.bak']);
    expect(repository.read('.harness/manifest.json.bak')).toBe('{"name":"theirs"}\n');
  });

  test('a release candidate does not replace its release', () => {
    const manifest = { format: 1, name: 'reqbank', version: '2.0.0', source: { kind: 'local' }, files: {} };
    const { root } = new Repository({ init: false }).write('.harness/manifest.json', JSON.stringify(manifest));
    expect(() => assertNoDowngrade(root, { version: '2.0.0-rc.1' })).toThrow('the project uses 2.0.0');
    expect(() => assertNoDowngrade(root, { version: '2.0.1-rc.1' })).not.toThrow();
  });

  test('a newer copy is not replaced', () => {
    const manifest = { format: 1, name: 'reqbank', version: '10.0.0', source: { kind: 'local' }, files: {} };
    const repository = project({ '.harness/manifest.json': JSON.stringify(manifest) });
    const { status, stderr } = repository.reqbank(['init', '--agents', 'claude']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('the project uses 10.0.0')]);
  });

  test('settings that git ignores are named', async () => {
    expect((await setUp(project({ '.gitignore': '.claude\n' }))).told).toContain('git ignores .claude/settings.json');
  });

  test.each([
    ['git+https://me:token@example.invalid/r.git#abc', { kind: 'git', url: 'https://example.invalid/r.git#abc' }],
    ['git@example.invalid:team/r.git', { kind: 'git', url: 'git@example.invalid:team/r.git' }],
    ['https://example.invalid/r-1.tgz?key=1', { kind: 'tarball', url: 'https://example.invalid/r-1.tgz' }],
    ['file:../r-1.tgz', { kind: 'local' }],
    ['/home/me/r', { kind: 'local' }],
  ])('the source %s is recorded without secrets', (address, source) => expect(sourceAt(address)).toEqual(source));
});

describe('uninstall', () => {
  test.each([
    ['absent', undefined],
    ['empty', ''],
    ['blank', '\r\n'],
  ])('files that were %s are so again, after a second init too', async (_, text) => {
    const paths = ['.gitattributes', '.prettierignore', 'lefthook.yml'];
    const files = text === undefined ? [] : paths.map((path) => [path, text]);
    const repository = project({ '.prettierrc': '{}', ...Object.fromEntries(files) });
    await setUp(repository, { agents: 'claude', gate: true });
    expect((await setUp(repository, { gate: true })).changes).toEqual([]);
    await takeOut(repository);
    const left = paths.filter((path) => has(repository, path));
    expect(left.map((path) => [path, repository.read(path)])).toEqual(files);
  });

  test('it leaves the bank, and every foreign byte', async () => {
    const repository = project({
      '.claude/settings.json': '{\r\n\t"model": "x" // mine\r\n}\r\n',
      '.gitattributes': '*.png binary\n',
      '.prettierignore': 'out\n',
      '.harness/pipeline.yaml': 'theirs',
      'AGENTS.md': Buffer.from('# \xd6\xd0\xce\xc4\n', 'latin1'),
    });
    await setUp(repository, { agents: ALL, gate: true });
    const { status, stderr } = own(repository, ['uninstall']);
    expect([status, stderr]).toEqual([0, expect.stringContaining('uninstall --agents kimi')]);
    expect(repository.git('status', '--porcelain', '-uall')).toBe(`?? ${BANK}/rules.wasm\n?? .gitignore\n`);
    expect(readdirSync(repository.path('.harness'))).toEqual(['pipeline.yaml']);
    expect([has(repository, '.git/hooks/pre-commit'), has(repository, '.codex')]).toEqual([false, false]);
    expect(repository.read('.git/config')).not.toContain('reqbank');

    expect(repository.reqbank(['uninstall', '--agents', 'kimi']).status).toBe(0);
    expect(has(repository, '../home/.kimi-code/config.toml')).toBe(false);
    expect(repository.reqbank(['uninstall']).stdout).toContain('nothing to remove');
  });
});
