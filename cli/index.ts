// The command line: flags in, text out. `commands/` has a file for each command, `report/` the formats of a verdict,
// `terminal/` the output, and `mcp/` and `lsp/` the servers. It holds no logic that a second caller needs.

import { findProjectRoot } from '../project/rules/bank.js';
import { chosenLanguage, useLanguageOf } from '../project/rules/language.js';
import { attempt } from '../project/system/attempt.js';
import { COMMANDS } from './commands/index.js';
import { runProgram } from './program.js';
import { Exit, tellNotes } from './terminal/index.js';

const args = process.argv.slice(2);
let hasEnded = false;

function end(code: Exit): void {
  hasEnded = true;
  // Never `process.exit`, which drops what a slow pipe has not taken yet.
  process.exitCode = Math.max(code, Number(process.exitCode ?? 0));
}

async function fail(error: unknown): Promise<void> {
  end(Exit.Fault);
  const { reportFailure } = await import('./report/failure.js');
  const { printerFor, formatAskedFor } = await import('./report/formats.js');
  const failure = reportFailure(error);
  // In a damaged installation, the format's own part may be what is missing.
  (await printerFor(formatAskedFor(args)).catch(() => undefined))?.failure?.(failure);
}

process.once('uncaughtException', fail);
// Node exits with 0 when all that is left is a promise that nothing will settle, and that would read as a pass.
process.once('beforeExit', () => hasEnded || fail(new Error('the command stopped before it had an answer')));
useLanguageOf(findProjectRoot);
const { problem } = chosenLanguage(attempt(findProjectRoot));
if (problem) tellNotes([problem()]);
runProgram(COMMANDS, args).then(end, fail);
