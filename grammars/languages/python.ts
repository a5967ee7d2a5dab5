import { posix } from 'node:path';
import { UNKNOWN_ROOT } from '../facts.js';
import { firstArguments, inQuotes } from '../semantic/imports.js';
import type { ParsedFile } from '../semantic/index.js';
import type { Layout } from '../semantic/layout.js';
import { captures, importsAt, listed, type Outline, type Outlines, type Resolver } from '../semantic/modules.js';
import {
  type Assignment,
  always,
  anyOf,
  assignment,
  type Binding,
  bind,
  type Call,
  call,
  declaresName,
  fieldOfEach,
  firstPart,
  inField,
  member,
  named,
  namesIn,
  type Signature,
  type Syntax,
  subscript,
  withoutTokens,
} from '../semantic/syntax.js';
import { dotted, foldersAbove, type Import, pythonModule, withMembers } from '../text/specifier.js';
import { stringValue } from '../tree/literals.js';
import { inherited, type Node, types } from '../tree/node.js';
import { asName, blank, type Mask, masksFor, reassociate } from '../tree/repair.js';
import type { Language } from './language.js';

const MAX_CHAIN_LENGTH = 32;
const strings = types('string');
const SEQUENCES = types('pattern_list tuple_pattern list_pattern expression_list tuple list');
const PATTERNS = types('parameters lambda_parameters list_splat_pattern dictionary_splat_pattern as_pattern_target');
const SUFFIXED = types('attribute call subscript');
/** The grammar knows no default, as in `class A[T = int]`. */
const TYPE_PARAMETERS = /\[(?<=\b(?:def|class|type) +\w+\[)(?:[^[\]]|\[[^[\]]*\]){1,512}\]/g;
/** A string, a continued line, a bracket; or a line's end, with its comment and the next line's indentation. */
const TOKEN =
  /"""(?:[^\\]|\\[\s\S])*?"""|'''(?:[^\\]|\\[\s\S])*?'''|"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'|\\\r?\n|[()[\]{}]|(#[^\r\n]*)?\r?\n([ \t]*)/g;

function segmentsOf(name: Node | undefined): string[] {
  // The dots that open a relative name are its first segment.
  return name?.parts.flatMap((part) => (part.type === 'dotted_name' ? segmentsOf(part) : part.text)) ?? [];
}

function importModules(statement: Node): Binding[] {
  return statement.fields('name').flatMap((name) => {
    const alias = name.field('alias');
    if (alias) return bind(alias, 'nearest', { module: segmentsOf(name.field('name')) });
    // `import a.b` binds only `a`, but it is `b` that the code goes on to name.
    const [first, ...rest] = name.parts;
    const last = rest.at(-1);
    return [
      ...bind(first, 'nearest', { module: segmentsOf(name).slice(0, 1) }),
      ...(last ? [{ name: name.text, scope: 'nearest' as const, module: [], members: segmentsOf(name) }] : []),
    ];
  });
}

function importNames(statement: Node): Binding[] {
  const module = segmentsOf(statement.field('module_name'));
  if (statement.part('wildcard_import')) return [{ name: '*', scope: 'nearest', module }];
  return statement.fields('name').flatMap((name) => {
    const members = segmentsOf(name.field('name') ?? name);
    return bind(name.field('alias') ?? name.parts[0], 'nearest', { module, members });
  });
}

function declared(pattern: Node | undefined): Binding[] {
  const names = namesIn(pattern, (node) => {
    if (node.type.endsWith('parameter')) return [node.field('name') ?? node.parts[0]];
    return SEQUENCES.has(node.type) || PATTERNS.has(node.type) ? node.parts : [];
  });
  return names.flatMap((name) => bind(name, 'nearest'));
}

/** `a = b`, `a = _ = b`, and each pair of `a, b = c, d`. */
function assigned(node: Node): Assignment[] {
  const target = node.field('left');
  let value = node.field('right');
  for (let links = 0; value?.type === 'assignment' && links < MAX_CHAIN_LENGTH; links++) value = value.field('right');
  if (!target || !value) return [];
  const arePaired =
    SEQUENCES.has(target.type) && SEQUENCES.has(value.type) && target.parts.length === value.parts.length;
  if (!arePaired) return [{ target, value }];
  return target.parts.map((part, index) => ({ target: part, value: value.parts[index] ?? value }));
}

function assignedNames(node: Node): Binding[] {
  const pairs = assigned(node);
  if (pairs.length === 0) return declared(node.field('left'));
  return pairs.flatMap(({ target, value }) =>
    target.type === 'identifier' ? bind(target, 'nearest', { value }) : declared(target),
  );
}

function sharedNames(statement: Node): Binding[] {
  return statement.parts.flatMap((name) => bind(name, 'outer'));
}

/** In `with Client() as client`. Nearly every context manager gives itself. */
function managerClass(target: Node): Node | undefined {
  const callee = target.parent?.parts[0]?.field('function');
  return callee && /(?:^|\.)[A-Z]\w*$/.test(callee.text) ? callee : undefined;
}

/** A property's getter, setter and deleter share a name. */
function propertyRole(definition: Node): Signature {
  const decorators = definition.parent?.type === 'decorated_definition' ? definition.parent.parts : [];
  const roles = decorators.map((decorator) => decorator.parts[0]?.field('attribute')?.text);
  const role = roles.find((name) => name === 'setter' || name === 'deleter');
  return { suffix: role ? ` ${role}` : '' };
}

function loadedBy({ callee, arguments: list }: Call): string[] | undefined {
  const name = callee.type === 'attribute' ? callee.field('attribute') : callee;
  const loads = name?.type === 'identifier' && ['__import__', 'import_module'].includes(name.text);
  const specifier = loads ? list?.parts[0] : undefined;
  return specifier?.type === 'string' ? stringValue(specifier).split('.').filter(Boolean) : undefined;
}

function masks(text: string, hasError: boolean): Mask[] {
  // `type(x).a = 1` is read as a type alias.
  const calls = masksFor(/\btype(?=[([])(?<=(?:^|[;:])[ \t]*type)(?=.{1,256}[^=!<>]=(?!=))/gm, text, { text: asName });
  if (!hasError) return calls;
  const defaults = masksFor(TYPE_PARAMETERS, text, { text: (list) => list.replaceAll('=', ':') });
  return [...calls, ...defaults, ...dedentsInBrackets(text)];
}

/** The grammar ends a block at a line that is indented less, even in brackets. So that line joins the one above. */
function dedentsInBrackets(text: string): Mask[] {
  const found: Mask[] = [];
  let pending: Mask[] = [];
  let [depth, indent] = [0, 0];
  for (const { 0: token, 1: comment = '', 2: nextIndent, index } of text.matchAll(TOKEN)) {
    if (nextIndent === undefined)
      depth = Math.max(depth + Number('([{'.includes(token)) - Number(')]}'.includes(token)), 0);
    else if (depth === 0) indent = nextIndent.length;
    else if (nextIndent.length < indent) {
      if (comment) pending.push({ index, text: blank(comment), context: '…' });
      pending.push({ index: index + comment.length, text: blank(token.slice(comment.length)) });
    }
    // A bracket that never closes is a real error.
    if (depth > 0) continue;
    for (const mask of pending) found.push(mask);
    pending = [];
  }
  return found;
}

/** The grammar reads `*a.b(), c` as `(*a).b(), c`. */
function repair(file: ParsedFile): void {
  const { text } = file.source;
  if (!/\*\w+[.([]/.test(text)) return;
  for (const splat of file.nodesOfType(['list_splat'], ({ endIndex }) => /[.([]/.test(text.charAt(endIndex)))) {
    reassociate(splat, (node) => (node === splat ? 0 : SUFFIXED.has(node.type) ? 1 : undefined));
  }
}

function imports(file: ParsedFile): Import[] {
  const statements = file.nodesOfType(['import_statement', 'import_from_statement', 'future_import_statement']);
  const declared = statements.flatMap((statement) => {
    const names = statement.fields('name').map((name) => name.field('name') ?? name);
    const members = names.map(({ span, parts }) => ({ span, segments: parts.map(({ text }) => text) }));
    const from = statement.field('module_name') ?? statement.token('__future__');
    if (!from) return members.map(({ span, segments }) => ({ span, ...dotted(segments) }));
    return withMembers({ span: from.span, ...pythonModule(from.text.replace(/[\s\\]/g, ''), file.path) }, members);
  });
  const loaded = firstArguments(file, ['import_module', '__import__']);
  const all = [...declared, ...loaded.flatMap((specifier) => inQuotes(file, specifier, pythonModule))];
  return all.map((one) => (isTypeChecking(file.at(one.span.start)) ? { ...one, typeOnly: true } : one));
}

function absolutePath({ path }: ParsedFile, [dots = '', ...rest]: readonly string[]): string[] | undefined {
  if (!dots.startsWith('.')) return undefined;
  const { names } = pythonModule(dots.replace(/[^.]/g, '') + rest.join('.'), path);
  return names.findLast(([first]) => first !== UNKNOWN_ROOT);
}

const isTypeChecking = inherited(false, (node, outer) => {
  const test =
    node.parent?.type === 'if_statement' && node.parent.field('consequence') === node && node.parent.field('condition');
  return outer || (test ? /^(?:\w+\.)?TYPE_CHECKING$/.test(test.text) : false);
});

function outline(path: string, text: string): Outline {
  const code = text.replace(/"""[\s\S]*?"""|'''[\s\S]*?'''|\\\r?\n/g, ' ');
  const loaded = captures(code, /\b(?:import_module|__import__)\(\s*(?:name\s*=\s*)?f?["'](\w+(?:\.\w+)*)/g);
  const declared = importsAt(/\bimport\b(?:[ \t]*\([^)]{0,2000})?/g, path, code);
  return { imports: [...declared, ...loaded.map((name) => name.replaceAll('.', '/'))] };
}

function resolver(layout: Layout, outlines: Outlines): Resolver {
  const isPackage = (folder: string): boolean => outlines.has(posix.join(folder, '__init__.py'));
  const moduleAt = (path: string): string | undefined =>
    layout.first([`${path}.py`, posix.join(path, '__init__.py'), `${path}.pyi`]);
  // Where the top packages are. `sys.path` cannot be known, so any of these may be on it.
  const tops = [...outlines.keys()]
    .filter((path) => path.endsWith('/__init__.py'))
    .flatMap((path) => foldersAbove(path).find((folder) => !isPackage(folder)) ?? []);
  const roots = [...new Set(['.', 'src', ...tops])];
  const known = new Map<string, string | undefined>();
  const within = (folders: readonly string[], name: string): string | undefined =>
    folders.map((folder) => moduleAt(folder === '.' ? name : `${folder}/${name}`)).find(Boolean);

  return (importer, name) => {
    if (name.startsWith('/')) return listed(moduleAt(name.slice(1) || '.'));
    if (!known.has(name)) known.set(name, within(roots, name));
    const above = foldersAbove(importer).filter((folder) => !isPackage(folder));
    return listed(within(above, name) ?? known.get(name));
  };
}

const syntax: Syntax = {
  masks,
  repair,

  strings,
  stringLike: types('format_specifier'),
  interpolations: types('interpolation format_expression'),
  numbers: types('integer float'),

  blocks: types('module block'),
  compoundStatements:
    types(`if_statement elif_clause for_statement while_statement with_statement except_clause match_statement
    case_clause class_definition`),

  functions: types('function_definition lambda'),
  signatures: { function_definition: propertyRole },
  classes: { class_definition: named, dictionary: named },
  decorators: types('decorator'),
  decoratorLists: types('decorated_definition'),
  items: types('class_definition'),
  assignments: {
    assignment: assigned,
    named_expression: assignment('name', 'value'),
    pair: assignment('key', 'value'),
  },

  parentheses: types('parenthesized_expression'),
  wrappers: { await: firstPart },
  members: { attribute: member('object', 'attribute'), subscript: subscript('value', 'subscript', strings) },
  calls: { call: call('function') },
  loadedBy,

  imports,
  absolutePath,
  isDocumentation: ({ type, parts: [only, another] }) =>
    type === 'expression_statement' && !another && only?.type === 'string' && !only.part('interpolation'),

  scopes: types(`function_definition lambda class_definition list_comprehension set_comprehension
    dictionary_comprehension generator_expression`),
  closedScopes: types('class_definition'),
  binders: {
    import_statement: importModules,
    import_from_statement: importNames,
    assignment: assignedNames,
    named_expression: (node) => bind(node.field('name'), 'function', { value: node.field('value') }),
    global_statement: sharedNames,
    nonlocal_statement: sharedNames,
    parameters: declared,
    lambda_parameters: declared,
    as_pattern_target: declared,
    for_statement: (node) => declared(node.field('left')),
    for_in_clause: (node) => declared(node.field('left')),
    function_definition: declaresName,
    class_definition: declaresName,
  },
  wildcard: /import\s*\*/g,
  typing: {
    declaredTypes: {
      ...fieldOfEach('type', 'assignment typed_parameter typed_default_parameter'),
      as_pattern_target: managerClass,
    },
    expressionTypes: {},
    records: types('class_definition'),
    declaresField: (node) => node.type === 'assignment' && node.parent?.parent?.parent?.type === 'class_definition',
    self: ['self', 'cls'],
  },

  logicalOperators: ['and', 'or'],
  writes: {
    assignment: inField('left'),
    augmented_assignment: inField('left'),
    global_statement: always,
    nonlocal_statement: always,
    delete_statement: always,
    keyword_pattern: always,
  },

  canonicalForms: {
    format_specifier: (node) => node.text,
    tuple_pattern: withoutTokens('(', ')'),
  },
  details: {
    isOptional: anyOf(`'async decorator function_definition:'-> function_definition:return_type
      function_definition:type_parameters class_definition:type_parameters assignment:': assignment:type
      typed_default_parameter:': typed_default_parameter:type`),
    operands: { typed_parameter: firstPart },
    aliases: { typed_default_parameter: () => 'default_parameter' },
    inContext: { isOptional: anyOf('with_item'), operands: { as_pattern: firstPart } },
  },
};

export const python: Language = {
  name: 'python',
  aliases: ['py'],
  extensions: ['py', 'pyi'],
  grammar: { name: 'python', sha256: '16108b50df4ee9a30168794252ab55e7c93bfc5765d7fa0aa3e335752c515f47' },
  testFiles: ['**/{test_*,*_test,tests,conftest}.py'],
  text: { comments: ['#'], hasLogicInWords: true },
  syntax,
  patterns: {
    surroundings: ['try: pass\n…', 'if a: pass\n…', '…\ndef f(): pass', 'f(…)', '{…}', 'match a:\n …'],
    metavariables: ['…', '…: 0'],
    unordered: types('keyword_argument pair decorator'),
  },
  modules: {
    outline,
    resolver,
    signs: String.raw`\bimport(?:_module)?\b|__import__|^\s*from\b|TYPE_CHECKING`,
    indexFile: /\/__init__\.pyi?$/,
  },
};
