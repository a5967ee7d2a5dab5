// A change that passes a limit is never allowed: it is refused, with the cause and a remedy.

import { beforeAll, expect, test } from 'vitest';
import { judge } from '../../project/library.js';
import { bundleOf } from '../support/bank.js';

let bundle: Awaited<ReturnType<typeof bundleOf>>;
beforeAll(async () => {
  bundle = await bundleOf(`REQ-001 | forbid-add | ~
REQ-002 | forbid-call | legacy
- within: \`send*\`
REQ-003 | no-flip | v0
REQ-004 | forbid-syntax | \`f($$$, $X, $$$, $Y, $$$, $Z, $$$, never, 1)\`
- lang: js
REQ-005 | forbid-match | \`qq(ab?){2400}\`
REQ-006 | no-delete | guard`);
});

const added = (path: string, content: string) => ({ after: { path, content } });
const each = <T>(length: number, make: (at: number) => T) => Array.from({ length }, (_, at) => make(at));
const condition = (operands: number, operator: string) => ({
  path: 'a.js',
  content: `x = ${each(operands, (at) => `v${at}`).join(operator)};`,
});
const flipped = (operands: number) => [{ before: condition(operands, ' && '), after: condition(operands, ' || ') }];

test.each([
  ['match more than 1000000 times in a.txt', () => [added('a.txt', '~'.repeat(1_000_001))]],
  ['match more than 1000000 times in b.txt', () => [added('b.txt', '~guard'.repeat(500_001))]],
  ['a.js is too large to parse', () => [added('a.js', `legacy();${' '.repeat(1 << 20)}`)]],
  ['more than 12 operands was rearranged in a.js', () => flipped(13)],
  ['a.js takes too long to match', () => [added('a.js', `f(${'a, '.repeat(400)}never, 2);`)]],
  ['a.txt has a line too long', () => [added('a.txt', `qq${'a'.repeat(1 << 20)}`)]],
  [
    'too many functions were rewritten',
    () => [
      ...each(1000, (at) => ({ before: { path: `old/${at}.txt`, content: 'guard' } })),
      ...each(10, (at) => added(`new/${at}.txt`, `guard${' x'.repeat(50_000)}`)),
    ],
  ],
])('%s', async (problem, files) => {
  await expect(judge(bundle, { files: files() })).rejects.toMatchObject({
    code: 'limit',
    message: expect.stringContaining(problem),
    remedy: expect.stringMatching(/\w/),
  });
  // The module is fit for the next change.
  expect((await judge(bundle, { files: [added('a.txt', '~')] })).verdict).toBe('block');
});

test('twelve operands are judged, and more pass where they are left alone', async () => {
  expect((await judge(bundle, { files: flipped(12) })).verdict).toBe('block');
  const files = [{ before: condition(13, ' && '), after: condition(13, ' &&\n') }];
  expect((await judge(bundle, { files })).verdict).toBe('allow');
});
