import { Side } from '../change/side';
import { Finding } from '../judge/finding';
import { Tally } from '../judge/occurrence';
import { CauseCode, RuleRow } from '../layout';
import { Rule } from '../rule';
import { matchesWhole } from '../search/program';
import { Kind } from './kind';

export const FORBID_PATH: Kind = { isOpen, report };

function isOpen(tally: Tally): bool {
  return isForbidden(tally.rule, tally.file.before) || isForbidden(tally.rule, tally.file.after);
}

function report(tally: Tally, findings: Finding[]): void {
  const file = tally.file;
  const side = isForbidden(tally.rule, file.after) ? file.after : file.before;
  let cause = file.isRenamed ? CauseCode.PathRenamed : CauseCode.PathModified;
  if (!file.before.exists) cause = CauseCode.PathAdded;
  if (!file.after.exists) cause = CauseCode.PathDeleted;
  findings.push(new Finding(tally.rule, file, side, cause));
}

function isForbidden(rule: Rule, side: Side): bool {
  return side.exists && matchesWhole(rule.field(RuleRow.Pattern), side.path) && rule.coversPath(side.path);
}
