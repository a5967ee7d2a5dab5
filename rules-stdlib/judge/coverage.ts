import { EMPTY, Slice } from '../bytes/slice';
import { ChangedFile } from '../change/index';
import { Side } from '../change/side';
import { kindOf } from '../kinds/index';
import { Header, RuleFlag } from '../layout';
import { assertionCount, Rule } from '../match/rule';
import { Flaw, ImportUse, Presence, ReadingCode } from '../message-layout';
import { count, header, item } from '../tables';

/** A file that some rule should have read, and could not read in full. */
export class SkippedFile {
  constructor(
    readonly path: Slice,
    readonly flaw: Flaw,
    /** The new side was read, and only the old one has the flaw. */
    readonly isOnlyBefore: bool = false,
  ) {}
}

/** The assertions that a change to a text file at this path could set off. */
export function rulesCovering(path: Slice): i32[] {
  const side = new Side(true, Presence.Text, path, EMPTY);
  const covering: i32[] = [];
  for (let index = 0; index < assertionCount(); index++) {
    const rule = new Rule(index);
    if (kindOf(rule).covers(rule, side)) covering.push(index);
  }
  return covering;
}

export function importUse(): ImportUse {
  return importUseOn(null);
}

/** Of the rules that look at this side, or of all. A chain of imports may run through any file. */
export function importUseOn(side: Side | null): ImportUse {
  const rules = header(Header.ImportRules);
  let use = ImportUse.None;
  for (let index = 0; index < count(rules); index++) {
    const rule = new Rule(item(rules, index));
    if (rule.has(RuleFlag.FollowsImports) && (side === null || side.isSearched)) return ImportUse.Followed;
    const own = rule.has(RuleFlag.NamesPaths) ? ImportUse.Resolved : ImportUse.Packages;
    if (own > use && (side === null || rule.coversContent(side))) use = own;
  }
  return use;
}

/** The first reason why the file was not judged in full. Rules with any of the `inactive` flags do not count. */
export function skippedFile(file: ChangedFile, inactive: RuleFlag): SkippedFile | null {
  const path = file.after.exists ? file.after.givenPath : file.before.givenPath;
  if (hindersRule(file.after, inactive)) return new SkippedFile(path, file.after.flaw);
  // No rule ever saw anything in a binary file, so nothing can be missed when it goes.
  if (file.before.flaw !== Flaw.Binary && hindersRule(file.before, inactive)) {
    return new SkippedFile(path, file.before.flaw, file.after.isSearched);
  }
  if (file.after.reading === ReadingCode.Partial) return new SkippedFile(path, Flaw.PartlyParsed);
  if (file.after.hidesShapes) return new SkippedFile(path, Flaw.SyntaxError);
  return file.before.lacksTree || file.after.lacksTree ? new SkippedFile(path, Flaw.TooLargeToParse) : null;
}

function hindersRule(side: Side, inactive: RuleFlag): bool {
  if (side.flaw === Flaw.None) return false;
  const asText = new Side(true, Presence.Text, side.path, EMPTY);
  const asPath = new Side(true, Presence.PathOnly, side.path, EMPTY);
  for (let index = 0; index < assertionCount(); index++) {
    const rule = new Rule(index);
    // ASCII is written alike in the encodings that are mistaken for UTF-8.
    if (rule.has(inactive) || (side.flaw === Flaw.NotUtf8 && !rule.has(RuleFlag.HasNonAscii))) continue;
    if (kindOf(rule).covers(rule, asText) && !kindOf(rule).covers(rule, asPath)) return true;
  }
  return false;
}
