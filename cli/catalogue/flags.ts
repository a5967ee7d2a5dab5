// Flags that several commands take.

import type { FlagRow } from '../program.js';

export const JSON_FLAG: FlagRow = { syntax: '--json', help: 'print JSON' };
export const JSON_LINES: FlagRow = { syntax: '--json', help: 'print JSON Lines, as when the output is not a terminal' };

export const SELECTION: FlagRow[] = [
  { syntax: '--staged', help: "judge git's index" },
  { syntax: '--base <ref>', help: 'judge everything since the work left this branch or commit' },
  { syntax: '--all', help: 'judge every tracked file as new', conflicts: ['base'] },
];

export const PATCH: FlagRow = {
  syntax: '--diff <file>',
  help: 'judge a patch; - is standard input',
  conflicts: ['staged', 'base', 'all'],
};
export const FAIL_ON: FlagRow = {
  syntax: '--fail-on <verdict>',
  help: 'the mildest verdict that fails',
  choices: ['warn', 'review', 'block'],
};
export const HISTORY: FlagRow = {
  syntax: '--history <count>',
  help: 'replay this many commits, and show which would be stopped',
};

export const CHECKING: FlagRow[] = [
  { syntax: '--strict', help: 'fail also on gaps, contradictions, unlisted modules and clauses with no test' },
  { syntax: '--vendor', help: 'verify the checksums of .harness/ and of the grammars; doctor always does' },
  JSON_FLAG,
];
