import { Query, Site } from '../change/facts';
import { Side } from '../change/side';
import { Finding } from '../judge/finding';
import { Occurrence, Tally } from '../judge/occurrence';
import { pairEqualStatements } from '../judge/pairing';
import { CauseCode, RuleFlag, SiteFlag } from '../layout';
import { Rule } from '../rule';

/**
 * An assertion kind: the steps in which kinds differ. The defaults are those of a kind that forbids something.
 *
 * It is a record of functions, where a class with overrides would be usual, because a function that is called
 * through a table is never inlined. So the linker can find a kind's code by its file and drop it.
 */
export class Kind {
  /** What to ask the host about a side that holds the rule's atoms and is in its scope. */
  ask: (rule: Rule, side: Side) => Query | null = (_rule: Rule, _side: Side): Query | null => null;
  /** Which of the sites in the answer are occurrences. */
  collect: (tally: Tally, side: Side, sites: Site[]) => Occurrence[] = collectWantedSorts;
  /** Whether a file can still matter, once its occurrences have paired within their owners. */
  isOpen: (tally: Tally) => bool = hasUnpaired;
  /** Pairs the occurrences of owners that are gone with those of owners that are new. */
  pairMoved: (gone: Occurrence[], fresh: Occurrence[]) => void = pairEqualStatements;
  report: (tally: Tally, findings: Finding[]) => void = reportIntroduced;
}

export function hasUnpaired(tally: Tally): bool {
  return tally.before.some((old) => !old.isPaired) || tally.after.some((fresh) => !fresh.isPaired);
}

export function alwaysOpen(_tally: Tally): bool {
  return true;
}

function collectWantedSorts(tally: Tally, side: Side, sites: Site[]): Occurrence[] {
  const occurrences: Occurrence[] = [];
  for (let index = 0; index < sites.length; index++) {
    if (wantsSort(tally.rule, sites[index])) occurrences.push(new Occurrence(tally.file, side, sites[index], 0));
  }
  return occurrences;
}

export function wantsSort(rule: Rule, site: Site): bool {
  if (site.is(SiteFlag.InComment)) return !rule.has(RuleFlag.SkipsComments);
  return !rule.has(site.is(SiteFlag.InString) ? RuleFlag.SkipsStrings : RuleFlag.SkipsCode);
}

function reportIntroduced(tally: Tally, findings: Finding[]): void {
  for (let index = 0; index < tally.after.length; index++) {
    const occurrence = tally.after[index];
    if (occurrence.isPaired) continue;
    const finding = Finding.at(tally, occurrence, CauseCode.Introduced);
    // Matched text can always be replaced; a callee only where the grammar says so.
    finding.isReplaceable = !occurrence.site.is(SiteFlag.HasNames) || occurrence.site.is(SiteFlag.Replaceable);
    findings.push(finding);
  }
}
