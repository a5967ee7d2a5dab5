import { posix } from 'node:path';
import type { Node as RawNode } from 'web-tree-sitter';
import { scopedName, writtenPaths } from '../semantic/imports.js';
import type { ParsedFile } from '../semantic/index.js';
import type { Layout } from '../semantic/layout.js';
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
} from '../semantic/modules.js';
import {
  anyOf,
  assignment,
  type Binding,
  bind,
  type Call,
  call,
  declaresName,
  field,
  fieldOfEach,
  firstPart,
  inField,
  lastPart,
  type Member,
  member,
  named,
  namespace,
  type Signature,
  type Syntax,
  withoutTokens,
} from '../semantic/syntax.js';
import { dotted, type Import, prefixesOf } from '../text/specifier.js';
import { C_COMMENTS } from '../text/syntax.js';
import { type Node, types } from '../tree/node.js';
import { type Mask, masksFor } from '../tree/repair.js';
import type { Language } from './language.js';

const DOT = 0x2e;
const MAX_WILDCARD_NAMES = 1_000_000;
/** By convention, packages are in lower case and types open with a capital. */
const QUALIFIED_TYPE = /(?<![\w$.])(?:[a-z][a-z\d_]*\s*\.\s*){1,32}[A-Z][\w$]*(?:\.[\w$]+){0,32}/g;
const CLASSES = ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration'];
const functions = types('method_declaration constructor_declaration compact_constructor_declaration lambda_expression');

/** Overloads differ in their erased types, so `java.util.List<T>` and `List<U>` are the same parameter. */
function erasure(type: Node | undefined): string {
  let dimensions = '';
  let at = type;
  while (at && at.parts.length > 0) {
    if (at.type === 'array_type') dimensions += brackets(at);
    at = at.type === 'array_type' || at.type === 'generic_type' ? at.parts[0] : at.parts.at(-1);
  }
  return (at?.text ?? '') + dimensions;
}

function brackets(node: Node): string {
  return node.field('dimensions')?.text.replace(/[^[\]]/g, '') ?? '';
}

function parameterTypes(method: Node): Signature {
  const parameters = (method.field('parameters')?.parts ?? []).flatMap((parameter) => {
    if (parameter.type === 'formal_parameter') return erasure(parameter.field('type')) + brackets(parameter);
    if (parameter.type !== 'spread_parameter') return [];
    return `${erasure(parameter.parts.find(({ type }) => type !== 'modifiers'))}[]`;
  });
  return { suffix: `(${parameters.join(',')})` };
}

function scopedType(node: Node): Member | undefined {
  const name = node.children.at(-1);
  return name && { object: node.parts[0], name };
}

function invocation(node: Node): Call | undefined {
  const callee = node.field('name');
  return callee && { receiver: node.field('object'), callee, arguments: node.field('arguments') };
}

/** `System::exit`, or `Ledger::new`, whose callee is the class as it is in `new Ledger()`. */
function reference(node: Node): Call | undefined {
  const [receiver] = node.parts;
  const callee = node.token('new') ? receiver : node.parts.at(-1);
  return callee && { receiver: callee === receiver ? undefined : receiver, callee, form: 'reference' };
}

function annotation(node: Node): Call | undefined {
  const callee = node.field('name');
  return callee && { callee, arguments: node.field('arguments'), form: 'annotation' };
}

function importBindings(declaration: Node): Binding[] {
  const module: string[] = [];
  let path = declaration.parts[0];
  for (; path?.type === 'scoped_identifier'; path = path.field('scope')) module.unshift(path.field('name')?.text ?? '');
  module.unshift(path?.text ?? '');
  if (declaration.part('asterisk')) return [{ name: '*', scope: 'nearest', module }];
  const name = module.pop() ?? '';
  return [{ name, scope: 'nearest', module, members: [name] }];
}

function variable(node: Node): Binding[] {
  const from = node.parent?.type === 'local_variable_declaration' ? node.start : undefined;
  return bind(node.field('name'), 'nearest', { value: node.field('value'), from, only: 'read' });
}

