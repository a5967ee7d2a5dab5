import { Buffer } from 'node:buffer';
import { Reporter, type Span } from '../diagnostics/reporter.js';
import { forEachBlock } from '../syntax/blocks.js';
import { type DecodedFile, decodeBankFile } from '../syntax/decode.js';
import type { Line } from '../syntax/lines.js';
import { parseBankFile } from '../syntax/parse.js';
import type { FileRole, SyntaxTree } from '../syntax/tree.js';

/** One file of a bank, open for editing. Whatever an edit does not name is saved as the same bytes. */
export class BankFile {
  readonly lines: string[];
  private readonly decoded: DecodedFile;

  constructor(
    saved: Uint8Array | string,
    readonly role: FileRole,
  ) {
    this.decoded = decodeBankFile(saved);
    this.lines = this.decoded.text.split('\n');
  }

  /** Of the text as it now stands. */
  parse(): SyntaxTree {
    return parseBankFile(this.lines, this.role, this.unheardReporter());
  }

  /** Lines count from 1. */
  text(line: number): string {
    return this.lines[line - 1] ?? '';
  }

  isBlank(line: number): boolean {
    return this.text(line).trim() === '';
  }

  /** How the parser saw a line. Nothing, in a comment, a fence or a heading. */
  lineAt(number: number): Line | undefined {
    let found: Line | undefined;
    forEachBlock(this.lines, this.unheardReporter(), (block) => {
      if (block.type === 'line' && block.line === number) found = block;
    });
    return found;
  }

  /** The new lines end as their neighbour does, and a file that has no last line end still has none. */
  insertAfter(line: number, added: readonly string[]): void {
    const { lineEnds } = this.decoded;
    const end = lineEnds[line - 1] ?? lineEnds.at(-1) ?? '\n';
    lineEnds.splice(line, 0, ...added.map(() => end));
    this.lines.splice(line, 0, ...added);
  }

  replace({ line, start, end }: Span, text: string): void {
    this.lines[line - 1] = this.text(line).slice(0, start) + text + this.text(line).slice(end);
  }

  save(): Uint8Array {
    const { encoding, hasBom, lineEnds } = this.decoded;
    const text = (hasBom ? '\ufeff' : '') + this.lines.map((line, at) => line + (lineEnds[at] ?? '')).join('');
    if (encoding === 'utf-8') return Buffer.from(text);
    const units = Buffer.from(text, 'utf16le');
    return encoding === 'utf-16be' ? units.swap16() : units;
  }

  /** The file's mistakes are the compiler's to report. */
  unheardReporter(): Reporter {
    return new Reporter('', this.lines, []);
  }
}
