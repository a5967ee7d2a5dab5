/**
 * Turns prose and code into search terms. A bundle's index is made of them, so nothing here may depend on a locale
 * or on the Unicode tables of a Node release: scripts are spelled out as ranges.
 */

/** Han, kana and Hangul, which are written with no spaces or with particles attached. For a character class. */
export const UNSPACED = '\u3041-\u30fa\u30fc\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3';
const SPACED = 'A-Za-z0-9\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u017f\u0386-\u03ce\u0400-\u045f';

const RUN = new RegExp(`[${SPACED}][${SPACED}_.-]{0,199}|[${UNSPACED}]{1,2000}`, 'g');
const WORD_BREAK = /[_-]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
/** Most words have no mark and no inner capital, and to split them is the slow part. */
const MAY_BREAK = /.[A-Z_.-]/;
/** Written apart, these would lose their particle as a stop word. */
const PHRASAL = /\b(log|sign|opt|time)(?:s|g?ed|d|g?ing)? (in|out|up)\b/gi;
const FULL_WIDTH = /[\uff01-\uff5e]/g;
const FULL_WIDTH_OFFSET = 0xfee0;

const STOP_WORDS = new Set(
  `about after again all also always am an and any are aren as at be because been before being between both but by can
  cannot could did didn do does doesn doing don done each either else even ever every for from had has have he her here
  him his how if in instead into is isn it its itself just let lets like ll may me might more most much must my never no
  nor not now of on once only onto or other our out own per please rather re really same shall she should shouldn so
  some still such than thanks that the their them then there these they this those though through to too until up us ve
  very via want wants was wasn we were what when where whether which while who whom whose why will with within without
  won would yet you your`.split(/\s+/),
);

/** Cut out before pairs are formed, so that no pair straddles one. */
const CHINESE_STOP_WORDS = new RegExp(
  `帮我 帮忙 麻烦 请问 一下 一个 一些 一律 这个 那个 这里 那里 为什么 什么 怎么样 怎么 如何 是否 能不能 可不可以 可以 能否 需要 必须
  不得 不能 不要 不可 不允许 禁止 应该 应当 只能 如果 因为 所以 但是 然后 而且 并且 以及 或者 还是 已经 现在 目前 时候 之后 之前 进行 没有
  所有 任何 [的了吗呢吧啊呀把被这那我你他她它们是也都就很或与和]`.replace(/\s+/g, '|'),
);

/** In order, with repeats. An identifier gives its words and also itself; unspaced text gives each adjacent pair. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const run of foldWidth(text).replace(PHRASAL, '$1-$2').match(RUN) ?? []) {
    if (isUnspaced(run)) addPairs(run, terms);
    else if (MAY_BREAK.test(run)) addName(run, terms);
    else addWord(run, terms);
  }
  return terms;
}

export function foldWidth(text: string): string {
  return text.replace(FULL_WIDTH, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET));
}

export function isUnspaced(term: string): boolean {
  return term >= '\u3041';
}

/** The terms, and each character of their pairs: 付款 and 付钱 have no pair in common, but are related. */
export function withCharacters(terms: readonly string[]): Set<string> {
  const all = new Set(terms);
  for (const term of all) if (isUnspaced(term)) all.add(term.charAt(0)).add(term.charAt(term.length - 1));
  return all;
}

/** FNV-1a over UTF-16 code units, mixed once more because a pair has only two of them. */
export function termHash(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) >>> 0;
}

/** Only inflections go, so that `shipped`, `shipping` and `ships` meet. The result need not be a word. */
export function stem(word: string): string {
  if (word.length < 4) return word;
  let root = word;
  if (root.endsWith('s') && !'sui'.includes(root.charAt(root.length - 2))) root = root.slice(0, -1);
  const ending = root.endsWith('ing') ? 3 : root.endsWith('ed') && !root.endsWith('eed') ? 2 : 0;
  if (ending > 0 && root.length - ending >= 3 && /[aeiouy]/.test(root.slice(0, -ending))) root = root.slice(0, -ending);
  if (root.length > 3 && root.endsWith('e')) root = root.slice(0, -1);
  if (root.length > 3 && root.at(-1) === root.at(-2) && root.at(-1) !== '0') root = root.slice(0, -1);
  return root.endsWith('y') ? `${root.slice(0, -1)}i` : root;
}

function addName(name: string, terms: string[]): void {
  const add = (word: string): void => addWord(word, terms);
  const segments = name.split('.').filter(Boolean);
  const joined = segments.map((segment) => {
    const words = segment.split(WORD_BREAK).filter(Boolean);
    words.forEach(add);
    if (words.length > 1) add(words.join(''));
    return words.join('');
  });
  if (joined.length > 1) add(joined.slice(-2).join(''));
}

function addWord(word: string, terms: string[]): void {
  const lower = word.toLowerCase();
  if (lower.length > 1 && !STOP_WORDS.has(lower)) terms.push(stem(lower));
}

function addPairs(run: string, terms: string[]): void {
  for (const piece of run.split(CHINESE_STOP_WORDS)) {
    if (piece.length === 1) terms.push(piece);
    for (let at = 0; at + 1 < piece.length; at++) terms.push(piece.slice(at, at + 2));
  }
}
