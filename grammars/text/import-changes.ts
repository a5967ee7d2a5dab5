/** Whether an edit may change where a file's imports lead. Most do not, and this tells so without reading an import. */

import { longest } from '../spans.js';

/** How a language's imports look. Each is the source of a regex. */
export interface ImportSigns {
  /** Each import, on its first line, and whatever changes what one means. */
  signs?: string;
  /** A name that another file of the package may declare. Such a language's resolver needs every outline. */
  siblings?: string;
  /** The names that an import takes, where those have no bearing on what it loads. */
  takenNames?: string;
  /** A specifier that may stand for another package. */
  packageAlias?: string;
}

/** Adding or removing one of these may comment out, or bring back, any of the code below it. */
const DELIMITER = /\/\*|\*\/|<!--|-->|<\/?script|"""|'''|`/g;
const LONGEST_IMPORT = 16 * 1024;

/** Whether it may say where imports lead. */
export function isManifest(path: string): boolean {
  return /(?:^|\/)(?:package\.json|pnpm-workspace\.yaml|go\.mod|Cargo\.toml)$|(?:[tj]s|typescript-)config.*\.json$/.test(
    path,
  );
}

/** Whether it is in a language whose re-exports are followed. */
export function canReexport(path: string): boolean {
  return /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|pyi?)$/i.test(path);
}

/** It errs towards yes. The texts have a character for each byte. */
export function mayChangeImports(before: string, after: string, language: ImportSigns): boolean {
  const bare = (text: string): string => text.replace(new RegExp(language.takenNames ?? '$', 'g'), '');
  return touchesImports(before, after, language) && touchesImports(bare(before), bare(after), language);
}

function touchesImports(before: string, after: string, { signs, siblings }: ImportSigns): boolean {
  if (before === after || signs === undefined) return before !== after;
  const shorter = Math.min(before.length, after.length);
  const head = longest(shorter, (length) => after.startsWith(before.slice(0, length)));
  const tail = longest(shorter - head, (length) => after.endsWith(before.slice(before.length - length)));
  const start = head === 0 ? 0 : before.lastIndexOf('\n', head - 1) + 1;
  const [removed = '', added = ''] = [before, after].map((text) =>
    text.slice(start, endOfLine(text, text.length - tail)),
  );
  const reachesBelow = String(removed.match(DELIMITER)) !== String(added.match(DELIMITER));
  const touches = (text: string, lines: string): boolean => {
    for (const { 0: sign, index } of text.matchAll(new RegExp(signs, 'gm'))) {
      if (index > start + lines.length) return reachesBelow;
      if (endOfStatement(text, index + sign.length - 1) >= start) return true;
    }
    return false;
  };
  if (touches(before, removed) || touches(after, added)) return true;
  const names = (lines: string): string[] => (siblings && lines.match(new RegExp(siblings, 'g'))) || [];
  const known = new Set(reachesBelow ? [] : names(removed));
  return names(added).some((name) => !known.has(name));
}

function endOfLine(text: string, from: number): number {
  const feed = text.indexOf('\n', from);
  return feed < 0 ? text.length : feed;
}

/** The first line end with no bracket open and no backslash before it. */
function endOfStatement(text: string, from: number): number {
  let depth = 0;
  for (const { 0: mark, index } of text.slice(from, from + LONGEST_IMPORT).matchAll(/[(){}]|\\\r?\n|\n/g)) {
    if (mark === '\n' && depth <= 0) return from + index;
    if (mark === '(' || mark === '{') depth++;
    else if (mark === ')' || mark === '}') depth--;
  }
  return text.length;
}
