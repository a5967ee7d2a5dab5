// What a change holds besides its files: a command, an edit, test results, weakenings, other parents.

import { beforeAll, expect, test } from 'vitest';
import { judge } from '../../project/library.js';
import { bundleOf } from '../support/bank.js';

let bundle: Awaited<ReturnType<typeof bundleOf>>;
beforeAll(async () => {
  bundle = await bundleOf(`REQ-001 | forbid-command | git push --force
REQ-001 | forbid-command | rm -rf
REQ-001 | forbid-command | kubectl delete prod-*
REQ-002 | forbid-path | generated/
- at: edit
REQ-003 | require-change | CHANGELOG.md
- when: api/
REQ-004 | require-pass | TC-004
- when: pay/
REQ-005 | forbid-call | legacy`);
});

const added = (path: string, content = '') => ({ after: { path, content } });

test.each([
  ['git push --force', 'block'],
  ['git --force -C app push origin', 'block'],
  ['/usr/bin/git push --force', 'block'],
  ['g"i"t push \\\n --force', 'block'],
  ['ls && (cd a; rm -fr b) | cat', 'block'],
  ['echo "$(rm -r -f a)"', 'block'],
  ['sudo -u me env A=1 rm -vrf a', 'block'],
  ['zsh -lc "bash -c \'rm -rf a\'"', 'block'],
  ['kubectl delete pod prod-1', 'block'],
  ['rm -rf a # reqbank-ignore: demo:REQ-001', 'block'],
  ['git push --force-with-lease', 'allow'],
  ['git push; echo --force', 'allow'],
  ['git commit -m "git push --force"', 'allow'],
  ["echo '$(rm -rf a)' # rm -rf b", 'allow'],
  ['cat <<EOF\nrm -rf a\nEOF', 'allow'],
  ['rm -r --force-not a', 'allow'],
  ['farm -rf a', 'allow'],
  ['kubectl prod-1 delete', 'allow'],
  ['legacy(1)', 'allow'],
  ['', 'allow'],
])('the command %j is %s', async (command, verdict) => {
  expect((await judge(bundle, { files: [], command })).verdict).toBe(verdict);
});

test.each([
  ['generated/a.ts', 'block', 'allow'],
  ['api/a.ts', 'allow', 'block'],
  ['pay/a.ts', 'allow', 'block'],
  ['.harness/bin/reqbank', 'review', 'allow'],
  ['.claude/settings.json', 'review', 'allow'],
  ['.agentdoc/harness/rules.wasm', 'review', 'allow'],
  ['scripts/rm -rf.sh', 'allow', 'allow'],
])('%s is %s as an edit, and %s in a whole change', async (path, asEdit, asChange) => {
  const files = [added(path, 'rm -rf a\n')];
  const runTests = async () => new Map([['demo:TC-004', false]]);
  expect((await judge(bundle, { files, isEdit: true }, { runTests })).verdict).toBe(asEdit);
  expect((await judge(bundle, { files }, { runTests })).verdict).toBe(asChange);
});

test('a test case is run once, only when its paths change, and is listed where it is not', async () => {
  const asked: string[][] = [];
  const runTests = async (ids: string[]) => {
    asked.push(ids);
    return new Map(ids.map((id) => [id, true]));
  };
  const files = [added('pay/b.ts'), added('pay/a.ts')];
  await judge(bundle, { files: [added('src/a.ts')] }, { runTests });
  expect(await judge(bundle, { files }, { runTests })).toMatchObject({ verdict: 'allow', unverified: [] });
  expect(asked).toEqual([['demo:TC-004']]);
  expect(await judge(bundle, { files })).toMatchObject({ verdict: 'allow', unverified: ['demo:TC-004'] });
  const failed = await judge(bundle, { files }, { runTests: async () => new Map([['demo:TC-004', false]]) });
  expect(failed.findings).toMatchObject([{ clause: 'demo:REQ-004', cause: 'test-failed', path: 'pay/a.ts' }]);
});

test('neither an ignore nor a baseline silences a weakening', async () => {
  const weakening = { clause: 'demo:REQ-005', title: 'T', pattern: 'legacy', message: 'Gone.', path: 'a.ts', line: 7 };
  const change = { files: [added('a.ts', '// reqbank-ignore: demo:REQ-005\n')], weakenings: [weakening] };
  expect(await judge(bundle, change, { baseline: { clauses: ['demo:REQ-005'], entries: [] } })).toMatchObject({
    verdict: 'review',
    findings: [{ clause: 'demo:REQ-005', kind: 'policy-weakened', path: 'a.ts', line: 7 }],
  });
});

test('a merge answers only for what neither parent had', async () => {
  const from = (content: string) => [
    { before: { path: 'a.js', content }, ...added('a.js', 'legacy(1);\nlegacy(2);\nlegacy(3);\n') },
  ];
  const { findings } = await judge(bundle, { files: from('legacy(1);\n'), otherParents: [from('legacy(2);\n')] });
  expect(findings.map(({ line }) => line)).toEqual([3]);
});
