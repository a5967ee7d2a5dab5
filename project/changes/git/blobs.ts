import { t } from '../../../rules-stdlib/locale/index.js';
import { Fault } from '../../../runtime/fault.js';
import { Batch } from './batch.js';
import { type Content, type Extent, HEAD_BYTES, wholeText } from './content.js';
import { type RawPath, readablePath } from './names.js';
import { type GitLocation, streamGit } from './run.js';

export interface BlobRequest {
  /** An object id, or any other one-line name that git has for a blob. */
  name: string;
  path: RawPath;
}

const HEADER = /^[0-9a-f]+ (\w+) (\d+)$/;
const NOTHING: Buffer = Buffer.alloc(0);

/** The requested blobs in order and in batches, from one git process; `undefined` for a name that is no blob. */
export async function* readBlobs(
  place: GitLocation,
  requests: BlobRequest[],
  extent: Extent = wholeText,
): AsyncGenerator<(Content | undefined)[], void> {
  if (requests.length === 0) return;
  const input = Buffer.from(requests.map(({ name }) => `${name}\n`).join(''), 'latin1');
  const chunks = streamGit(place, ['cat-file', '--batch', '--buffer'], input);
  const output = new ByteReader(chunks);
  const batch = new Batch<Content | undefined>();
  try {
    for (const { path } of requests) {
      const header = HEADER.exec(output.line() ?? (await output.nextLine()));
      if (!header) {
        batch.add(undefined, 0);
        continue;
      }
      const isBlob = header[1] === 'blob';
      const size = Number(header[2]);
      // Most blobs have come already, and to wait for what is there would cost more than all the rest.
      const headLength = Math.min(size, HEAD_BYTES);
      if (output.length < headLength) await output.fill(headLength);
      const head = output.peek(headLength);
      const length = isBlob ? extent(head, size, readablePath(path)) : 0;
      if (output.length < length) await output.fill(length);
      batch.add(isBlob ? { bytes: length === headLength ? head : output.peek(length), size } : undefined, length);
      for (let left = output.skip(size + 1); left > 0; left = output.skip(left)) await output.fill(1);
      if (batch.isFull) yield batch.take();
    }
    yield batch.take();
  } finally {
    await chunks.return();
  }
}

class ByteReader {
  private held = NOTHING;
  private offset = 0;

  constructor(private readonly chunks: AsyncIterator<Buffer, void>) {}

  /** How much has come and is not taken. */
  get length(): number {
    return this.held.length - this.offset;
  }

  /** Nothing if its end has not come. */
  line(): string | undefined {
    const end = this.held.indexOf(0x0a, this.offset);
    if (end < 0) return undefined;
    const line = this.held.toString('latin1', this.offset, end);
    this.offset = end + 1;
    return line;
  }

  async nextLine(): Promise<string> {
    await this.fill(this.length + 1);
    return this.line() ?? this.nextLine();
  }

  peek(length: number): Buffer {
    return this.held.subarray(this.offset, this.offset + length);
  }

  /** Gives how many of those bytes have yet to come. */
  skip(length: number): number {
    const skipped = Math.min(length, this.length);
    this.offset += skipped;
    return length - skipped;
  }

  async fill(length: number): Promise<void> {
    const parts = this.length > 0 ? [this.peek(this.length)] : [];
    for (let total = this.length; total < length; ) {
      const chunk = await this.next();
      parts.push(chunk);
      total += chunk.length;
    }
    this.held = parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts);
    this.offset = 0;
  }

  private async next(): Promise<Buffer> {
    const { value } = await this.chunks.next();
    if (value) return value;
    throw new Fault(
      'git-failed',
      t('git cat-file ended in the middle of a file'),
      t('Check the repository: `git fsck`.'),
    );
  }
}
