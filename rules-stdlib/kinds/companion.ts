// What `require-change` and `require-pass` share: both are set off by any path under `when`.

import { compareSlices } from '../bytes/slice';
import { Side } from '../change/side';
import { Finding } from '../judge/finding';
import { Tally } from '../judge/occurrence';
import { CauseCode, CompanionRow } from '../layout';
import { Rule } from '../rule';
import { matchesWhole } from '../search/program';
import { field } from '../tables';

export function isUnderWhen(rule: Rule, side: Side): bool {
  return rule.picksPath(side, field(rule.pattern, CompanionRow.When));
}

export function touchesWhen(tally: Tally): bool {
  return isUnderWhen(tally.rule, tally.file.after) || isUnderWhen(tally.rule, tally.file.before);
}

/** `in` and `except` narrow what asks for a companion, and not what is one. */
export function isCompanion(tally: Tally): bool {
  const program = field(tally.rule.pattern, CompanionRow.Companion);
  const file = tally.file;
  return (file.before.exists && matchesWhole(program, file.before.path)) || matchesWhole(program, file.path);
}

/** Each of the tallies must touch `when`. */
export function findingOnFirstPath(tallies: Tally[], cause: CauseCode): Finding {
  let first = findingOn(tallies[0], cause);
  for (let index = 1; index < tallies.length; index++) {
    const other = findingOn(tallies[index], cause);
    if (compareSlices(other.side.path, first.side.path) < 0) first = other;
  }
  return first;
}

function findingOn(tally: Tally, cause: CauseCode): Finding {
  const file = tally.file;
  return new Finding(tally.rule, file, isUnderWhen(tally.rule, file.after) ? file.after : file.before, cause);
}