function lambdaParameters(lambda: Node): Binding[] {
  const parameters = lambda.field('parameters');
  const names = parameters?.type === 'identifier' ? [parameters] : (parameters?.parts ?? []);
  return names.flatMap((name) => (name.type === 'identifier' ? bind(name, lambda, { only: 'read' }) : []));
}

function reassignment(node: Node): Binding[] {
  const left = node.field('left');
  if (left?.type !== 'identifier' || !node.token('=')) return [];
  return bind(left, 'declared', { value: node.field('right'), only: 'read' });
}

function masks(text: string, hasError: boolean): Mask[] {
  if (!hasError) return [];
  return [
    // The grammar knows a record pattern only by a simple name.
    ...masksFor(
      /(?=\S)(?<=(?:\b(?:case|instanceof)\s|[(,])\s*)[\w$\x80-\uffff]+(?:\s*\.\s*[\w$\x80-\uffff]+)+(?=\s*\()/g,
      text,
      {
        text: (name) => name.replace(/[\s.]/g, '_'),
        confirm: ({ parent }) => parent?.type === 'record_pattern',
      },
    ),
    // Nor does it know `case A _, B _`, `final` in a pattern, an annotation before `...`, or `import module`.
    ...masksFor(/(?<=\bcase\s[\w$.<>?\s]{1,256}\s_)(?:\s*,[\w$.<>?\s]{1,256}\s_\b)+/g, text),
    ...masksFor(/\b(?=final\b)(?<=\bcase\s+|\b(?:case|instanceof)\s+[\w$.]+\([^;{]{0,256})final/g, text),
    ...masksFor(/@[\w$.]+(?=\s*\.\.\.)|(?<=\bimport )module(?=\s+\w)/g, text),
  ];
}

/** A label calls nothing: `case Empty()` is a pattern. */
function repair(file: ParsedFile): void {
  if (!/\bcase\s+[^\s(:]+\s*\(/.test(file.source.text)) return;
  const hasCall = (label: RawNode): boolean => label.firstNamedChild?.type === 'method_invocation';
  const pending = file.nodesOfType(['switch_label'], hasCall).flatMap(({ parts }) => parts);
  for (const node of pending) {
    if (node.type !== 'method_invocation') continue;
    pending.push(...(node.field('arguments')?.parts ?? []));
    node.rewrite('record_pattern');
  }
}

function imports(file: ParsedFile): Import[] {
  const declarations = file.nodesOfType(['import_declaration']);
  const wildcards = declarations.filter((declaration) => declaration.part('asterisk'));
  const free = wildcards.length > 0 ? freeNames(file, declarations) : [];
  file.overrun ||= wildcards.length * free.length > MAX_WILDCARD_NAMES;
  const declared = declarations.flatMap((declaration): Import[] | Import => {
    const [name] = declaration.parts;
    if (!name) return [];
    const segments = scopedName(file, name);
    // A wildcard imports whichever of its members the file goes on to name. A package's are types, with capitals.
    const isStatic = declaration.token('static') !== undefined;
    const isWildcard = declaration.part('asterisk') && !file.overrun;
    const members = isWildcard ? ['*', ...free.filter((word) => isStatic || /^\p{Lu}/u.test(word))] : [];
    return { span: name.span, module: 'dotted', names: [segments, ...members.map((member) => [...segments, member])] };
  });
  return [...declared, ...qualifiedUses(file)];
}

/** `new java.util.Date()` needs no import, and depends on the package all the same. */
export function qualifiedUses(file: ParsedFile): Import[] {
  return writtenPaths(file, QUALIFIED_TYPE, /\s*\.\s*/).flatMap(({ span, segments, head }) => {
    const isDeclaration = /^(?:import|package|module)(?:_|$)|_directive$/.test(file.statements.whole(head).type);
    const isVariable = head.type === 'identifier' && file.aliases.declarationOf(head.text, head);
    const isPackage = !isDeclaration && !isVariable && head.type.endsWith('identifier') && head.index === 0;
    return isPackage ? { span, ...dotted(segments) } : [];
  });
}

/** The unqualified names in a Java file that it neither imports one by one nor declares as types. */
function freeNames(file: ParsedFile, imports: readonly Node[]): string[] {
  const { source } = file;
  const spans = file.spansOfType(['identifier', 'type_identifier']);
  const unqualified = spans.filter(
    ({ start }) => start >= (imports.at(-1)?.end ?? 0) && source.bytes[start - 1] !== DOT,
  );
  const names = new Set(unqualified.map((span) => source.slice(span)));
  const binders = [...imports.map(({ parts }) => parts[0]), ...file.nodesOfType(Object.keys(file.syntax.classes))];
  for (const binder of binders) if (!binder?.parent?.part('asterisk')) names.delete(binder?.field('name')?.text ?? '');
  return [...names];
}

function outline(path: string, text: string): Outline {
  const code = text.replace(COMMENT_OR_STRING, ' ');
  const [name = ''] = captures(code, /^\s*package\s+([\w.]+)/gm);
  const qualified = captures(code, /(?<![\w$.])((?:[a-z]\w*\.){2,32}[A-Z]\w*)/g).map((type) =>
    type.replaceAll('.', '/'),
  );
  return {
    imports: [...new Set([...importsAt(/\bimport\b/g, path, code), ...qualified])],
    mentions: captures(code, /\b([A-Z]\w*)/g),
    declares: captures(path, /([^/.]+)\.\w+$/g),
    package: name.replaceAll('.', '/'),
  };
}

function resolver(_layout: Layout, outlines: Outlines): Resolver {
  const packages = grouped(outlines, (_, outline) => outline.package ?? '');
  const classes = grouped(outlines, (_, outline) => `${outline.package}/${outline.declares?.[0]}`);
  const used = usesAmong(outlines);
  // Where a file has not been read, or names no package, its folders stand for one.
  const unread = grouped(outlines, (path, outline) => (outline.package ? '' : posix.parse(path).name));
  const filesNamed = (type: string): string[] =>
    (unread.get(posix.basename(type)) ?? []).filter((path) => type.includes('/') && `/${path}`.includes(`/${type}.`));
  return (importer, name) => {
    if (name === OWN_PACKAGE) return used(importer, packages.get(outlines.get(importer)?.package ?? ''));
    const named = prefixesOf(name).find((prefix) => classes.has(prefix));
    if (named) return classes.get(named) ?? [];
    return packages.has(name) ? used(importer, packages.get(name)) : prefixesOf(name).flatMap(filesNamed);
  };
}

const syntax: Syntax = {
  masks,
  repair,

  strings: types('string_literal character_literal'),
  stringLike: types(),
  interpolations: types('string_interpolation'),
  numbers: types('decimal_integer_literal hex_integer_literal decimal_floating_point_literal'),

  blocks: types(`program block constructor_body class_body interface_body enum_body enum_body_declarations
    annotation_type_body switch_block switch_block_statement_group switch_rule`),
  compoundStatements: new Set([
    ...CLASSES,
    ...types(`if_statement for_statement enhanced_for_statement while_statement do_statement switch_expression
      try_with_resources_statement catch_clause synchronized_statement`),
  ]),

  functions,
  signatures: { method_declaration: parameterTypes, constructor_declaration: parameterTypes },
  classes: {
    ...Object.fromEntries(CLASSES.map((type) => [type, named])),
    enum_constant: namespace,
    class_body: ({ parent }) =>
      parent?.type === 'object_creation_expression'
        ? { name: erasure(parent.field('type')), keyOnly: true }
        : undefined,
  },
  decorators: types('annotation marker_annotation'),
  decoratorLists: types(),
  items: new Set([...CLASSES, ...types('field_declaration constant_declaration enum_constant')]),
  assignments: { variable_declarator: assignment('name', 'value'), assignment_expression: assignment('left', 'right') },

  parentheses: types('parenthesized_expression'),
  wrappers: { cast_expression: field('value'), generic_type: firstPart, annotated_type: lastPart },
  members: {
    field_access: member('object', 'field'),
    scoped_identifier: member('scope', 'name'),
    scoped_type_identifier: scopedType,
    class_literal: scopedType,
  },
  calls: {
    method_invocation: invocation,
    object_creation_expression: call('type'),
    explicit_constructor_invocation: call('constructor'),
    method_reference: reference,
    annotation,
    marker_annotation: annotation,
  },

  imports,

  scopes: new Set([
    ...functions,
    ...types(`block constructor_body class_body interface_body enum_body switch_block for_statement
      enhanced_for_statement catch_clause try_with_resources_statement record_declaration`),
  ]),
  binders: {
    import_declaration: importBindings,
    variable_declarator: variable,
    formal_parameter: variable,
    catch_formal_parameter: variable,
    resource: variable,
    enhanced_for_statement: (node) => bind(node.field('name'), node, { only: 'read' }),
    instanceof_expression: (node) => bind(node.field('name'), 'nearest', { from: node.start, only: 'read' }),
    lambda_expression: lambdaParameters,
    assignment_expression: reassignment,
    class_declaration: declaresName,
    method_declaration: (node) => bind(node.field('name'), 'nearest', { only: 'called' }),
  },
  wildcard: /\.\s*\*(?=\s*;)/g,
  typing: {
    declaredTypes: {
      ...fieldOfEach('type', 'formal_parameter resource enhanced_for_statement'),
      variable_declarator: (node) => node.parent?.field('type'),
      catch_formal_parameter: (node) => node.part('catch_type'),
      instanceof_expression: field('right'),
    },
    expressionTypes: { cast_expression: field('type') },
    records: new Set(CLASSES),
    declaresField: ({ type, parent }) =>
      type === 'formal_parameter'
        ? parent?.parent?.type === 'record_declaration'
        : parent?.type === 'field_declaration',
    self: ['this'],
    methods: types('method_declaration'),
  },

  logicalOperators: ['&&', '||', '&', '|'],
  writes: { assignment_expression: inField('left'), element_value_pair: inField('key') },

  canonicalForms: { inferred_parameters: withoutTokens('(', ')') },
  details: {
    isOptional: anyOf(`modifiers modifiers:* type_arguments type_parameters throws super_interfaces permits
      object_creation_expression:class_body`),
    operands: { cast_expression: field('value'), generic_type: firstPart, annotated_type: lastPart },
    block: 'block',
    inContext: {
      isOptional: anyOf('annotation:arguments resource_specification'),
      aliases: { annotation: () => 'marker_annotation', try_with_resources_statement: () => 'try_statement' },
    },
  },
};

export const java: Language = {
  name: 'java',
  extensions: ['java'],
  grammar: { name: 'java', sha256: '4fdeac4ca6ca089f06c6f7e562abcac1733cd465728cc7031ebb73c2019122c4' },
  testFiles: ['**/*{Test,Tests,TestCase}.java', '**/src/{androidTest,integrationTest,testFixtures}/**'],
  text: { comments: C_COMMENTS },
  syntax,
  patterns: {
    surroundings: [
      'class A { void f() { … } }',
      'class A { void f() { …; } }',
      'class A { void f() { try {} … } }',
      'class A { … }',
      '… class A {}',
      'class A { … a; }',
      'class A { void f() { switch (a) { … } } }',
      '@A(…) class A {}',
    ],
    metavariables: ['…', '…;', 'A …', 'A …;', 'case …:'],
    unordered: types('element_value_pair modifiers:*'),
  },
  modules: {
    outline,
    resolver,
    signs: String.raw`\b(?:import|package)\b|\b[a-z]\w*\.[a-z]\w*\.[A-Z]`,
    siblings: String.raw`\b[A-Z]\w*`,
  },
};
