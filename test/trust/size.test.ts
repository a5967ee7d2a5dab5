import { expect, test } from 'vitest';
import { judge } from '../../project/library.js';
import { bundleOf } from '../support/bank.js';

const bundle = await bundleOf('REQ-001 | forbid-add | bad');
const version = (count) => ({ path: 'a.txt', content: 'bad\n'.repeat(count) });

test('more findings than a call takes arguments are all given', async () => {
  const { verdict, findings } = await judge(bundle, { files: [{ after: version(150_000) }] });
  expect([verdict, findings.length, findings.at(-1)?.line]).toEqual(['block', 150_000, 150_000]);
});

test('more findings than can be reported are refused, but as many old matches are not', async () => {
  await expect(judge(bundle, { files: [{ after: version(200_001) }] })).rejects.toMatchObject({
    code: 'limit',
    message: expect.stringContaining('200001 findings'),
  });
  const { findings } = await judge(bundle, { files: [{ before: version(200_001), after: version(200_002) }] });
  expect(findings).toHaveLength(1);
});
