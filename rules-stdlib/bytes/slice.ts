// Bytes, characters, hashes and messages. The kernel never decodes text to strings, and this folder knows no rule.

/** A view of some bytes. It keeps its buffer alive; the tables need no keeping. */
export class Slice {
  constructor(
    private readonly buffer: ArrayBuffer | null,
    readonly start: usize,
    readonly length: i32,
  ) {}

  /** The byte there, or 0 beyond either end. */
  at(offset: i32): i32 {
    return (offset as u32) < (this.length as u32) ? load<u8>(this.start + offset) : 0;
  }

  cut(start: i32, end: i32): Slice {
    return new Slice(this.buffer, this.start + start, end - start);
  }

  holdsAt(offset: i32, other: Slice, fold: bool = false): bool {
    if (offset < 0 || offset + other.length > this.length) return false;
    if (!fold) return memory.compare(this.start + offset, other.start, other.length) === 0;
    for (let index = 0; index < other.length; index++) {
      if (lowerCase(this.at(offset + index)) !== lowerCase(other.at(index))) return false;
    }
    return true;
  }

  /** Compares with an ASCII constant in lower case; `fold` accepts capitals too. */
  spellsAt(offset: i32, word: string, fold: bool = false): bool {
    for (let index = 0; index < word.length; index++) {
      const byte = this.at(offset + index);
      if ((fold ? lowerCase(byte) : byte) !== word.charCodeAt(index)) return false;
    }
    return true;
  }

  /** The first offset of `byte` from `from` up to `end`, or `end`. */
  find(byte: i32, from: i32, end: i32): i32 {
    const wanted = i8x16.splat(byte as i8);
    for (let offset = from; offset < end; offset += 16) {
      const found = i8x16.bitmask(i8x16.eq(v128.load(this.start + offset), wanted));
      if (found !== 0) return min(offset + ctz(found), end);
    }
    return end;
  }
}

export const EMPTY = new Slice(null, 0, 0);

export class Span {
  constructor(
    readonly start: i32,
    readonly end: i32,
  ) {}
}

/** Room for `length` bytes, not cleared, with slack so that vector loads may read past the end. */
export function allocate(length: i32): Slice {
  const buffer = changetype<ArrayBuffer>(__new(length + 32, idof<ArrayBuffer>()));
  return new Slice(buffer, changetype<usize>(buffer), length);
}

/** Byte order, which for UTF-8 is the order of code points. */
export function compareSlices(left: Slice, right: Slice): i32 {
  const order = memory.compare(left.start, right.start, min(left.length, right.length));
  return order !== 0 ? order : left.length - right.length;
}

export function commonHead(left: Slice, right: Slice): i32 {
  const limit = min(left.length, right.length);
  let length = 0;
  while (length + 16 <= limit && areEqual(left.start + length, right.start + length)) length += 16;
  while (length < limit && left.at(length) === right.at(length)) length++;
  return length;
}

export function commonTail(left: Slice, right: Slice, limit: i32): i32 {
  const leftEnd = left.start + left.length;
  const rightEnd = right.start + right.length;
  let length = 0;
  while (length + 16 <= limit && areEqual(leftEnd - length - 16, rightEnd - length - 16)) length += 16;
  while (length < limit && load<u8>(leftEnd - length - 1) === load<u8>(rightEnd - length - 1)) length++;
  return length;
}

/** Sixteen bytes. */
function areEqual(left: usize, right: usize): bool {
  return !v128.any_true(v128.xor(v128.load(left), v128.load(right)));
}

export function lowerCase(byte: i32): i32 {
  return ((byte - 0x41) as u32) < 26 ? byte | 0x20 : byte;
}

/** Anything but an ASCII letter stays as it is. */
export function otherCase(byte: i32): i32 {
  return (((byte | 0x20) - 0x61) as u32) < 26 ? byte ^ 0x20 : byte;
}
