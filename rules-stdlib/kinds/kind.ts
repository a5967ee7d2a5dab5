import { Query } from '../change/facts';
import { Side } from '../change/side';
import { Finding } from '../judge/finding';
import { Occurrence, Tally } from '../judge/occurrence';
import { pairEqualStatements } from '../judge/pairing';
import { CauseCode } from '../layout';
import { Rule } from '../rule';

/**
 * An assertion kind: the steps in which kinds differ. The defaults are those of a kind that forbids some text.
 *
 * It is a record of functions, where a class with overrides would be usual, because a function that is called
 * through a table is never inlined. So the linker can find a kind's code by its file and drop it, and for the same
 * reason no kind may import from another.
 */
export class Kind {
  /** Whether the rule looks at this side of a file. */
  covers: (rule: Rule, side: Side) => bool = coversContent;
  /** What to ask the host about a side that it covers, once the file has woken the rule. */
  ask: (tally: Tally, side: Side) => Query[] = askNothing;
  /** Which of the sites in the answers are occurrences. */
  collect: (tally: Tally, side: Side, answered: Query[]) => Occurrence[] = collectAll;
  /** Whether a file can still matter, once its occurrences have paired within their owners. */
  isOpen: (tally: Tally) => bool = hasUnpaired;
  /** Pairs the occurrences of owners that are gone with those of owners that are new. */
  pairMoved: (gone: Occurrence[], fresh: Occurrence[]) => void = pairEqualStatements;
  /** Reports on one open file. */
  report: (tally: Tally, findings: Finding[]) => void = reportIntroduced;
  /** Reports on all the open files together, which come sorted by path. */
  reportChange: (tallies: Tally[], findings: Finding[]) => void = reportNothing;

  conclude(tallies: Tally[], findings: Finding[]): void {
    for (let index = 0; index < tallies.length; index++) this.report(tallies[index], findings);
    this.reportChange(tallies, findings);
  }
}

function hasUnpaired(tally: Tally): bool {
  return tally.before.some((old) => !old.isPaired) || tally.after.some((fresh) => !fresh.isPaired);
}

export function hasUnpairedOrAltered(tally: Tally): bool {
  return hasUnpaired(tally) || tally.after.some((occurrence) => occurrence.hasOtherSense);
}

/** A finding for each of the occurrences that has no partner. */
export function reportUnpaired(tally: Tally, occurrences: Occurrence[], cause: CauseCode, findings: Finding[]): void {
  for (let index = 0; index < occurrences.length; index++) {
    if (!occurrences[index].isPaired) findings.push(Finding.at(tally, occurrences[index], cause));
  }
}

function coversContent(rule: Rule, side: Side): bool {
  return rule.coversContent(side);
}

function askNothing(_tally: Tally, _side: Side): Query[] {
  return [];
}

export function collectAll(tally: Tally, side: Side, answered: Query[]): Occurrence[] {
  const sites = answered[0].sites;
  const occurrences: Occurrence[] = [];
  for (let index = 0; index < sites.length; index++) {
    const occurrence = new Occurrence(tally.file, side, sites[index]);
    occurrence.isReplaceable = true;
    occurrences.push(occurrence);
  }
  return occurrences;
}

function reportIntroduced(tally: Tally, findings: Finding[]): void {
  reportUnpaired(tally, tally.after, CauseCode.Introduced, findings);
}

export function leaveUnreported(_tally: Tally, _findings: Finding[]): void {}

function reportNothing(_tallies: Tally[], _findings: Finding[]): void {}
