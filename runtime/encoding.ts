/** A file's text as the kernel reads it, and the way back to the bytes that it was saved in. */
export interface DecodedFile {
  /** UTF-8 without a BOM. Bytes that are not UTF-8 are left as they are. */
  text: Uint8Array;
  isUtf16: boolean;
  encode(text: Uint8Array): Uint8Array;
}

export function decodeFile(content: Uint8Array | string): DecodedFile {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  const isLittleEndian = bytes[0] === 0xff && bytes[1] === 0xfe;
  if (isLittleEndian || (bytes[0] === 0xfe && bytes[1] === 0xff)) {
    const inOrder = (units: Buffer): Buffer => (isLittleEndian ? units : units.swap16());
    const units = inOrder(Buffer.from(bytes.subarray(2, bytes.length & ~1)));
    return {
      text: Buffer.from(units.toString('utf16le')),
      isUtf16: true,
      encode: (text) => inOrder(Buffer.from(`\ufeff${Buffer.from(text).toString()}`, 'utf16le')),
    };
  }
  const markLength = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  return {
    text: markLength === 0 ? bytes : bytes.subarray(markLength),
    isUtf16: false,
    encode: (text) => Buffer.concat([bytes.subarray(0, markLength), text]),
  };
}
