import { Finding } from '../judge/finding';
import { Tally } from '../judge/occurrence';
import { CauseCode } from '../layout';
import { findingOnFirstPath, isCompanion, isUnderWhen, touchesWhen } from './companion';
import { Kind, leaveUnreported } from './kind';

export const REQUIRE_CHANGE: Kind = { covers: isUnderWhen, isOpen, report: leaveUnreported, reportChange };

function isOpen(tally: Tally): bool {
  return touchesWhen(tally) || isCompanion(tally);
}

function reportChange(tallies: Tally[], findings: Finding[]): void {
  if (!tallies.some((tally) => isCompanion(tally))) findings.push(findingOnFirstPath(tallies, CauseCode.Missing));
}
