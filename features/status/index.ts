// What the log says of the bank: the state of each clause (`status`), and how rules have fared (`report`), also as a
// web page. It only reads the log, and never runs a test or judges a change.

import { suggestName } from '../../compiler/diagnostics/closest.js';
import { readLog } from '../../project/log/reader.js';
import { readPolicy } from '../../project/rules/policy.js';
import { t } from '../../rules-stdlib/locale/index.js';
import { Fault } from '../../runtime/fault.js';
import { type Status, type StatusOptions, statusOf } from './status.js';

export { MARKS } from './activity.js';
export { reportPage } from './page.js';
export {
  type BankReport,
  clausesNamed,
  firings,
  ignorings,
  percent,
  reportOf,
  skippedNote,
  verdictTotals,
  whatIsLogged,
  windowOf,
} from './report.js';
export { checkSnapshot, SNAPSHOT_FILE, type SnapshotResult, writeSnapshot } from './snapshot.js';
export type { State, Status, StatusRow } from './status.js';
export { STATES, statusOf } from './status.js';

/** The state of each clause, as `status --json` prints it. It writes nothing. */
export async function projectStatus(root: string, options: StatusOptions = {}): Promise<Status> {
  const { policy } = await readPolicy(root);
  const names = policy.scopes.map(({ name }) => name);
  if (options.scope !== undefined && !names.includes(options.scope)) {
    throw new Fault(
      'usage',
      t('the bank has no scope "{name}"', { name: options.scope }),
      suggestName(options.scope, names),
    );
  }
  return statusOf(policy, readLog(root), options);
}
