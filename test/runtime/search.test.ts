// A file's second side is searched only where it differs, and takes its other hits from the first.

import { beforeAll, expect, test } from 'vitest';
import { judge } from '../../project/library.js';
import { bundleOf } from '../support/bank.js';

const SHORT = 'zq';
const LONG = 'abcdefgh'.repeat(8);
const PADDINGS = Array.from({ length: 18 }, (_, index) => ' '.repeat(120 + index));

let bundle: Awaited<ReturnType<typeof bundleOf>>;
beforeAll(async () => {
  bundle = await bundleOf(`REQ-001 | forbid-add | ${SHORT}
REQ-002 | forbid-add | ${LONG}
REQ-003 | no-delete | kept`);
});

async function findings(before, after) {
  const files = [{ before: { path: 'a.txt', content: before }, after: { path: 'a.txt', content: after } }];
  return (await judge(bundle, { files })).findings.length;
}

test.each([SHORT, LONG])('an edit of one byte, at any place, completes %s', async (word) => {
  for (const padding of PADDINGS) {
    const text = (middle) => `${padding}${middle}${padding}\n`;
    for (let at = 0; at <= word.length; at++) {
      const [head, tail] = [word.slice(0, at), word.slice(at)];
      expect(await findings(text(`${head}X${tail}`), text(word)), `X at ${at}`).toBe(1);
      expect(await findings(text(word), text(`${head}X${tail}`)), `X at ${at}`).toBe(0);
    }
  }
});

test('text near an edit is found once, at any distance', async () => {
  for (let distance = 1; distance < 160; distance++) {
    const gap = '\n'.repeat(distance);
    const text = (middle) => `kept\n${SHORT}${gap}${middle}${gap}${SHORT}\nkept\n`;
    expect(await findings(text('a'), text('a longer line')), `${distance}`).toBe(0);
    expect(await findings(text('a longer line'), text('a')), `${distance}`).toBe(0);
    expect(await findings(text('a'), text(SHORT)), `${distance}`).toBe(1);
    expect(await findings(text('kept'), text('a')), `${distance}`).toBe(1);
  }
});
