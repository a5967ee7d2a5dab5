import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CAUSES, VERDICTS } from '../../runtime/decision.js';
import { agreedDecision } from './agreement.js';
import { scenario } from './changes.js';
import { assertionOf, compiled, KIND_NAMES, rows } from './policies.js';

const CASES = Number(process.env.REQBANK_CASES ?? 840);
const SEED = Number(process.env.REQBANK_SEED ?? 1);
const CASES_PER_POLICY = Math.min(1000, Math.ceil(CASES / 12));

/** Checks one policy against many changes, and notes what their Decisions held. */
async function agree(bank, seed: number, numRuns: number, reached: Set<string>) {
  const property = fc.asyncProperty(scenario, async (given) => {
    const decision = await agreedDecision(bank, given);
    reached.add(decision.verdict);
    for (const { kind, cause, suppressed = 'open' } of decision.findings) reached.add(kind).add(cause).add(suppressed);
  });
  await fc.assert(property, { seed, numRuns, includeErrorInReport: true });
}

test(`the module and the reference evaluator agree on ${CASES} changes`, { timeout: 0 }, async () => {
  const reached = new Set<string>();
  const banks = fc.sample(fc.noBias(rows), { seed: SEED, numRuns: Math.ceil(CASES / CASES_PER_POLICY) });
  for (const [at, bank] of banks.entries()) {
    await agree(await compiled(bank), SEED * 1_000_000 + at, CASES_PER_POLICY, reached);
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
  const reached = new Set<string>();
  for (let round = 0; round < 20 && !reached.has(kind); round++) await agree(bank, SEED + round, 25, reached);
  expect(reached).toContain(kind);
});
