import { join } from '../bytes/hash';
import { compareSlices } from '../bytes/slice';
import { kindOf } from '../kinds/catalogue';
import { RuleKind } from '../layout';
import { Finding } from './finding';
import { Occurrence, Tally } from './occurrence';
import { pairWithinOwners } from './pairing';

/** A set of changed files, compared with one earlier state. */
export class Comparison {
  /** Occurrences on the before side to leave out, by rule and offset. */
  readonly excluded: Set<u64> = new Set<u64>();
  private readonly talliesByRule: Map<i32, Tally[]> = new Map<i32, Tally[]>();

  /** Pairs what one file alone can pair. Most files leave nothing over, and are forgotten here. */
  add(tallies: Tally[]): void {
    for (let index = 0; index < tallies.length; index++) {
      const tally = tallies[index];
      if (this.excluded.size > 0) tally.before = this.withoutExcluded(tally);
      pairWithinOwners(tally);
      if (!kindOf(tally.rule).isOpen(tally)) continue;
      if (!this.talliesByRule.has(tally.rule.index)) this.talliesByRule.set(tally.rule.index, []);
      this.talliesByRule.get(tally.rule.index).push(tally);
    }
  }

  /** Pairs what moved between owners, and reports what is left. */
  conclude(): Finding[] {
    const findings: Finding[] = [];
    const byRule = this.talliesByRule.values();
    for (let index = 0; index < byRule.length; index++) {
      const tallies = byRule[index].sort((left, right) => compareSlices(left.file.path, right.file.path));
      const kind = kindOf(tallies[0].rule);
      kind.pairMoved(adrift(tallies, false), adrift(tallies, true));
      kind.conclude(tallies, findings);
    }
    return findings;
  }

  get ignores(): Tally[] {
    const byRule = this.talliesByRule.values().filter((tallies) => tallies[0].rule.kind === RuleKind.Ignore);
    return byRule.length > 0 ? byRule[0] : [];
  }

  private withoutExcluded(tally: Tally): Occurrence[] {
    const kept: Occurrence[] = [];
    for (let index = 0; index < tally.before.length; index++) {
      const occurrence = tally.before[index];
      if (!this.excluded.has(join(tally.rule.index, occurrence.site.span.start))) kept.push(occurrence);
    }
    return kept;
  }
}

function adrift(tallies: Tally[], isAfter: bool): Occurrence[] {
  const found: Occurrence[] = [];
  for (let index = 0; index < tallies.length; index++) {
    const occurrences = isAfter ? tallies[index].after : tallies[index].before;
    for (let at = 0; at < occurrences.length; at++) {
      if (occurrences[at].isAdrift && !occurrences[at].isPaired) found.push(occurrences[at]);
    }
  }
  return found;
}
