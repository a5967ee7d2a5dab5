import { posix } from 'node:path';
import { inQuotes } from '../../semantic/imports.js';
import type { ParsedFile } from '../../semantic/index.js';
import type { Layout } from '../../semantic/layout.js';
import {
  COMMENT_OR_STRING,
  captures,
  grouped,
  importsAt,
  type Outline,
  type Outlines,
  OWN_PACKAGE,
  type Resolver,
  usesAmong,
} from '../../semantic/modules.js';
import {
  type Assignment,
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
  type Signature,
  type Syntax,
  subscript,
} from '../../semantic/syntax.js';
import { type Import, prefixesOf, specified } from '../../text/specifier.js';
import { C_COMMENTS } from '../../text/syntax.js';
import { stringValue } from '../../tree/literals.js';
import { type Node, types } from '../../tree/node.js';
import type { Language } from '../language.js';
import { masks, repair } from './repairs.js';

const strings = types('interpreted_string_literal raw_string_literal');
const functions = types('function_declaration method_declaration func_literal');
const CASES = 'expression_case type_case default_case communication_case';
const CONTROLS = 'if_statement for_statement expression_switch_statement type_switch_statement select_statement';

function conversion(node: Node): Call | undefined {
  const callee = node.field('type');
  return callee && { callee, arguments: node.field('operand') };
}

function receiverOf(method: Node): Signature {
  let type = method.field('receiver')?.parts[0]?.field('type');
  while (type && type.parts.length > 0) type = type.parts[0];
  return { receiver: type?.text };
}

/** `gopkg.in/yaml.v3`, `math/rand/v2` and `github.com/x/go-redis` declare the packages `yaml`, `rand` and `redis`. */
export function importedName(path: string): string[] {
  const segments = path.replace(/[./]v\d+$/, '').split('/');
  return [...segments.slice(0, -1), segments.at(-1)?.replace(/^go-|[-.]go$/g, '') ?? ''];
}

function importOne(spec: Node): Binding[] {
  const path = spec.field('path');
  const alias = spec.field('name');
  if (!path || alias?.type === 'blank_identifier') return [];
  const module = importedName(stringValue(path));
  const name = module.pop() ?? '';
  if (alias?.type === 'dot') return [{ name: '*', scope: 'nearest', module: [...module, name] }];
  return [{ name: alias?.text ?? name, node: alias, scope: 'nearest', module, members: [name] }];
}

function targetsOf(node: Node): readonly Node[] {
  return node.field('left')?.parts ?? node.fields('name').filter(({ type }) => type !== '');
}

function assigned(node: Node): Assignment[] {
  const targets = targetsOf(node);
  const values = (node.field('right') ?? node.field('value'))?.parts ?? [];
  if (values.length !== targets.length) return [];
  return values.map((value, index) => ({ target: targets[index] ?? value, value }));
}

/** In `store, err := NewStore()`, the call stands for its first result. */
function valuesOf(node: Node): readonly Node[] {
  const values = (node.field('right') ?? node.field('value'))?.parts ?? [];
  return values.length === targetsOf(node).length || values[0]?.type === 'call_expression' ? values : [];
}

function variables(scope: 'nearest' | 'declared'): (node: Node) => Binding[] {
  return (node) => {
    const values = node.type === 'range_clause' ? [] : valuesOf(node);
    const declaration = node.parent?.type === 'var_spec_list' ? node.parent.parent : node.parent;
    const from = declaration?.parent?.type === 'source_file' ? undefined : node.end;
    return targetsOf(node).flatMap((target, index) =>
      target.type === 'identifier' ? bind(target, scope, { value: values[index], from }) : [],
    );
  };
}

function parameters(node: Node): Binding[] {
  return targetsOf(node).flatMap((name) => bind(name, 'nearest'));
}

function imports(file: ParsedFile): Import[] {
  return file.nodesOfType(['import_spec']).flatMap((spec) => inQuotes(file, spec.field('path'), specified));
}

function outline(path: string, text: string): Outline {
  const code = text.replace(COMMENT_OR_STRING, ' ');
  return {
    imports: importsAt(/\bimport\b(?:[ \t]*\((?:[^)\n]*(?:\/\/.*)?\n){0,500})?/g, path, text),
    mentions: captures(code, /\b([A-Z]\w+|(?<!\.)[a-z]\w{2,}(?=[({]))/g),
    declares: captures(code, /^(?:func|type|var|const) +(?!init\b|main\b)(\w+)/gm),
  };
}

/** The folder that an import names. `packages` has the folders that hold Go files. */
export function packageFolders(
  layout: Layout,
  packages: ReadonlyMap<string, unknown>,
): (name: string) => string | undefined {
  const modules = layout.named('go.mod', (path) => /^\s*module\s+"?([^\s"]+)/m.exec(layout.text(path))?.[1]);
  return (name) => {
    if (name.startsWith('/')) return name.slice(1);
    const module = prefixesOf(name).find((prefix) => modules.has(prefix));
    if (module) return posix.join(modules.get(module) ?? '', name.slice(module.length + 1));
    // With no go.mod, only the end of the name says where it is.
    const endings = name.split('/').map((_, at, segments) => segments.slice(at).join('/'));
    return modules.size === 0 ? endings.slice(1).find((ending) => packages.has(ending)) : undefined;
  };
}

