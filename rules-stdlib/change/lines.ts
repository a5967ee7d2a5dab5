import { CARRIAGE_RETURN, characterLength, LINE_FEED, SPACE } from '../bytes/characters';
import { hashRange } from '../bytes/hash';
import { Slice, Span } from '../bytes/slice';

/** Lines and columns of a text, counted from 0. */
export class Lines {
  private readonly starts: i32[] = [0];
  private countedTo: i32 = 0;
  private counted: i32 = 0;

  constructor(private readonly text: Slice) {
    for (let end = text.find(LINE_FEED, 0, text.length); end < text.length; ) {
      this.starts.push(end + 1);
      end = text.find(LINE_FEED, end + 1, text.length);
    }
  }

  get count(): i32 {
    return this.starts.length;
  }

  lineAt(offset: i32): i32 {
    return lastAtMost(this.starts, offset);
  }

  /** In code points. It counts on from the offset last asked about, so that one very long line costs no more. */
  columnAt(offset: i32): i32 {
    const lineStart = this.starts[this.lineAt(offset)];
    if (this.countedTo < lineStart || this.countedTo > offset) {
      this.countedTo = lineStart;
      this.counted = 0;
    }
    this.counted += countCharacters(this.text, this.countedTo, offset);
    this.countedTo = offset;
    return this.counted;
  }

  /** Without its line end. */
  span(line: i32): Span {
    const start = this.starts[line];
    const end = line + 1 < this.starts.length ? this.starts[line + 1] - 1 : this.text.length;
    return new Span(start, end > start && this.text.at(end - 1) === CARRIAGE_RETURN ? end - 1 : end);
  }

  /** Where the line starts, after its indentation. */
  trimmedStart(line: i32): i32 {
    const end = this.trimmedEnd(line);
    let start = this.starts[line];
    while (start < end && this.text.at(start) <= SPACE) start++;
    return start;
  }

  trimmedEnd(line: i32): i32 {
    let end = line + 1 < this.starts.length ? this.starts[line + 1] : this.text.length;
    while (end > this.starts[line] && this.text.at(end - 1) <= SPACE) end--;
    return end;
  }

  /** Of each line, whatever its indentation and line end. */
  hashes(): StaticArray<u64> {
    const hashes = new StaticArray<u64>(this.count);
    for (let line = 0; line < this.count; line++) {
      hashes[line] = hashRange(this.text, this.trimmedStart(line), this.trimmedEnd(line));
    }
    return hashes;
  }
}

export function countCharacters(text: Slice, start: i32, end: i32): i32 {
  let characters = 0;
  for (let offset = start; offset < end; offset += characterLength(text, offset)) characters++;
  return characters;
}

/** The index of the last of the sorted values that does not exceed the limit, or -1. */
export function lastAtMost(values: i32[], limit: i32): i32 {
  let low = -1;
  let high = values.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (values[middle] <= limit) low = middle;
    else high = middle;
  }
  return low;
}
