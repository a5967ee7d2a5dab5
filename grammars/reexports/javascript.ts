// JavaScript's and TypeScript's imports, exports and aliases. Both kinds of module are read as CommonJS: what a file
// exports is a member of its name `exports`.

import { posix } from 'node:path';
import { specifierSegments } from '../text/specifier.js';
import { locator } from './javascript-files.js';
import { type Alias, closingOf, type ModuleLanguage, matchAt, NAME, Names } from './names.js';

const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[\s\S]*?\*\/|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|`[^`\\]*(?:\\[\s\S][^`\\]*)*`|\/(?<=[=(,:!&|?] ?\/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,500}\//g;
const STATEMENT = /[{}]|(?<![\w$.])(?:import|export|const|let|var|(?:module\.)?exports)(?![\w$])/g;
const SPECIFIER = String.raw`\s*["'](\d+)["']`;
const sticky = (source: string): RegExp => new RegExp(source, 'y');

/** Also what follows `export`. */
const CLAUSE = sticky(
  String.raw`\s*(?!\s)(?:(${NAME})\s*(?:,\s*)?(?!\s))??(?:\*\s*(?:as\s+(${NAME})\s+)?|\{([^{}]*)\}\s*(?!\s))?(?:from${SPECIFIER}|(?<=\}\s*))`,
);
const DECLARATION = sticky(
  String.raw`\s*(default\s+)?(?:(?:async|abstract|declare)\s+)*(?:function\b[\s*]*|(?:class|enum|namespace)\s+)(?!extends\b)(${NAME})`,
);
const DECLARATOR = sticky(String.raw`\s*(?:(${NAME})|\{([^{}]*)\})\s*(?:(?::(?:[^=;\n]|=>){1,300})?(=)(?![=>]))?`);
const VARIABLES = /\s+(?:const|let|var|import)\b/y;
const DEFAULT = /\s+default\b|\s*=/y;
const ASSIGNED = sticky(String.raw`((?:\.${NAME})*)\s*=(?![=>])(?:\s*(?:module\.)?exports\s*=(?![=>]))?`);
const OBJECT = /\s*(?:Object\.freeze\(\s*)?\{/y;
/** A path from a name or a module that nothing is done with, except to cast or to bind it. */
const REFERENCE = sticky(
  String.raw`[\s(]*(?:await\s+)?(?:(?:require|import)\(${SPECIFIER}\s*\)|(${NAME}))((?:\)*\s*[?!]?\.${NAME})*?)(?:\.bind\([^()]*\))?(?:\s+(?:as|satisfies)\s[^;,\n]*|[!)]*)(?=[ \t]*(?:[;,}]|<\/|$|\r?\n(?!\s*[.?&|])))`,
);
const PROPERTY = sticky(String.raw`\s*(?:(\.\.\.)|(?:async\s+)?(?:(${NAME})|${SPECIFIER})\s*(:)?)`);
const KEYWORD = /^(?:null|undefined|true|false|this|\d.*)$/;
const EXPORTS_OTHERS = /export\s*[{*=]|exports\s*[.=]/;
const FUNCTION =
  /^export (?:(?:async )?(?:function|class) ([\w$]+)[\s(<]|const ([\w$]+) = (?:async |\([^()]*\)(?::| =>)))/;
const LOADED = /(?:from|require\(|import\()\s*["']([^"'\n]+)/g;
const LONGEST_HEAD = 500;
const MAX_NESTING = 4;

class Reader {
  readonly names = new Names();
  /** The code has no comments, and a number in place of each string. */
  private readonly code: string;
  private readonly strings: string[] = [];
  private isInner = false;

  constructor(text: string) {
    this.code = text.replace(COMMENT_OR_LITERAL, (token) =>
      /^\/[/*]/.test(token) ? ' ' : `"${this.strings.push(token.slice(1, -1)) - 1}"`,
    );
    let depth = 0;
    for (const { 0: word, index } of this.code.matchAll(STATEMENT)) {
      const end = index + word.length;
      // Text in JSX may leave a brace unmatched, so what starts its line is at the top, whatever the count says.
      this.isInner = depth > 0 && this.code[index - 1] !== '\n' && !word.includes('port');
      if (word === '{' || word === '}') depth += word === '{' ? 1 : -1;
      else if (word === 'import') this.readImport(end);
      else if (word === 'export') this.readExport(end);
      else if (word.endsWith('exports')) this.readAssignment(end);
      else this.readDeclarators(end);
    }
  }

  private readImport(start: number): void {
    const [, first, whole, list, source] = matchAt(CLAUSE, this.code, start) ?? [];
    const specifier = this.strings[Number(source)];
    if (specifier === undefined) this.readDeclarators(start);
    if (specifier === undefined || first === 'type') return;
    if (first) this.bind(first, { specifier, path: ['default'] });
    if (whole) this.bind(whole, { specifier, path: [] });
    for (const [taken, name] of this.pairsIn(list)) this.bind(name, { specifier, path: [taken] });
  }

  private readExport(start: number): void {
    const { code } = this;
    const [, isDefault, declared] = matchAt(DECLARATION, code, start) ?? [];
    if (declared) this.bind(`exports.${isDefault ? 'default' : declared}`, { path: [declared] });
    else if (matchAt(VARIABLES, code, start)) {
      for (const name of this.declaredAt(VARIABLES.lastIndex)) this.bind(`exports.${name}`, { path: [name] });
    } else if (matchAt(DEFAULT, code, start)) {
      this.readValue(code[DEFAULT.lastIndex - 1] === '=' ? 'exports' : 'exports.default', DEFAULT.lastIndex);
    } else {
      const [clause, first, whole, list, source] = matchAt(CLAUSE, code, start) ?? [];
      const specifier = this.strings[Number(source)];
      if (clause === undefined || first) return;
      if (list === undefined) this.bind(`exports.${whole ?? '*'}`, { specifier, path: [] });
      for (const [taken, name] of this.pairsIn(list)) this.bind(`exports.${name}`, { specifier, path: [taken] });
    }
  }

  private readAssignment(start: number): void {
    const members = matchAt(ASSIGNED, this.code, start)?.[1];
    if (members !== undefined) this.readValue(`exports${members}`, ASSIGNED.lastIndex);
  }

  private readDeclarators(start: number): void {
    this.declaredAt(start, true);
  }

  /** The names of `a = b, { c } = d`, for as long as the values are plain. */
  private declaredAt(start: number, binds = false): string[] {
    const declared: string[] = [];
    for (let at = start; ; at++) {
      const [, name, pattern, hasValue] = matchAt(DECLARATOR, this.code, at) ?? [];
      const value = DECLARATOR.lastIndex;
      const pairs = this.pairsIn(pattern);
      declared.push(...(name ? [name] : pairs.map(([, bound]) => bound)));
      if (!hasValue) return declared;
      if (binds && name) this.readValue(name, value);
      const alias = this.referenceAt(value);
      if (!alias) return declared;
      at = REFERENCE.lastIndex;
      if (binds) for (const [taken, bound] of pairs) this.bind(bound, { ...alias, path: [...alias.path, taken] });
      if (this.code[at] !== ',') return declared;
    }
  }

  private readValue(name: string, start: number): void {
    const { code } = this;
    const isObject = name.split('.').length <= MAX_NESTING && matchAt(OBJECT, code, start);
    if (isObject) this.readObject(name, OBJECT.lastIndex);
    else this.bind(name, this.referenceAt(start));
  }

  private readObject(name: string, start: number): void {
    const { code } = this;
    for (let at = start; at < code.length && code[at - 1] !== '}'; at++) {
      const [, spread, word, quoted, colon] = matchAt(PROPERTY, code, at) ?? [];
      const key = word ?? this.strings[Number(quoted)];
      if (spread) this.bind(`${name}.*`, this.referenceAt(PROPERTY.lastIndex));
      else if (key && colon) this.readValue(`${name}.${key}`, PROPERTY.lastIndex);
      else if (key)
        this.bind(`${name}.${key}`, /[,}]/.test(code[PROPERTY.lastIndex] ?? '') ? { path: [key] } : undefined);
      while (at < code.length && code[at] !== ',' && code[at] !== '}') {
        at = ('([{'.includes(code[at] ?? '') ? closingOf(code, at) : at) + 1;
      }
    }
  }

  private referenceAt(start: number): Alias | undefined {
    const [reference, source, head, members = ''] = matchAt(REFERENCE, this.code, start) ?? [];
    if (reference === undefined || KEYWORD.test(head ?? '')) return undefined;
    const path = members.split(/[\s)?!.]+/).filter(Boolean);
    return head ? { path: [head, ...path] } : { specifier: this.strings[Number(source)], path };
  }

  /** What is taken and the name that it gets, in `a, b as c` and `a, b: c = 1`. */
  private pairsIn(list = ''): [string, string][] {
    return list.split(',').flatMap((item): [string, string][] => {
      const words = item
        .replace(/=.*/s, '')
        .trim()
        .split(/\s*:\s*|\s+as\s+/);
      const [taken, name = taken] = words.map((word) => this.strings[Number(/^"(\d+)"$/.exec(word)?.[1])] ?? word);
      return taken && name && !/^type\s|^\./.test(taken) ? [[taken, name]] : [];
    });
  }

  private bind(name: string, alias?: Alias): void {
    if (alias || !this.isInner) this.names.bind(name, alias && { ...alias, isInner: this.isInner });
  }
}

/** The default export of CommonJS is the module. */
function exported(path: string[], names: Names): string[] {
  const calls = /^default(\(.*|$)/.exec(path[0] ?? '')?.[1];
  const isWhole = calls !== undefined && ![...names.keys()].some((name) => /^exports\.default\b/.test(name));
  return isWhole ? [`exports${calls}`, ...path.slice(1)] : ['exports', ...path];
}

function header(text: string): string {
  const last = Math.max(text.lastIndexOf(" from '"), text.lastIndexOf(' from "'));
  return last < 0 ? '' : text.slice(0, text.indexOf('\n', last) + 1);
}

function glance(text: string, name: string): 'defined' | 'absent' | undefined {
  if (name === '' || name === 'default' || EXPORTS_OTHERS.test(text)) return undefined;
  let isDefined = false;
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, text.indexOf('\n', at) + 1 || text.length)) {
    const line = text.slice(text.lastIndexOf('\n', at) + 1, at + name.length + LONGEST_HEAD);
    if (!line.startsWith('export ')) continue;
    const [, declared, assigned] = FUNCTION.exec(line) ?? [];
    if (!declared && !assigned) return undefined;
    isDefined ||= (declared ?? assigned) === name;
  }
  return isDefined ? 'defined' : text.includes(name) ? undefined : 'absent';
}

export const JAVASCRIPT: ModuleLanguage = {
  read: (text) => new Reader(text).names,
  header,
  glance,
  exported,
  spellings: (specifier) => [specifierSegments(specifier)],
  ownSpecifier: (path) => `./${posix.parse(path).name}`.replace(/^\.\/index$/, '.'),
  specifiersIn: (text) => Array.from(text.matchAll(LOADED), ([, specifier = '']) => specifier),
  exporter: 'exports',
  locator,
};
