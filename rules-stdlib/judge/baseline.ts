import { hashIgnoringCase, hashOf, mix } from '../bytes/hash';
import { MessageReader } from '../bytes/message';
import { EMPTY, Slice } from '../bytes/slice';
import { CauseCode, RuleRow, Suppression } from '../layout';
import { Finding } from './finding';
import { increment, spend } from './occurrence';

/** One entry of the baseline. */
class Pardon {
  readonly statements: Map<u64, i32> = new Map<u64, i32>();
  private granted: i32 = 0;

  constructor(
    private readonly count: i32,
    private readonly standing: i32,
  ) {}

  /** A frozen finding that has since been committed is part of what stands, and has used its pardon up. */
  grant(finding: Finding): void {
    const drift = isOneOff(finding) ? 0 : finding.standing - this.standing;
    const committed = max(0, finding.cause === CauseCode.Removed ? -drift : drift);
    if (this.granted + committed >= this.count) return;
    this.granted++;
    finding.suppression = Suppression.Baseline;
  }
}

const NO_PARDONS: Pardon[] = [];

export class Baseline {
  private readonly clauses: Set<u64> = new Set<u64>();
  private readonly pardons: Map<u64, Pardon[]> = new Map<u64, Pardon[]>();

  constructor(message: MessageReader) {
    for (let left = message.word(); left > 0; left--) this.clauses.add(hashIgnoringCase(message.string()));
    for (let left = message.word(); left > 0; left--) this.readPardon(message);
  }

  apply(findings: Finding[]): void {
    if (this.clauses.size + this.pardons.size === 0) return;
    for (let index = 0; index < findings.length; index++) {
      const finding = findings[index];
      if (finding.counts && this.clauses.has(finding.clause)) finding.suppression = Suppression.Baseline;
      const pardons = this.pardonsFor(finding);
      for (let at = 0; finding.counts && at < pardons.length; at++) {
        if (spend(pardons[at].statements, lowHalf(finding.statement))) pardons[at].grant(finding);
      }
    }
    // A frozen statement may be edited and stay frozen. But to change a guard or a condition again is a new finding.
    for (let index = 0; index < findings.length; index++) {
      const finding = findings[index];
      const pardons = isOneOff(finding) ? NO_PARDONS : this.pardonsFor(finding);
      for (let at = 0; finding.counts && at < pardons.length; at++) pardons[at].grant(finding);
    }
  }

  private pardonsFor(finding: Finding): Pardon[] {
    const rule = finding.rule;
    const key = keyOf(finding.clause, rule.text(RuleRow.Identity), finding.side.path, finding.owner, finding.cause);
    return this.pardons.has(key) ? this.pardons.get(key) : NO_PARDONS;
  }

  private readPardon(message: MessageReader): void {
    const clause = hashIgnoringCase(message.string());
    const written = message.string();
    // The built-in flip has no pattern. Its findings show their condition in that place.
    const identity = written.spellsAt(0, 'boolean-flip ') ? EMPTY : written;
    const path = message.string();
    const owner = message.string();
    const key = keyOf(clause, identity, path, owner, message.word());
    const count = message.word();
    const pardon = new Pardon(count, message.word());
    for (let left = message.word(); left > 0; left--) increment(pardon.statements, lowHalf(message.word()));
    if (!this.pardons.has(key)) this.pardons.set(key, []);
    this.pardons.get(key).push(pardon);
  }
}

/** It is about an occurrence that has a partner, so committing it changes no count. */
function isOneOff(finding: Finding): bool {
  return finding.cause === CauseCode.ArgumentsChanged || finding.cause === CauseCode.Flipped;
}

function keyOf(clause: u64, identity: Slice, path: Slice, owner: Slice, cause: CauseCode): u64 {
  return mix(mix(mix(mix(clause, hashOf(identity)), hashOf(path)), hashOf(owner)), cause);
}

/** What a baseline stores of a hash. `as u32` would not do: widened again, a word keeps its sign. */
function lowHalf(hash: u64): u64 {
  return (hash << 32) >>> 32;
}
