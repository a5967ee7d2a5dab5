import { beforeAll, expect, test } from 'vitest';
import { judge } from '../../project/library.js';
import { bundleOf } from '../support/bank.js';

let bundle: Awaited<ReturnType<typeof bundleOf>>;
beforeAll(async () => {
  bundle = await bundleOf(`REQ-001 | require-call | audit
- with: pay
REQ-002 | require-call | authorize
- before: remove
REQ-003 | forbid-match | \`sk_[a-z]{4}\`
- message: Keys go in the vault.
REQ-004 | forbid-match | \`pk_[a-z]{4}\`
REQ-005 | forbid-syntax | \`query: (debugger_statement) @it\`
- lang: js
- message: Take the breakpoint out.
REQ-006 | no-delete | guard
REQ-007 | no-negate | isAdmin
REQ-008 | forbid-path | generated/
REQ-009 | require-change | CHANGELOG.md
- when: api/
REQ-010 | forbid-call | ^eval
REQ-011 | require-call | lock
- within: g`);
});

test.each([
  ['pay();', '`f` needs a call to `audit` and lacks it. Add the call.'],
  ['remove();', '`f` needs a call to `authorize` and lacks it, or makes it too late. Call it first.'],
  ['function g() {}', '`g` needs a call to `lock` and lacks it. Add the call.'],
  ['eval(a);', '`eval` is called in `f`. Take the call out.'],
  ['sk_abcd;', 'Forbidden text is added in `f`. Keys go in the vault.'],
  ['pk_abcd;', 'Text that matches `pk_[a-z]{4}` is added in `f`. Take it out.'],
  ['debugger;', 'Forbidden code is added in `f`. Take the breakpoint out.'],
])('the message for %s', async (code, message) => {
  const files = [{ after: { path: 'a.js', content: `function f() { ${code} }` } }];
  expect((await judge(bundle, { files })).findings).toMatchObject([{ message }]);
});

test.each([
  ['a.js', 'guard(a);', '', 'by-move'],
  ['a.js', 'guard(a);', 'guard(b);', undefined],
  ['a.js', '', 'if (!isAdmin) go();', 'by-move'],
  ['a.js', '', 'pay();', undefined],
  ['generated/a.js', '', 'a', 'by-move'],
  ['api/a.js', '', 'a', 'by-companion'],
])('what can cancel the finding in %s, from %j to %j', async (path, before, after, cancellable) => {
  const files = [{ before: { path, content: before }, after: { path, content: after } }];
  expect((await judge(bundle, { files })).findings.map(({ trace }) => trace.cancellable)).toEqual([cancellable]);
});

test('where one file leaves a path and another takes it, a missing companion is reported on the one that is there', async () => {
  const rules = await bundleOf('REQ-001 | require-change | docs/\n- when: src/');
  const files = [{ before: { path: 'src/a.txt', content: 'a' } }, { after: { path: 'src/a.txt', content: 'b' } }];
  for (const order of [files, files.toReversed()]) {
    expect((await judge(rules, { files: order })).findings).toMatchObject([{ path: 'src/a.txt', side: 'after' }]);
  }
});
