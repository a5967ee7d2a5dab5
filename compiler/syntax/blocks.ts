// Cuts a file into headings, code fences and lines, and drops front matter and comments. A CommonMark parser will
// not do here: it joins rows into paragraphs, and takes an indented row for code and a row above `---` for a heading.
import type { Reporter } from '../diagnostics/reporter.js';
import { cellsOf } from './grammar.js';
import { withoutCode } from './inline.js';
import { inTable, isTableRule, type Line, lineOf, marginOf, unadorned } from './lines.js';
import { isRowLike, leadingId, PIPE, shapeOf } from './shapes.js';
import { type Cell, type LineRange, partOf } from './tree.js';

export interface Heading extends Cell {
  type: 'heading';
  level: number;
  underlined: boolean;
}

export interface Fence extends LineRange {
  type: 'fence';
  language: string;
  text: string;
}

/** A rule, or a row that is commented out. What follows it does not belong to the row before it. */
export interface Break {
  type: 'break';
}

export type Block = Heading | Fence | Line | Break;

const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})\s*(\S*)/;
const ATX = /^(#{1,6})(?:\s|$|(?=\p{Script=Han}))|^(#{2,6})(?=\p{L})/u;

export function blocksOf(lines: readonly string[], report: Reporter): Block[] {
  return new BlockScanner(lines, report).scan();
}

class BlockScanner {
  private readonly blocks: Block[] = [];
  /** Comments are blanked in this copy as they are met. */
  private readonly lines: string[];
  private afterBlank = true;
  private columns: readonly Cell[] | undefined;
  /** No comment that opens inside a line above this one is closed in its paragraph. */
  private unclosedUntil = 0;

  constructor(
    lines: readonly string[],
    private readonly report: Reporter,
  ) {
    this.lines = [...lines];
  }

  scan(): Block[] {
    for (let at = this.frontMatterLength(); at < this.lines.length; at++) {
      const wasBlank = this.textAt(at).trim() === '';
      const hidesRow = !FENCE.test(this.textAt(at).trimStart()) && this.blankComments(at);
      const line = lineOf(this.textAt(at), at + 1, this.afterBlank);
      const fence = FENCE.exec(line.text);
      if (fence) at = this.readFence(line, fence[1] ?? '', fence[2] ?? '');
      else if (line.text !== '') this.readLine(line);
      if (hidesRow) this.blocks.push({ type: 'break' });

      if (line.text !== '') this.afterBlank = fence !== null;
      else if (wasBlank || this.textAt(at).includes('>')) this.afterBlank = true;
      if (this.afterBlank) this.columns = undefined;
    }
    return this.blocks;
  }

  private textAt(at: number): string {
    return this.lines[at] ?? '';
  }

  private frontMatterLength(): number {
    const opener = this.textAt(0).trimEnd();
    if (opener !== '---' && opener !== '+++') return 0;
    for (let at = 1; at < this.lines.length; at++) {
      const text = this.textAt(at).trimEnd();
      if (text === opener || text === '...') return at + 1;
      // The file opened with a rule.
      if (text.startsWith('## ') || (PIPE.test(text) && holdsRow(text))) break;
    }
    return 0;
  }

  private readLine(line: Line): void {
    const source = this.textAt(line.line - 1).slice(line.indent);
    const previous = this.blocks.at(-1);
    const above = previous?.type === 'line' && previous.line === line.line - 1 ? previous : undefined;
    const atx = ATX.exec(line.text);
    if (/^<{7}(?: |$)/.test(source)) this.report.error(line, 'merge-conflict');
    else if (atx) this.readHeading(line, (atx[1] ?? atx[2] ?? '').length);
    else if (/^(?:=+|-+)\s*$/.test(source) && above && canBeUnderlined(above)) {
      this.blocks.splice(-1, 1, { ...above, type: 'heading', level: source[0] === '=' ? 1 : 2, underlined: true });
    } else if (/^(?:[-*_=]\s*){3,}$/.test(source)) this.blocks.push({ type: 'break' });
    else if (isTableRule(line.text)) this.openTable(above);
    else {
      const isTableRow = this.columns ? PIPE.test(line.text) : PIPE.test(line.text.charAt(0));
      this.blocks.push(unadorned(isTableRow ? inTable(line, this.columns ?? []) : line));
    }
  }

  private readHeading(line: Line, level: number): void {
    const title = partOf(line, level);
    const shape = shapeOf(title.text);
    this.columns = undefined;
    // Prettier turns a row above `---` into a heading.
    if (shape === 'assertion' || shape === 'index') this.blocks.push({ ...line, ...title });
    else this.blocks.push({ ...title, type: 'heading', level, underlined: false });
  }

  private openTable(header: Line | undefined): void {
    if (header && leadingId(header.text) === undefined) {
      this.blocks.pop();
      this.columns = cellsOf(header);
    } else this.columns ??= [];
  }

  /** Returns the index of the fence's last line. */
  private readFence(opener: Line, marks: string, language: string): number {
    const isQuoted = this.textAt(opener.line - 1).lastIndexOf('>', opener.start) >= 0;
    const margin = new RegExp(`^[\\s${isQuoted ? '>' : ''}]{0,${opener.start}}`);
    const closer = new RegExp(`^\\s{0,3}${marks.charAt(0)}{${marks.length},}\\s*$`);
    const body: string[] = [];
    let at = opener.line;
    for (; at < this.lines.length; at++) {
      const text = this.textAt(at).replace(margin, '');
      if (closer.test(text)) break;
      body.push(text);
    }
    if (at === this.lines.length) {
      this.report.add(body.some(holdsRow) ? 'error' : 'warning', opener, 'unclosed-block', 'code fence', marks);
    }
    const range = { firstLine: opener.line, lastLine: Math.min(at + 1, this.lines.length) };
    this.blocks.push({ type: 'fence', language: language.toLowerCase(), text: body.join('\n'), ...range });
    return at;
  }

  /** Blanks the comments that open on this line, and says whether one of them hides a row. */
  private blankComments(at: number): boolean {
    if (!this.textAt(at).includes('<!--')) return false;
    const visible = withoutCode(this.textAt(at));
    let hidesRow = false;
    let lead = lineOf(visible, at + 1, false).start;
    for (let start = visible.indexOf('<!--'); start >= 0; ) {
      const isLeading = start === lead;
      // Straight after a separator it is the pattern itself: `REQ-001 | forbid-add | <!-- prettier-ignore -->`.
      const isValue = !isLeading && isValueAt(visible, start);
      const close = this.textAt(at).indexOf('-->', start + 2);
      if (close < 0) return (!isValue && this.blankLongComment(at, start, isLeading)) || hidesRow;
      const end = close + 3;
      if (!isValue) {
        hidesRow ||= holdsRow(this.textAt(at).slice(start + 4, close));
        this.blank(at, start, end);
      }
      if (isLeading) lead = end + marginOf(visible.slice(end));
      start = visible.indexOf('<!--', end);
    }
    return hidesRow;
  }

  /** A comment that opens in the middle of a line must close within its paragraph, or it is text. */
  private blankLongComment(first: number, start: number, isLeading: boolean): boolean {
    const opened = this.textAt(first).slice(start + 4);
    const isInline = !isLeading && opened.trim() !== '';
    if (isInline && first < this.unclosedUntil) return false;
    let last = first + 1;
    while (last < this.lines.length && !this.textAt(last).includes('-->')) {
      if (isInline && this.textAt(last).trim() === '') break;
      last++;
    }
    const close = this.textAt(last).indexOf('-->');
    if (close < 0 && isInline) {
      this.unclosedUntil = last;
      return false;
    }
    const hidesRow = [opened, ...this.lines.slice(first + 1, last + 1)].some(holdsRow);
    if (close < 0) {
      const span = { line: first + 1, start, end: start + 4 };
      this.report.add(hidesRow ? 'error' : 'warning', span, 'unclosed-block', 'comment', '-->');
    } else this.blank(last, 0, close + 3);
    this.lines.fill('', first + 1, last);
    this.blank(first, start, this.textAt(first).length);
    return hidesRow;
  }

  private blank(at: number, start: number, end: number): void {
    const text = this.textAt(at);
    this.lines[at] = text.slice(0, start) + ' '.repeat(end - start) + text.slice(end);
  }
}

function isValueAt(text: string, start: number): boolean {
  const before = text.slice(0, start).trimEnd();
  const closesTableRow = PIPE.test(text.trimStart().charAt(0)) && !PIPE.test(text.slice(start));
  return /\bfix\s*[:：]$/i.test(before) || (PIPE.test(before.slice(-1)) && !closesTableRow);
}

function canBeUnderlined(line: Line): boolean {
  return !line.bulleted && !PIPE.test(line.text) && !/[:：]\s*\S/.test(line.text) && !isRowLike(line.text);
}

function holdsRow(source: string): boolean {
  const line = lineOf(source, 0, false);
  return isRowLike(unadorned(inTable(line, [])).text);
}