function resolver(layout: Layout, outlines: Outlines): Resolver {
  const packages = grouped(outlines, (path) => (path.endsWith('_test.go') ? '' : posix.dirname(path)));
  const used = usesAmong(outlines);
  const folderOf = packageFolders(layout, packages);
  const resolve = (importer: string, name: string): string[] => {
    if (name === OWN_PACKAGE) return used(importer, packages.get(posix.dirname(importer)));
    const folder = folderOf(name);
    const files = folder ? packages.get(folder) : undefined;
    return files ? [...files, ...used(importer, files)] : [];
  };
  return Object.assign(resolve, { expand: (_: string, name: string) => folderOf(name)?.replace(/^/, '/') });
}

const syntax: Syntax = {
  masks,
  repair,

  strings,
  stringLike: types('rune_literal'),
  interpolations: types(),
  numbers: types('int_literal float_literal imaginary_literal'),

  blocks: types('source_file block statement_list import_spec_list var_spec_list field_declaration_list'),
  compoundStatements: types(`${CONTROLS} ${CASES}`),

  functions,
  signatures: { method_declaration: receiverOf },
  classes: { composite_literal: named },
  decorators: types(),
  decoratorLists: types(),
  items: types(),
  assignments: {
    short_var_declaration: assigned,
    assignment_statement: assigned,
    var_spec: assigned,
    keyed_element: (node) =>
      assignment('key', 'value')(node).map(({ target, value }) => ({ target: target.parts[0] ?? target, value })),
  },

  parentheses: types('parenthesized_expression parenthesized_type'),
  wrappers: {
    literal_element: firstPart,
    type_assertion_expression: firstPart,
    type_instantiation_expression: firstPart,
    generic_type: firstPart,
  },
  members: {
    selector_expression: member('operand', 'field'),
    qualified_type: member('package', 'name'),
    index_expression: subscript('operand', 'index', strings),
  },
  calls: { call_expression: call('function'), type_conversion_expression: conversion },

  imports,

  scopes: new Set([...functions, ...types(`block function_type method_elem ${CONTROLS} ${CASES}`)]),
  binders: {
    import_spec: importOne,
    short_var_declaration: variables('nearest'),
    var_spec: variables('nearest'),
    const_spec: variables('nearest'),
    range_clause: variables('nearest'),
    assignment_statement: variables('declared'),
    parameter_declaration: parameters,
    variadic_parameter_declaration: parameters,
    function_declaration: declaresName,
  },
  wildcard: /(?<=[\s(])\.\s*["`]/g,
  typing: {
    declaredTypes: fieldOfEach('type', 'parameter_declaration var_spec field_declaration'),
    expressionTypes: {
      ...fieldOfEach('type', 'composite_literal type_assertion_expression'),
      unary_expression: (node) => node.field('operand')?.field('type'),
      call_expression: (node) =>
        node.field('function')?.text === 'new' ? node.field('arguments')?.parts[0] : undefined,
    },
    records: types('type_spec struct_type'),
    declaresField: ({ type }) => type === 'field_declaration',
  },

  logicalOperators: ['&&', '||'],
  writes: {
    assignment_statement: inField('left'),
    literal_element: (element) => element.parent?.field('key') === element,
  },

  canonicalForms: {},
  details: {
    isOptional: anyOf(`type_arguments type_parameter_list function_declaration:result method_declaration:result
      func_literal:result var_spec:type const_spec:type`),
    operands: { type_assertion_expression: firstPart, generic_type: firstPart },
  },
};

export const go: Language = {
  name: 'go',
  aliases: ['golang'],
  extensions: ['go'],
  grammar: { name: 'go', sha256: '9504573f352b20be7f2f1911754d710622aedc15afff16d5ed8fb5645681aee7' },
  testFiles: ['**/*_test.go'],
  text: { comments: C_COMMENTS },
  syntax,
  patterns: {
    surroundings: ['func f() {\n…\n}\n', '…\n', 'var a …\n', 'var a = A{…}\n', 'func f() { switch {\n…\n} }\n'],
    metavariables: ['…', '…;', 'case …:'],
    unordered: types('keyed_element'),
  },
  modules: { outline, resolver, signs: String.raw`\bimport\b`, indexFile: /\/[^/]+$/, isLiteral: true },
};
