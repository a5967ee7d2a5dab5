import { expect, test } from 'vitest';
import { recall } from '../../runtime/recall/recall.js';
import { bundleOf } from '../support/bank.js';

test.each([
  { text: 'drop assertOwner' },
  { text: '改一下/home/me/app/recalled/a.ts:12里的' },
  { paths: ['recalled/a.ts'] },
])('recalls for %j', async (query) => {
  const { hits } = recall(await bundleOf('REQ-001 | no-delete | assertOwner'), query);
  expect(hits.map(({ id }) => id)).toEqual(['demo:REQ-001']);
});
