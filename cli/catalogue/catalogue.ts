// Every start reads this folder, so it imports nothing but rows. A new command is a row here and a file in `commands/`.

import type { CommandRow } from '../program.js';
import { ASKING } from './asking.js';
import { EVERYDAY } from './everyday.js';
import { HOOKS } from './hooks.js';
import { SERVING } from './serving.js';
import { UPKEEP } from './upkeep.js';
import { WRITING } from './writing.js';

export const COMMANDS: CommandRow[] = [
  ...under('Every day:', EVERYDAY),
  ...under('Writing rules:', WRITING),
  ...under('Asking the bank:', ASKING),
  ...under('MCP and API evidence:', SERVING),
  ...under('The installation:', UPKEEP),
  ...HOOKS,
];

function under(heading: string, rows: CommandRow[]): CommandRow[] {
  return rows.map((row) => ({ ...row, heading }));
}
