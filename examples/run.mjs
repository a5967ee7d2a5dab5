// Copies the shop to a temporary git repository, compiles its bank, and gates each change in turn.

import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';

const here = fileURLToPath(new URL('.', import.meta.url));
const cli = join(here, '..', 'dist', 'reqbank.cjs');
if (!existsSync(cli)) {
  console.error('reqbank is not built; run `npm ci` first');
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), 'reqbank-example-'));
const shop = join(folder, 'shop');
// Your own git settings, such as hooks and signing, stay out of it.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(GIT|HARNESS)_/.test(name))),
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_GLOBAL: join(folder, 'no-config'),
  ...(process.stdout.isTTY && process.stdout.hasColors() && { FORCE_COLOR: '1' }),
};

function git(...args) {
  const { status, stderr, error } = spawnSync('git', args, { cwd: shop, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`git ${args.join(' ')} failed: ${error?.message ?? stderr}`);
}

function reqbank(command) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, command], { cwd: shop, env, encoding: 'utf8' });
  console.log(`$ reqbank ${command}\n${stderr}${stdout}(exit ${status})\n`);
  return { status, output: stripVTControlCharacters(stdout) };
}

/** A patch is named `<number>-<verdict>-<what it does>.patch`. */
function givesItsVerdict(patch) {
  const [, verdict] = patch.split('-');
  console.log(`$ git apply ${patch}`);
  git('apply', join(here, 'changes', patch));
  const { status, output } = reqbank('gate');
  git('apply', '--reverse', join(here, 'changes', patch));
  const exit = verdict === 'block' || verdict === 'modify' ? 1 : 0;
  return status === exit && output.split('\n').some((line) => line.startsWith(`${verdict}: `));
}

try {
  cpSync(join(here, 'shop'), shop, { recursive: true });
  git('init', '--quiet');
  if (reqbank('compile').status !== 0) throw new Error('the bank did not compile');
  git('add', '--all');
  git('-c', 'user.name=Shop', '-c', 'user.email=shop@example.invalid', 'commit', '--quiet', '-m', 'Open the shop');

  const patches = readdirSync(join(here, 'changes')).filter((name) => name.endsWith('.patch'));
  const wrong = patches.sort().filter((patch) => !givesItsVerdict(patch));
  if (wrong.length > 0) throw new Error(`these did not get the verdict in their name: ${wrong.join(', ')}`);
  console.log(`All ${patches.length} changes got the verdict in their name.`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
