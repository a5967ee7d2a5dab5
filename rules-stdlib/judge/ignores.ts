import { mix } from '../bytes/hash';
import { lastAtMost } from '../change/lines';
import { Side } from '../change/side';
import { Finding } from './finding';
import { Occurrence, Tally } from './occurrence';

/** What the ignores of one clause reach on one side of a file. */
class Reach {
  isWholeFile: bool = false;
  private readonly starts: i32[] = [];
  /** The furthest end of any cover that starts no later than the one at that index. Covers may nest. */
  private readonly ends: i32[] = [];

  /** Call it in the order of the starts. */
  cover(start: i32, end: i32): void {
    this.ends.push(this.ends.length > 0 ? max(end, this.ends[this.ends.length - 1]) : end);
    this.starts.push(start);
  }

  holds(finding: Finding): bool {
    if (this.isWholeFile) return true;
    const index = finding.span === null ? -1 : lastAtMost(this.starts, finding.start);
    return index >= 0 && finding.start < this.ends[index];
  }
}

/** An ignore that the change adds silences its clause in that file; one that was there covers one statement. */
export function markIgnored(findings: Finding[], ignores: Tally[]): void {
  if (ignores.length === 0) return;
  const reaches = new Map<u64, Reach>();
  for (let index = 0; index < ignores.length; index++) {
    const occurrences = ignores[index].before.concat(ignores[index].after).sort(compareCovers);
    for (let at = 0; at < occurrences.length; at++) extend(reaches, occurrences[at]);
  }

  for (let index = 0; index < findings.length; index++) {
    const finding = findings[index];
    const key = keyOf(finding.side, finding.clause);
    if (reaches.has(key) && reaches.get(key).holds(finding)) finding.isIgnored = true;
  }
}

function extend(reaches: Map<u64, Reach>, ignore: Occurrence): void {
  reachOf(reaches, ignore.side, ignore.group).cover(ignore.site.cover.start, ignore.site.cover.end);
  if (!ignore.side.isAfter || ignore.isPaired) return;
  reachOf(reaches, ignore.file.before, ignore.group).isWholeFile = true;
  reachOf(reaches, ignore.file.after, ignore.group).isWholeFile = true;
}

function reachOf(reaches: Map<u64, Reach>, side: Side, clause: u64): Reach {
  const key = keyOf(side, clause);
  if (!reaches.has(key)) reaches.set(key, new Reach());
  return reaches.get(key);
}

function keyOf(side: Side, clause: u64): u64 {
  return mix(changetype<usize>(side), clause);
}

function compareCovers(left: Occurrence, right: Occurrence): i32 {
  return left.site.cover.start - right.site.cover.start;
}
