// Which lines of a file changed. Every file of a change comes through here, so most must leave after one comparison.

import { LINE_FEED } from '../bytes/characters';
import { commonHead, commonTail, Slice, Span } from '../bytes/slice';
import { ChangedFile } from '../change/index';
import { Side } from '../change/side';
import { findWord, lineStart } from './words';

/** A line with none of these, and no `as` or `import`, neither calls a name nor binds one. */
const MARKS = '(`@=\'",:*';

export class Edit {
  /** Whole lines, from the first that differs to the last. A renamed file differs throughout. */
  private readonly start: i32;
  private readonly tail: i32;
  private areLinesInPlace: i32 = -1;

  constructor(private readonly file: ChangedFile) {
    const before = file.before.text;
    const after = file.after.text;
    const start = file.isRenamed ? 0 : lineStart(after, commonHead(before, after));
    const tail = file.isRenamed ? 0 : commonTail(before, after, min(before.length, after.length) - start);
    const isAtLine = startsLine(before, before.length - tail) && startsLine(after, after.length - tail);
    this.start = start;
    this.tail = isAtLine ? tail : max(after.length - after.find(LINE_FEED, after.length - tail, after.length) - 1, 0);
  }

  get mayCallOrBind(): bool {
    return this.hasMarks(this.file.after) || this.hasMarks(this.file.before);
  }

  regionOf(side: Side): Span {
    return new Span(this.start, side.isSearched ? side.text.length - this.tail : this.start);
  }

  /** Whether a line at either end of the span, which reaches into the region, is changed. */
  touches(side: Side, span: Span): bool {
    if (!this.file.before.isSearched || !this.file.after.isSearched || this.file.isRenamed) return true;
    if (this.areLinesInPlace < 0) this.areLinesInPlace = i32(this.keepsLinesInPlace());
    const partners = side.isAfter ? this.file.alignment.beforeLines : this.file.alignment.afterLines;
    const lines = side.lines;
    return this.areLinesInPlace === 0 || partners[lines.lineAt(span.start)] < 0 || partners[lines.lineAt(span.end)] < 0;
  }

  /** A line that moves may be in another function, and one between two new delimiters in a comment. */
  private keepsLinesInPlace(): bool {
    const alignment = this.file.alignment;
    for (let line = 0, last = -1; line < alignment.afterLines.length; line++) {
      const partner = alignment.afterLines[line];
      if (partner < 0 ? hasLoneDelimiter(this.file.before, line) : partner < last) return false;
      last = max(last, partner);
    }
    for (let line = 0; line < alignment.beforeLines.length; line++) {
      if (alignment.beforeLines[line] < 0 && hasLoneDelimiter(this.file.after, line)) return false;
    }
    return true;
  }

  private hasMarks(side: Side): bool {
    const text = side.text;
    const end = this.regionOf(side).end;
    for (let index = 0; index < MARKS.length; index++) {
      if (text.find(MARKS.charCodeAt(index), this.start, end) < end) return true;
    }
    return findWord(text, 'as', this.start, end) < end || findWord(text, 'import', this.start, end) < end;
  }
}

function hasLoneDelimiter(side: Side, line: i32): bool {
  const text = side.text;
  const span = side.lines.span(line);
  let count = 0;
  for (let at = span.start; at < span.end; at++) {
    if (text.spellsAt(at, '/*') || text.spellsAt(at, '*/') || text.spellsAt(at, '`')) count++;
    else if (text.spellsAt(at, '"""') || text.spellsAt(at, "'''")) count++;
  }
  return (count & 1) !== 0;
}

function startsLine(text: Slice, offset: i32): bool {
  return offset === 0 || text.at(offset - 1) === LINE_FEED;
}
