import { Slice } from '../bytes/slice';
import { Alignment } from './alignment';
import { Side } from './side';

export class ChangedFile {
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
    const before = this.before.path;
    const after = this.after.path;
    return this.before.exists && this.after.exists && !(before.length === after.length && before.holdsAt(0, after));
  }

  get alignment(): Alignment {
    if (this.alignedLines === null) this.alignedLines = new Alignment(this.before, this.after);
    return this.alignedLines as Alignment;
  }
}
