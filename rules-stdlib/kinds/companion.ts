// What `require-change` and `require-pass` share: both are set off by any path under `when`.

import { compareSlices } from '../bytes/slice';
import { Side } from '../change/side';
import { CompanionRow } from '../layout';
import { Finding } from '../match/finding';
import { FileMatches } from '../match/index';
import { Rule } from '../match/rule';
import { CauseCode } from '../message-layout';
import { matchesWhole } from '../search/program';
import { field } from '../tables';

export function isUnderWhen(rule: Rule, side: Side): bool {
  return rule.picksPath(side, field(rule.pattern, CompanionRow.When));
}

export function touchesWhen(matches: FileMatches): bool {
  return isUnderWhen(matches.rule, matches.file.after) || isUnderWhen(matches.rule, matches.file.before);
}

/** `in` and `except` narrow what asks for a companion, and not what is one. */
export function isCompanion(matches: FileMatches): bool {
  const program = field(matches.rule.pattern, CompanionRow.Companion);
  const file = matches.file;
  return (file.before.exists && matchesWhole(program, file.before.path)) || matchesWhole(program, file.path);
}

/** Each file must touch `when`. Where one leaves a path and another takes it, the one that is there now. */
export function findingOnFirstPath(perFile: FileMatches[], cause: CauseCode): Finding {
  let first = findingOn(perFile[0], cause);
  for (let index = 1; index < perFile.length; index++) {
    const other = findingOn(perFile[index], cause);
    const order = compareSlices(other.side.path, first.side.path);
    if (order < 0 || (order === 0 && other.side.isAfter)) first = other;
  }
  return first;
}

function findingOn(matches: FileMatches, cause: CauseCode): Finding {
  const file = matches.file;
  return new Finding(matches.rule, file, isUnderWhen(matches.rule, file.after) ? file.after : file.before, cause);
}
