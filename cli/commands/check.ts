import { BANK_DIRECTORY } from '../../compiler/bank.js';
import type { Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { BUNDLE_FILE, findProjectRoot } from '../../project/bank.js';
import { checkBundle, type ProjectCompilation } from '../../project/compile.js';
import { tryGit } from '../../project/git/run.js';
import { Exit } from '../exit.js';
import { paintFor } from '../terminal/colour.js';
import { counted, tellDiagnostics } from '../terminal/messages.js';
import { say, tell } from '../terminal/output.js';

export interface CheckFlags {
  strict?: boolean;
}

const BUNDLE_PATH = `${BANK_DIRECTORY}/${BUNDLE_FILE}`;

export function run(flags: CheckFlags): Promise<Exit> {
  return checkProject(findProjectRoot(), flags);
}

/** Prints what is wrong with the bank and its bundle, or `✓ check passed`. A caller that has just compiled saves it the work. */
export async function checkProject(
  root: string,
  { strict = false }: CheckFlags = {},
  compilation?: ProjectCompilation,
): Promise<Exit> {
  const { diagnostics, found } = compilation ?? (await checkBundle(root));
  tellDiagnostics(diagnostics);
  let problems = diagnostics.filter((diagnostic) => fails(diagnostic, strict)).length;
  if ((found === 'missing' || found === 'different') && !(await isBuiltOnDemand(root))) {
    const state = found === 'missing' ? found : 'stale or altered';
    tell(`${paintFor('stderr')('error', 'error')}: ${BUNDLE_PATH} is ${state}; run \`reqbank compile\``);
    problems++;
  }
  const paint = paintFor('stdout');
  say(
    problems > 0 ? paint('error', `✗ check failed: ${counted(problems, 'problem')}`) : paint('allow', '✓ check passed'),
  );
  return problems > 0 ? Exit.Failed : Exit.Passed;
}

/** An unknown heading never failed a 0.x bank's strict check. */
function fails({ severity, code }: Diagnostic, strict: boolean): boolean {
  return severity === 'error' || (strict && code !== 'unknown-section');
}

async function isBuiltOnDemand(root: string): Promise<boolean> {
  return (await tryGit({ folder: root, env: process.env }, ['check-ignore', '--quiet', BUNDLE_PATH])).status === 0;
}
