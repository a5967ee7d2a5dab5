import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CAUSES, VERDICTS } from '../../runtime/decision.js';
import { agree, agreedDecision } from './agreement.js';
import { COMMANDS } from './changes.js';
import { assertionOf, compiled, KIND_NAMES, rows } from './policies.js';

const SEED = 1;

test('the module and the reference evaluator agree on 840 changes', { timeout: 0 }, async () => {
  const reached = new Map<string, number>();
  for (const [at, bank] of fc.sample(fc.noBias(rows), { seed: SEED, numRuns: 12 }).entries()) {
    await agree(await compiled(bank), SEED * 1_000_000 + at, 70, reached);
  }
  const wanted = [...KIND_NAMES, 'boolean-flip', 'policy-weakened', ...CAUSES, ...VERDICTS, 'ignore', 'baseline'];
  expect(wanted.filter((one) => !reached.has(one))).toEqual([]);
});

// The linker drops the code of every kind that a bank does not use.
test.each(KIND_NAMES)('they agree on a bank with only %s', async (kind) => {
  const assertions = fc.sample(fc.noBias(assertionOf(kind)), { seed: SEED, numRuns: 12 });
  const bank = await compiled(
    assertions.map((assertion, at) => `REQ-${String(at + 1).padStart(3, '0')} | ${assertion}`),
  );
  const reached = new Map<string, number>();
  for (let round = 0; round < 20 && !reached.has(kind); round++) await agree(bank, SEED + round, 25, reached);
  expect([...reached.keys()]).toContain(kind);
});

test('they agree on which spellings of a flag exempt a command', async () => {
  const bank = await compiled(['REQ-001 | forbid-command | `git push --force`\n- unless: `--dry-run`']);
  const exempted = [];
  for (const command of COMMANDS.filter((each) => each.includes('dry-run'))) {
    const { verdict } = await agreedDecision(bank, { change: { files: [], command }, exempt: [], passed: new Map() });
    if (verdict === 'allow') exempted.push(command);
  }
  expect(exempted).toEqual(['git push --force --dry-run x', 'git push --force --no-dry-run --dry-run']);
});
