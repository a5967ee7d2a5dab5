import { join } from '../bytes/hash';
import { compareSlices, Slice } from '../bytes/slice';
import { ChangedFile } from '../change/index';
import { kindOf } from '../kinds/index';
import { RuleFlag, RuleKind } from '../layout';
import { pairAcrossCallbacks } from '../match/callbacks';
import { Finding } from '../match/finding';
import { FileMatches, Occurrence } from '../match/index';
import { pairWithinOwners } from '../match/pairing';
import { CauseCode } from '../message-layout';

/** A set of changed files, compared with one earlier state. */
export class Comparison {
  /** Occurrences on the before side to leave out, by rule and offset. */
  readonly excluded: Set<u64> = new Set<u64>();
  /** For the flow rules, if there are any: every changed file that has content, and what they found. */
  readonly files: ChangedFile[] = [];
  flowFindings: Finding[] = [];
  /** The files whose imports may have changed, by the hash of their paths, and what following those found. */
  readonly importers: Map<u64, ChangedFile | null> = new Map<u64, ChangedFile | null>();
  importFindings: Finding[] = [];
  private readonly matchesByRule: Map<i32, FileMatches[]> = new Map<i32, FileMatches[]>();

  /** Pairs what one file alone can pair. Most files leave nothing over, and are forgotten here. */
  add(perFile: FileMatches[]): void {
    for (let index = 0; index < perFile.length; index++) {
      const matches = perFile[index];
      if (this.excluded.size > 0) matches.before = this.withoutExcluded(matches);
      pairWithinOwners(matches);
      pairAcrossCallbacks(matches, kindOf(matches.rule).pairMoved);
      if (!kindOf(matches.rule).isOpen(matches)) continue;
      if (!this.matchesByRule.has(matches.rule.index)) this.matchesByRule.set(matches.rule.index, []);
      this.matchesByRule.get(matches.rule.index).push(matches);
    }
  }

  /** For a file that is to be judged again. */
  forgetCalls(path: Slice): void {
    const byRule = this.matchesByRule.values();
    for (let index = 0; index < byRule.length; index++) {
      const perFile = byRule[index];
      const at = perFile[0].rule.followsReexports ? indexOfPath(perFile, path) : -1;
      if (at < 0) continue;
      if (perFile.length === 1) this.matchesByRule.delete(perFile[0].rule.index);
      else perFile.splice(at, 1);
    }
  }

  /** An ignore covers the findings on the very sides on which it was found. */
  fileWithIgnores(path: Slice): ChangedFile | null {
    const ignores = this.ignores;
    const at = indexOfPath(ignores, path);
    return at < 0 ? null : ignores[at].file;
  }

  /** Pairs what moved between owners, and reports what is left. */
  conclude(): Finding[] {
    const findings = this.flowFindings.concat(this.importFindings);
    const byRule = this.matchesByRule.values();
    for (let index = 0; index < byRule.length; index++) {
      const perFile = byRule[index].sort((left, right) => compareSlices(left.file.path, right.file.path));
      const kind = kindOf(perFile[0].rule);
      kind.pairMoved(orphans(perFile, false), orphans(perFile, true));
      kind.conclude(perFile, findings);
    }
    return withoutRepeatedFlips(findings);
  }

  get ignores(): FileMatches[] {
    const byRule = this.matchesByRule.values().filter((perFile) => perFile[0].rule.kind === RuleKind.Ignore);
    return byRule.length > 0 ? byRule[0] : [];
  }

  private withoutExcluded(matches: FileMatches): Occurrence[] {
    const kept: Occurrence[] = [];
    for (let index = 0; index < matches.before.length; index++) {
      const occurrence = matches.before[index];
      if (!this.excluded.has(join(matches.rule.index, occurrence.site.span.start))) kept.push(occurrence);
    }
    return kept;
  }
}

function indexOfPath(perFile: FileMatches[], path: Slice): i32 {
  let index = perFile.length - 1;
  while (index >= 0 && compareSlices(perFile[index].file.path, path) !== 0) index--;
  return index;
}

/** The built-in check says nothing of a flip that an assertion reports. */
function withoutRepeatedFlips(findings: Finding[]): Finding[] {
  const asserted = new Set<u64>();
  for (let index = 0; index < findings.length; index++) {
    const finding = findings[index];
    if (finding.cause === CauseCode.Flipped && !finding.rule.has(RuleFlag.OnStrongPaths))
      asserted.add(placeOf(finding));
  }
  if (asserted.size === 0) return findings;
  const kept: Finding[] = [];
  for (let index = 0; index < findings.length; index++) {
    const finding = findings[index];
    if (!finding.rule.has(RuleFlag.OnStrongPaths) || !asserted.has(placeOf(finding))) kept.push(finding);
  }
  return kept;
}

function placeOf(finding: Finding): u64 {
  return join(changetype<i32>(finding.side), finding.start);
}

function orphans(perFile: FileMatches[], isAfter: bool): Occurrence[] {
  const found: Occurrence[] = [];
  for (let index = 0; index < perFile.length; index++) {
    const occurrences = isAfter ? perFile[index].after : perFile[index].before;
    for (let at = 0; at < occurrences.length; at++) {
      if (occurrences[at].isOrphan && !occurrences[at].isPaired) found.push(occurrences[at]);
    }
  }
  return found;
}
