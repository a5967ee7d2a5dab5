import { Finding } from '../judge/finding';
import { Tally } from '../judge/occurrence';
import { CauseCode } from '../layout';
import { findingOnFirstPath, isUnderWhen, touchesWhen } from './companion';
import { Kind, leaveUnreported } from './kind';

export const REQUIRE_PASS: Kind = { covers: isUnderWhen, isOpen: touchesWhen, report: leaveUnreported, reportChange };

function reportChange(tallies: Tally[], findings: Finding[]): void {
  const finding = findingOnFirstPath(tallies, CauseCode.TestFailed);
  finding.awaitsHost = true;
  findings.push(finding);
}
