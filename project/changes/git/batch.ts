const BYTES_IN_BATCH = 128 * 1024;

/** Files that are handed on together. A step of an async generator costs about as much as reading a small one does. */
export class Batch<Item> {
  private items: Item[] = [];
  private bytes = 0;

  get isFull(): boolean {
    return this.bytes > BYTES_IN_BATCH;
  }

  add(item: Item, bytes: number): void {
    this.items.push(item);
    this.bytes += bytes;
  }

  take(): Item[] {
    const { items } = this;
    this.items = [];
    this.bytes = 0;
    return items;
  }
}
