import { expect, test } from 'vitest';
import { judge } from '../../project/library.js';
import { bundleOf } from '../support/bank.js';

test('a change large enough for several threads has each of its findings, and its fixes', async () => {
  const bundle = await bundleOf('REQ-001 | forbid-call | legacyPay\n- fix: pay');
  const padding = `/* ${'legacy '.repeat(2000)} */\n`;
  const files = Array.from({ length: 120 }, (_, index) => {
    const path = `src/${String(index).padStart(3, '0')}.${index % 10 === 9 ? 'txt' : 'ts'}`;
    const added = index % 2 === 0 ? '// legacyPay(2);' : 'legacyPay(2);';
    return {
      before: { path, content: `${padding}legacyPay(1);\n` },
      after: { path, content: `${padding}legacyPay(1);\n${added}\n` },
    };
  });
  const { findings } = await judge(bundle, { files });
  expect(findings.map(({ path, line, verdict }) => `${path}:${line} ${verdict}`)).toEqual(
    files.filter((_, index) => index % 2 === 1).map(({ after }) => `${after.path}:3 modify`),
  );
});
