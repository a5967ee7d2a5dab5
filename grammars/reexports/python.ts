// Python's imports and aliases. Every name at the top of a module can be imported from it.

import { posix } from 'node:path';
import { UNKNOWN_ROOT } from '../facts.js';
import { foldersAbove, pythonModule } from '../text/specifier.js';
import { type Alias, type ModuleFiles, type ModuleLanguage, NAME, Names } from './names.js';

const COMMENT_OR_STRING =
  /#.*|"""[\s\S]*?"""|'''[\s\S]*?'''|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|\\\r?\n/g;
const STATEMENT = new RegExp(
  String.raw`(?:^([ \t]*)(?:(?:try|else|except\b[^:\n]*):[ \t]*)?|;[ \t]*)(?:(?:from[ \t]*(?<from>\.\S*?|[ \t]\S+?)[ \t]*\b)?import\b[ \t]*(?<list>\([^)]*\)|[^;\n]*)|(?:async[ \t]+)?(?:def|class)[ \t]+(?<defined>${NAME})|(?<name>${NAME})[ \t]*(?::[^=\n]+)?=(?!=)(?:[ \t]*(?<value>${NAME}(?:\.${NAME})*)[ \t]*(?=;|$))?|(?:if|for|with|while|elif)\b|(?<=:[ \t]*)$)`,
  'gm',
);

function read(text: string): Names {
  const names = new Names();
  const code = text.replace(COMMENT_OR_STRING, (token) => (/^["']/.test(token) ? '""' : ' '));
  /** The indentation of the outermost function or class that the line is in. */
  let outer = Number.POSITIVE_INFINITY;
  for (const { 1: indent, groups = {} } of code.matchAll(STATEMENT)) {
    const { from, list, defined, name, value } = groups;
    if (indent !== undefined && indent.length <= outer) outer = Number.POSITIVE_INFINITY;
    const isInner = outer < Number.POSITIVE_INFINITY;
    const bind = (bound: string, alias?: Alias): void => {
      if (alias || !isInner) names.bind(bound, alias && { ...alias, isInner });
    };
    if (defined) {
      bind(defined);
      outer = Math.min(outer, indent?.length ?? 0);
    }
    if (name) bind(name, value && !/^(?:None|True|False)$/.test(value) ? { path: value.split('.') } : undefined);
    for (const item of list?.replace(/[()]/g, '').split(',') ?? []) {
      const [taken = '', alias] = item.trim().split(/\s+as\s+/);
      const [top = ''] = taken.split('.');
      if (!taken) continue;
      if (from) bind(alias ?? taken, { specifier: from.trim(), path: taken === '*' ? [] : [taken] });
      else bind(alias ?? top, { specifier: alias ? taken : top, path: [] });
    }
  }
  return names;
}

function locator(files: ModuleFiles): ReturnType<ModuleLanguage['locator']> {
  const moduleAt = (path: string): string | undefined =>
    [`${path}.py`, posix.join(path, '__init__.py')].find((file) => files.has(file));
  return async (specifier, importer) => {
    const path = pythonModule(specifier, importer).names[0]?.join('/') ?? '';
    if (specifier.startsWith('.')) return moduleAt(path || '.');
    // `sys.path` cannot be known. Any folder that is no package may be on it, above the importer or at the top.
    const isRoot = (folder: string): boolean => folder === '.' || !files.has(`${folder}/__init__.py`);
    const [top = ''] = path.split('/');
    const elsewhere = (): string[] =>
      files
        .foldersIn('.')
        .flatMap((folder) => [folder, `${folder}/src`].filter((root) => files.has(`${root}/${top}/__init__.py`)));
    const within = (roots: string[]): string | undefined =>
      roots
        .filter(isRoot)
        .map((root) => moduleAt(posix.join(root, path)))
        .find(Boolean);
    return within([...foldersAbove(importer), 'src']) ?? within(elsewhere());
  };
}

function submodule(specifier: string, member: string): string {
  return specifier.endsWith('.') ? specifier + member : `${specifier}.${member}`;
}

/** `import a.b` binds only `a`, so the text is read again. */
function specifiersIn(text: string): string[] {
  const taken = [...read(text).values()]
    .flat()
    .flatMap(({ specifier, path: [member] }) => (specifier ? [specifier, submodule(specifier, member ?? '')] : []));
  return [...taken, ...(text.match(/(?<=import\s|,\s?)\w+\.[\w.]+/g) ?? [])];
}

export const PYTHON: ModuleLanguage = {
  read,
  exported: (path) => path,
  spellings: (specifier, importer) =>
    pythonModule(specifier, importer).names.filter(([first]) => first !== UNKNOWN_ROOT),
  ownSpecifier: (path) => `.${posix.parse(path).name}`.replace(/^\.__init__$/, '.'),
  specifiersIn,
  locator,
  submodule,
};
