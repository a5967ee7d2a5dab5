import { Exit } from '../exit.js';
import { say } from '../terminal/output.js';

export function run(): Exit {
  say(REQBANK_VERSION);
  return Exit.Passed;
}
