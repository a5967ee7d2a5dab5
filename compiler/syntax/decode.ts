// The staleness digest loads this file on a hook's path, so it imports no library.
import { Buffer, isUtf8 } from 'node:buffer';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

export interface DecodedFile {
  /** Without a byte order mark, and with `\n` for every line end. */
  text: string;
  encoding: Encoding;
  hasBom: boolean;
  /** The end of each line as it was saved, since a file may mix them. The last line of `text` has none. */
  lineEnds: string[];
  /** The index in `text` of the first thing that is not text. Where it is present, `text` cannot be trusted. */
  invalidAt?: number;
}

const LINE_FEED = 0x0a;
const SPACE = 0x20;

export function decodeBankFile(saved: Uint8Array | string): DecodedFile {
  const { raw, encoding, isValid } =
    typeof saved === 'string' ? { raw: saved, encoding: 'utf-8' as const, isValid: true } : decodeBytes(saved);
  const hasBom = raw.startsWith('\ufeff');
  const text = raw.slice(hasBom ? 1 : 0).replace(/\r\n?/g, '\n');
  const file = { text, encoding, hasBom, lineEnds: raw.match(/\r\n?|\n/g) ?? [] };
  const invalidAt = text.search(isValid ? /[\0\p{Surrogate}]/u : /[\0\p{Surrogate}\ufffd]|$/u);
  return invalidAt < 0 ? file : { ...file, invalidAt };
}

function decodeBytes(saved: Uint8Array): { raw: string; encoding: Encoding; isValid: boolean } {
  const bytes = Buffer.from(saved.buffer, saved.byteOffset, saved.byteLength);
  const encoding = encodingOf(bytes);
  if (encoding === 'utf-8') return { raw: bytes.toString('utf8'), encoding, isValid: isUtf8(bytes) };
  const units = Buffer.from(bytes.subarray(0, bytes.length & ~1));
  if (encoding === 'utf-16be') units.swap16();
  // A UTF-8 row that a shell appended to a UTF-16 file would decode without complaint, as Chinese.
  const isValid = units.length === bytes.length && !bytes.includes(' | ');
  return { raw: units.toString('utf16le'), encoding, isValid };
}

function encodingOf(bytes: Buffer): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (!bytes.includes(0)) return 'utf-8';
  // Zero bytes alone say little about Chinese text, but Markdown in any language has spaces and line feeds.
  let [blanks, little, big] = [0, 0, 0];
  bytes.forEach((byte, index) => {
    if (byte !== SPACE && byte !== LINE_FEED) return;
    blanks++;
    if (bytes[index ^ 1] !== 0) return;
    if (index % 2 === 0) little++;
    else big++;
  });
  if (Math.max(little, big) * 2 <= blanks) return 'utf-8';
  return little > big ? 'utf-16le' : 'utf-16be';
}
