// Whether the project spells a name, and what it has in its place. In doubt a name counts as spelled.

import { grammarFor, textSyntaxFor } from '../../grammars/languages/by-path.js';
import { textOf } from '../../grammars/text/encoding.js';
import type { Reading } from './named.js';
import { folded, isCompound, type SourceText, Vocabulary } from './vocabulary.js';

export interface ProjectText {
  path: string;
  read(): Uint8Array | undefined;
}

const NOT_THE_PROJECT = /(?:^|\/)(?:\.agentdoc|\.harness|node_modules)\//;
const IN_DOT_FOLDER = /(?:^|\/)\./;
const JAVA = /\.java$/;
const NOT_JAVA = /(?<!\.java|\.xml|\.html)$/;
const AFTER_AT = String.raw`@(?:\w+\.)*`;
const NOT_DECLARED = String.raw`(?<!\b(?:def|function|interface) )`;
/** A call, or the start of an alias. */
const USED = String.raw`(?:\s*[(<:!\x60]|\.(?:call|apply)\b|\s+as\b)`;
const REFERRED_TO = String.raw`(?:=|::|\bnew )\s*(?:\w+\.)*`;
/** What stands before and after a word that is used so. */
const SURROUNDINGS: Partial<Record<Reading['form'] | 'receiver', [string, string]>> = {
  annotation: [AFTER_AT, ''],
  call: ['', String.raw`\s*\(`],
  member: [String.raw`\.`, '(?![.(])'],
  receiver: ['', String.raw`\??\.`],
};

export class Spelling {
  private readonly files: ProjectText[];
  private sources?: Vocabulary;
  private others?: Vocabulary;

  constructor(files: readonly ProjectText[]) {
    this.files = files.filter(({ path }) => !NOT_THE_PROJECT.test(path) && !textSyntaxFor(path).isProse);
  }

  /** A `pom.xml`, or an agent's plugin, is not yet a program. */
  get hasCode(): boolean {
    return this.files.some(({ path }) => isSource(path) && !IN_DOT_FOLDER.test(path) && !/\.(?:xml|html?)$/.test(path));
  }

  private get code(): Vocabulary {
    this.sources ??= new Vocabulary(textsOf(this.files.filter(({ path }) => isSource(path))));
    return this.sources;
  }

  /** Configuration, scripts and languages that are read as text count too, except for a flow rule. */
  has(spelling: string, form: Reading['form'], isFlow: boolean): boolean {
    const isIn = (words: Vocabulary): boolean =>
      variantsOf(spelling, form).some((variant) => words.has(variant, form === 'owner'));
    if (isIn(this.code)) return true;
    if (isFlow) return false;
    this.others ??= new Vocabulary(textsOf(this.files.filter(({ path }) => !isSource(path))));
    return isIn(this.others);
  }

  /** The likeliest word, for one that is surely wrong. */
  nearest(written: string): string | undefined {
    const [near] = this.code.near(written, Math.min(2, Math.floor(folded(written).length / 5)), false);
    return near ?? (isCompound(written) ? this.code.completionOf(written) : undefined);
  }

  /**
   * The word of which this is a misspelling. A list may name what the code does not have yet, so that takes more.
   * `getUser` and `setUser` differ in the first letter, where few slips are; `POST` and `post` are two names; and a
   * plain word is close to many by chance, so the other one must be used as this one would be.
   */
  misspelt(written: string, form: Reading['form'] | 'receiver'): string | undefined {
    const { length } = folded(written);
    const [before = '', after = ''] = SURROUNDINGS[form] ?? [];
    const letters = (word: string): string => [...word.toLowerCase()].sort().join('');
    const isLikely = (word: string): boolean =>
      ![written, word].some((each) => /^[A-Z]+$/.test(each)) &&
      (letters(word) === letters(written) || (length >= 6 && !written.includes('*'))) &&
      ((isCompound(word) && form !== 'annotation') || this.code.hasBetween(before, word, after));
    return this.code.near(written, Number(length >= 5) + Number(length >= 14), true).find(isLikely);
  }

  /**
   * Whether the code has it as an annotation, and in no way that a name without `@` matches. Outside Java, a decorator
   * with arguments is a call, and to a flow rule any decorator is a wrapper.
   */
  isOnlyAnnotation(spelling: string, isFlow: boolean): boolean {
    const { code } = this;
    const isAnnotation =
      code.hasBetween(AFTER_AT, spelling, '', JAVA) ||
      (!isFlow && code.hasBetween(`(?:^|\\n)[ \\t]*${AFTER_AT}`, spelling, '', NOT_JAVA));
    if (!isAnnotation) return false;
    const isCalledInJava =
      code.hasBetween(`(?<!${AFTER_AT})`, spelling, '\\s*[(<]', JAVA) || code.hasBetween('::', spelling, '', JAVA);
    const isCalledElsewhere = isFlow
      ? code.hasBetween('', spelling, '', NOT_JAVA)
      : code.hasBetween(NOT_DECLARED, spelling, USED, NOT_JAVA) || code.hasBetween(REFERRED_TO, spelling, '', NOT_JAVA);
    return !isCalledInJava && !isCalledElsewhere;
  }
}

/** A member may be spelled only by its accessors, and a C# attribute with or without its suffix. */
function variantsOf(spelling: string, form: Reading['form']): string[] {
  if (form === 'annotation') return [spelling, `${spelling}Attribute`, spelling.replace(/\BAttribute$/, '')];
  if (form !== 'member') return [spelling];
  const capitalized = spelling.replace(/^./, (first) => first.toUpperCase());
  const accessors = ['get', 'set', 'is', 'Get', 'Set'].map((verb) => verb + capitalized);
  return [spelling, ...accessors, `get_${spelling}`, `set_${spelling}`];
}

function isSource(path: string): boolean {
  return grammarFor(path) !== undefined || textSyntaxFor(path).quotesAreStrings === true;
}

function* textsOf(files: readonly ProjectText[]): Iterable<SourceText> {
  for (const { path, read } of files) {
    const bytes = read();
    if (bytes) yield { path, text: textOf(bytes) };
  }
}
