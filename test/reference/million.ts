// The agreement test at length: 1,000 random banks, each against 1,000 changes of its own.
// `npm run test:million -- 500 1000` takes the banks from the 500th on, so that cores can share the work.
// It is bundled before it runs: tsx and vitest would each double the time.

import { resolve } from 'node:path';
import fc from 'fast-check';

const BANKS = 1000;
const CHANGES = 1000;
const FIRST_SEED = 2_000_000;
/** A case costs by its bank's rules. So only one bank in so many has every kind, and the others a few rules each. */
const FULL_ONE_IN = 20;

Object.assign(globalThis, {
  REQBANK_VERSION: 'source',
  COMPILER_FINGERPRINT: 'source',
  BUILD_DIRECTORY: resolve('dist'),
});
const { agree } = await import('./agreement.js');
const { compiled, fewRows, rows } = await import('./policies.js');

const [from = 0, to = BANKS] = process.argv.slice(2).map(Number);
const reached = new Map<string, number>();
let disagreements = 0;
for (let place = from; place < to; place++) {
  const seed = FIRST_SEED + place;
  const [bank] = fc.sample(fc.noBias(place % FULL_ONE_IN === 0 ? rows : fewRows), { seed, numRuns: 1 });
  try {
    await agree(await compiled(bank), seed, CHANGES, reached);
    console.log(`bank ${place} agrees`);
  } catch (error) {
    disagreements++;
    console.log(`bank ${place} disagrees\n${bank.join('\n')}\n${error.message}`);
  }
}
console.table(Object.fromEntries([...reached].sort()));
console.log(`${to - from - disagreements} banks agreed on ${CHANGES} changes each, and ${disagreements} did not`);
process.exitCode = disagreements > 0 ? 1 : 0;
