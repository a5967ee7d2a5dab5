import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { absentNames, CHECKOUT, CLI, projectWith } from './fixtures.js';
import { atMost, confirm, race, run } from './measure.js';

export async function* compileRows() {
  const importBinaryen = () => run([process.execPath, '-e', "import('binaryen')"], { cwd: CHECKOUT });
  for (const [rules, limit] of [
    [1000, 2],
    [10000, 6],
  ]) {
    const cwd = projectWith(absentNames(rules).map((name) => `forbid-call | ${name}`));
    const compile = () => {
      rmSync(join(cwd, '.agentdoc/harness/rules.wasm'));
      confirm(run([...CLI, 'compile'], { cwd }).status === 0, 'the bank did not compile');
    };
    const work = `compile, ${rules.toLocaleString('en')} rules`;
    yield atMost(work, 'Node importing binaryen', await race(11, [compile, importBinaryen]), limit);
  }
}
