// Spellings that come naturally, and that would match nothing if they were read as written.

import { expect, test } from 'vitest';
import { compile } from '../../project/library.js';
import { bank } from '../support/bank.js';

const errorsOf = async (assertion) => {
  const { diagnostics } = await compile(bank(`REQ-001 | ${assertion}`));
  return diagnostics.filter(({ severity }) => severity === 'error').map(({ code }) => code);
};

test.each([
  ["forbid-add | x\n- in: ['src/**', 'lib/**']", 'bad-glob'],
  ['forbid-add | x\n- in: [src, lib]', 'bad-glob'],
  ['forbid-add | x\n- in: [src/**]', 'bad-glob'],
  ['forbid-add | x\n- in: src/ lib/', 'bad-glob'],
  ['forbid-add | x\n- in: src/、lib/', 'bad-glob'],
  ['forbid-add | x\n- in: src; lib', 'bad-glob'],
  ['forbid-add | x\n- in: src # only source', 'bad-glob'],
  ['forbid-add | x\n- in: src/|lib/', 'bad-glob'],
  ['forbid-add | x\n- in: `src/**,lib/**`', 'bad-glob'],
  ['forbid-path | `secrets/, keys/`', 'bad-glob'],
  ['forbid-path | secrets/\u200b**', 'bad-glob'],
  ['forbid-add | x\n- within: refund()', 'bad-glob'],
  ['forbid-import | moment, lodash', 'bad-pattern'],
])('%j is an error', async (assertion, code) => {
  expect(await errorsOf(assertion)).toContain(code);
});

test.each([
  'forbid-add | x\n- in: [id]/**, app/[id]/(admin)/, My Docs/, `甲、乙/`',
  "forbid-add | x\n- within: app.post('/refund')",
  'forbid-add | x\n- in: `**/*.{ts,js}`, `Smith, John/**`',
  'forbid-import | {moment,lodash}',
])('%j is meant as written', async (assertion) => {
  expect(await errorsOf(assertion)).toEqual([]);
});

test.each([
  ['TODO<br>', ['unquoted-pattern']],
  ['TODO\\', ['unquoted-pattern']],
  ['`TO\u200bDO`', ['invisible-character']],
  ['`\u200b`', []],
  ['<br>', []],
  ['`TODO<br>`', []],
])('the text %j is warned of as %j', async (pattern, codes) => {
  const { diagnostics } = await compile(bank(`REQ-001 | forbid-add | ${pattern}`));
  expect(diagnostics.map(({ code }) => code)).toEqual(codes);
});
