// A changed file as the kernel holds it: its two sides, their lines, and the host's facts about their syntax.
// Nothing here knows a rule.

import { compareSlices, Slice } from '../bytes/slice';
import { Alignment } from './alignment';
import { Side } from './side';

export class ChangedFile {
  /** Where its imports lead, a line for each. Null where the change leaves its imports alone. */
  importTargets: Slice | null = null;
  /** The host can follow re-exports, and has not yet been asked about all the names that the file calls. */
  hasUnfollowedCalls: bool = false;
  /** The change leaves it alone. It is judged for what its imports now stand for. */
  isUntouched: bool = false;
  private alignedLines: Alignment | null = null;

  constructor(
    readonly before: Side,
    readonly after: Side,
  ) {}

  /** The path by which the result of the change knows it. */
  get path(): Slice {
    return this.after.exists ? this.after.path : this.before.path;
  }

  get isRenamed(): bool {
    return this.before.exists && this.after.exists && compareSlices(this.before.path, this.after.path) !== 0;
  }

  get alignment(): Alignment {
    if (this.alignedLines === null) this.alignedLines = new Alignment(this.before, this.after);
    return this.alignedLines as Alignment;
  }
}
