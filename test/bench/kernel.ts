import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { loadPolicy } from '@open-policy-agent/opa-wasm';
import { absentNames, CHECKOUT, projectWith, realSources, write } from './fixtures.js';
import { asFast, confirm, onPath, race, run, SCRATCH, skipped } from './measure.js';

const { Bundle, judge } = createRequire(import.meta.url)(join(CHECKOUT, 'dist/library.cjs'));
const DECISIONS = 200;

export async function* kernelRows() {
  const literals = absentNames(1000);
  const cwd = projectWith(literals.map((literal) => `forbid-add | ${literal}`));
  const bundle = new Bundle(readFileSync(join(cwd, '.agentdoc/harness/rules.wasm')));
  const decide = (content) => judge(bundle, { files: [{ after: { path: 'new.txt', content } }] });
  yield await besideOpa(literals, decide);
  yield await besideRipgrep(literals, decide);
}

async function besideOpa(literals, decide) {
  const work = 'one decision in process, 50 lines, 1,000 literals';
  const opa = onPath('opa');
  if (!opa) return skipped(work, 'opa');
  const rules = literals.map((literal, id) => `deny contains ${id} if contains(input.text, "${literal}")`);
  write(SCRATCH, { 'opa/gate.rego': `package gate\n\n${rules.join('\n')}\n` });
  const cwd = join(SCRATCH, 'opa');
  run([opa, 'build', '--target', 'wasm', '--entrypoint', 'gate/deny', 'gate.rego'], { cwd });
  run(['tar', '-xzf', 'bundle.tar.gz'], { cwd });
  const policy = await loadPolicy(readFileSync(join(cwd, 'policy.wasm')));

  const source = realSources().find(({ path, text }) => path.endsWith('.ts') && text.split('\n').length > 200);
  const text = source.text.split('\n').slice(100, 150).join('\n');
  const theirs = (text) => policy.evaluate({ text })[0].result;
  const guilty = `${text}\n${literals[7]}`;
  confirm((await decide(guilty)).findings.length === 1 && theirs(guilty).length === 1, 'the findings differ');

  const repeated = (job) => async () => {
    for (let count = 0; count < DECISIONS; count++) await job(text);
  };
  const times = await race(11, [repeated(decide), repeated(theirs)]);
  return asFast(work, "OPA's WASM", [times[0] / DECISIONS, times[1] / DECISIONS], 50);
}

async function besideRipgrep(literals, decide) {
  const work = 'kernel scan of 64 MB, 1,000 literals';
  const ripgrep = onPath('rg');
  if (!ripgrep) return skipped(work, 'rg');
  const all = realSources().map(({ text }) => text.replaceAll('\0', ''));
  const content = Buffer.alloc(64 << 20, all.join('\n'));
  write(SCRATCH, { 'scan/text': content, 'scan/literals': literals.join('\n') });
  const theirs = () => run([ripgrep, '-j1', '-c', '-F', '-f', 'scan/literals', 'scan/text']);
  confirm((await decide(content)).verdict === 'allow' && theirs().status < 2, 'the scan failed');
  return asFast(work, 'rg -F -f, one thread', await race(5, [() => decide(content), theirs]), 0.5);
}
