// The commands of a shell line that a rule is about.

import { SLASH } from '../bytes/characters';
import { EMPTY, Slice } from '../bytes/slice';
import { Query } from '../change/facts';
import { Side } from '../change/side';
import { CommandRow, CommandRuleRow } from '../layout';
import { SiteFlag, TopicCode } from '../message-layout';
import { matchesWhole } from '../search/program';
import { count, field, item } from '../tables';
import { FileMatches, Occurrence } from './index';

/** The same commands twice: as they are written, and with their words sorted. */
export function askCommands(_matches: FileMatches, side: Side): Query[] {
  return [new Query(TopicCode.Command, [side.whole]), new Query(TopicCode.Command, [side.whole], EMPTY, 1)];
}

/** `row` is a `CommandRuleRow`. */
export function commandsFitting(row: i32, matches: FileMatches, side: Side, answered: Query[]): Occurrence[] {
  const sites = answered[0].sites;
  const occurrences: Occurrence[] = [];
  for (let at = 0; at < sites.length; at++) {
    const mayBeOnBranch = isOnBranch(field(row, CommandRuleRow.Branch), side, sites[at].span.start);
    if (mayBeOnBranch && fitsAny(field(row, CommandRuleRow.Commands), answered, at))
      occurrences.push(new Occurrence(matches.file, side, sites[at]));
  }
  return occurrences;
}

/** A branch that is not known may be any. */
function isOnBranch(program: i32, side: Side, start: i32): bool {
  const branches = side.branches;
  if (program === 0 || branches === null || !branches.has(start)) return true;
  return indexOf(program, branches.get(start), 0) >= 0;
}

function fitsAny(rows: i32, answered: Query[], at: i32): bool {
  for (let index = 0; index < count(rows); index++) {
    const row = item(rows, index);
    if (fits(row, answered, at) && !fitsAny(field(row, CommandRow.Exemptions), answered, at)) return true;
  }
  return false;
}

function fits(row: i32, answered: Query[], at: i32): bool {
  const command = answered[field(row, CommandRow.IsNormalized)].sites[at];
  const words = command.names;
  if (words.length === 0 || !matchesWhole(field(row, CommandRow.Program), baseName(words[0]))) return false;
  let from = 1;
  const subcommands = field(row, CommandRow.Subcommands);
  for (let index = 0; index < count(subcommands); index++) {
    from = indexOf(item(subcommands, index), words, from) + 1;
    if (command.is(SiteFlag.Normalized) ? from !== index + 2 : from === 0) return false;
  }
  const inOrder = field(row, CommandRow.Arguments);
  for (let index = 0; index < count(inOrder); index++) {
    from = indexOf(item(inOrder, index), words, from) + 1;
    if (from === 0) return false;
  }
  const flags = field(row, CommandRow.Flags);
  for (let index = 0; index < count(flags); index++) {
    if (indexOf(item(flags, index), words, 1) < 0) return false;
  }
  const settings = field(row, CommandRow.Settings);
  for (let index = 0; index < count(settings); index++) {
    let last = words.length - 1;
    while (last > 0 && !matchesWhole(item(settings, index), words[last])) last--;
    if (!matchesWhole(item(flags, index), words[last])) return false;
  }
  const negations = field(row, CommandRow.Negations);
  for (let index = 0; index < count(negations); index++) {
    if (holdsRun(item(negations, index), answered[0].sites[at].names)) return false;
  }
  return true;
}

function holdsRun(programs: i32, words: Slice[]): bool {
  for (let start = 1; start + count(programs) <= words.length; start++) {
    let matched = 0;
    while (matched < count(programs) && matchesWhole(item(programs, matched), words[start + matched])) matched++;
    if (matched === count(programs)) return true;
  }
  return false;
}

function indexOf(program: i32, words: Slice[], from: i32): i32 {
  for (let index = from; index < words.length; index++) if (matchesWhole(program, words[index])) return index;
  return -1;
}

function baseName(path: Slice): Slice {
  let start = path.length;
  while (start > 0 && path.at(start - 1) !== SLASH) start--;
  return path.cut(start, path.length);
}
