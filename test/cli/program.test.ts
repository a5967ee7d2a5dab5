import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { Repository } from '../support/repository.js';
import { CALL, CLI, expectFault, gateJson, judged, project } from './support.js';

const hasShell = process.platform !== 'win32';

test.each([[[]], [['--help']], [['help']]])('reqbank %j lists the commands', (args) => {
  const { status, stdout } = new Repository({ init: false }).reqbank(args);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /\n\nEvery day:\n {2}init .*\n {2}compile .*\n {2}gate .*\n {2}test .*\n {2}check .*\n\n[\s\S]*waive/,
  );
});

test.each(['--version', 'version'])('%s prints the version', (word) => {
  const outcome = new Repository({ init: false }).reqbank([word]);
  expect(outcome).toEqual({ status: 0, stdout: `${manifest.version}\n`, stderr: '' });
});

test.each([
  ['gaet', "unknown command 'gaet'", 'did you mean gate?'],
  ['frobnicate', "unknown command 'frobnicate'", 'reqbank --help'],
  ['frobnicate --help', "unknown command 'frobnicate'", 'reqbank --help'],
  ['help frobnicate', 'no such command', 'reqbank --help'],
  ['gate --stagd', "unknown option '--stagd'", 'did you mean --staged?'],
  ['gate --version', "unknown option '--version'", 'did you mean --verify?'],
  ['gate src', 'too many arguments', 'gate --help'],
  ['gate --base', 'argument missing', 'gate --help'],
  ['gate --base=', '--base is empty', 'origin/main'],
  ['gate --format xml', 'text, json, sarif, github', 'gate --help'],
  ['gate --fail-on never', 'warn, review', 'gate --help'],
  ['gate --all --base main', 'cannot be used with', 'gate --help'],
  ['gate --diff - --staged', 'cannot be used with', 'gate --help'],
  ['gate --fix --freeze', 'cannot be used with', 'gate --help'],
  ['compile --check --watch', 'cannot be used with', 'compile --help'],
  ['compile --emit wat --check', 'cannot be used with', 'compile --help'],
  ['compile --emit js', 'policy, wat', 'compile --help'],
  ['waive demo:REQ-001 a.ts', '--reason', 'waive --help'],
  ['waive demo:REQ-001 a.ts --reason=', '--reason is empty', 'say why'],
  ['waive REQ-001 a.ts --reason x', 'names no scope', 'billing:REQ-001'],
  ['gate', 'there is no .agentdoc/harness', 'a project that has a bank'],
  ['compile', 'there is no .agentdoc/harness', 'a project that has a bank'],
])('reqbank %s is refused', (line, message, remedy) => {
  expectFault(new Repository({ init: false }).reqbank(line.split(' ')), message, remedy);
});

test.each([[['--stagd']], [['--format', 'sarif']]])('--json with %j gives a document with no verdict', (flags) => {
  expect(judged(new Repository({ init: false }), flags)).toBe('2 usage');
});

describe('a bug', () => {
  const withBroken = (code) => {
    const repository = project().write({ 'a.ts': CALL, '../home/break.cjs': code });
    return { repository, env: { NODE_OPTIONS: `--require ${JSON.stringify(repository.path('../home/break.cjs'))}` } };
  };
  const THROWS = "require('node:zlib').crc32 = () => { throw new TypeError('broken'); };";

  test('is not a pass, and shows its stack only when asked', () => {
    const { repository, env } = withBroken(THROWS);
    expectFault(repository.reqbank(['gate'], { env }), /has a bug.*broken/, 'REQBANK_DEBUG=1');
    const { status, stderr, document } = gateJson(repository, [], { env: { ...env, REQBANK_DEBUG: '1' } });
    expect([status, document.error.code]).toEqual([2, 'bug']);
    expect(stderr).toMatch(/^\s+at /m);
  });

  test('that leaves a promise unsettled is not a pass', () => {
    const { repository, env } = withBroken('process.stdin.toArray = () => new Promise(() => {});');
    expectFault(repository.reqbank(['gate', '--diff', '-'], { env }), 'stopped before', 'REQBANK_DEBUG=1');
  });
});

describe.runIf(hasShell)('a large report', () => {
  const piped = (line) =>
    project().write('a.txt', 'FIXME\n'.repeat(3000)).run('sh', ['-c', line, process.execPath, CLI]);

  test('arrives whole through a slow pipe', () => {
    expect(JSON.parse(piped('"$0" "$1" gate --json | (sleep 1; cat)').stdout).findings).toHaveLength(3000);
  });

  test.each([
    ['', 0],
    ['--fail-on warn', 1],
  ])('keeps its exit code when the reader leaves: %j', (flags, exit) => {
    expect(piped(`("$0" "$1" gate --json ${flags}; echo $? >&2) | head -c 1`).stderr).toBe(`${exit}\n`);
  });

  test.runIf(existsSync('/dev/full'))('that cannot be written is a fault', () => {
    expectFault(piped('"$0" "$1" gate --json > /dev/full'), 'could not write the output', 'disk space');
  });
});
