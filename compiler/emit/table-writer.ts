/** Lays out the records, lists and strings of `rules-stdlib/layout.ts`. Each method gives the reference. */
export class TableWriter {
  private buffer = Buffer.alloc(1 << 16);
  private length = 0;
  private readonly strings = new Map<string, number>();

  record(words: ArrayLike<number>): number {
    const reference = this.claim(words.length * 4);
    this.overwrite(reference, words);
    return reference;
  }

  overwrite(reference: number, words: ArrayLike<number>): void {
    for (let index = 0; index < words.length; index++) {
      this.buffer.writeInt32LE((words[index] ?? 0) | 0, reference + index * 4);
    }
  }

  list(words: readonly number[]): number {
    if (words.length === 0) return 0;
    const reference = this.record([words.length]);
    this.record(words);
    return reference;
  }

  string(text: string): number {
    let reference = this.strings.get(text);
    if (reference === undefined) {
      const length = Buffer.byteLength(text);
      reference = this.record([length]);
      const start = this.claim(length);
      this.buffer.write(text, start);
      this.strings.set(text, reference);
    }
    return reference;
  }

  bytes(bytes: ArrayLike<number>): number {
    const reference = this.claim(bytes.length);
    this.buffer.set(bytes, reference);
    return reference;
  }

  finish(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  private claim(length: number): number {
    const reference = this.length;
    this.length += (length + 3) & ~3;
    if (this.length > this.buffer.length) this.buffer = Buffer.concat([this.buffer], this.length * 2);
    return reference;
  }
}
