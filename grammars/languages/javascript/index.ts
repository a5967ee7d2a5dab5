/** JavaScript, TypeScript and TSX, whose grammars share their node types. */

import { isName } from '../../semantic/paths.js';
import {
  type Assignment,
  always,
  anyOf,
  assignment,
  type Call,
  call,
  field,
  fieldOfEach,
  firstPart,
  inField,
  lastPart,
  member,
  named,
  namespace,
  type Signature,
  type Syntax,
  subscript,
  withoutTokens,
} from '../../semantic/syntax.js';
import { C_COMMENTS } from '../../text/syntax.js';
import type { PatternContexts } from '../../topics/pattern.js';
import { numberValue, stringValue } from '../../tree/literals.js';
import { type Node, types } from '../../tree/node.js';
import type { Language } from '../language.js';
import { binders, moduleSegments } from './bindings.js';
import { imports, isInType, modules } from './modules.js';
import { masks, repair } from './repairs.js';

const strings = types('string template_string');

const functions = types(`function_declaration generator_function_declaration function_expression generator_function
  arrow_function method_definition`);

function accessorOrStatic(method: Node): Signature {
  const marks = ['static', 'get', 'set'].filter((keyword) => method.token(keyword));
  if (method.children.some(({ type, text }) => type === '' && /^static\s+get\s/.test(text)))
    marks.push('static', 'get');
  return { suffix: marks.map((mark) => ` ${mark}`).join('') };
}

function defaultExport(node: Node): Assignment[] {
  const target = node.token('default');
  const value = node.field('value');
  return target && value ? [{ target, value }] : [];
}

/** `f.bind(x)` is `f` by another name. */
function boundFunction(node: Node): Node | undefined {
  const callee = node.field('function');
  return callee?.field('property')?.text === 'bind' ? callee.field('object') : undefined;
}

function invocation(node: Node): Call | undefined {
  const callee = node.field('function');
  return callee && { callee, arguments: node.field('arguments'), form: isInType(node) ? 'annotation' : undefined };
}

function loadedBy({ callee, arguments: list }: Call): string[] | undefined {
  const name = callee.type === 'member_expression' ? callee.field('property') : callee;
  const loads =
    name !== undefined &&
    isName(name) &&
    (name.text === 'getBuiltinModule' || (name === callee && /^(?:import|require)$/.test(name.text)));
  const specifier = loads ? list?.parts[0] : undefined;
  return specifier && strings.has(specifier.type) ? moduleSegments(specifier) : undefined;
}

function unquotedKey(node: Node): string | undefined {
  const isKey = node.parent?.field('key') === node || node.parent?.field('name') === node;
  return isKey ? stringValue(node) : undefined;
}

/** Prettier refills the text in JSX, and writes a space at the end of a line as `{" "}`. */
function jsxText(node: Node): string {
  return node.text.trim().replace(/\s+/g, ' ');
}

const isDetail = anyOf(`type_arguments type_parameters type_annotation asserts_annotation type_predicate_annotation
  implements_clause decorator accessibility_modifier override_modifier 'async 'static 'readonly 'abstract 'declare
  'accessor '?. subscript_expression:optional_chain call_expression:optional_chain optional_parameter:'? method_definition:'? property_signature:'?
  public_field_definition:'? public_field_definition:'! variable_declarator:'!`);

function plainParameter(parameter: Node): Node | undefined {
  return parameter.field('value') ? undefined : parameter.field('pattern');
}

/** A constructor's parameter with a modifier is a field too. */
function declaresField(node: Node): boolean {
  if (!node.type.endsWith('_parameter'))
    return /^(?:object|pair|property_signature)$|field_definition$/.test(node.type);
  return (node.part('accessibility_modifier') ?? node.token('readonly')) !== undefined;
}

const syntax: Syntax = {
  masks,
  repair,

  strings,
  stringLike: types('regex jsx_text html_character_reference template_literal_type'),
  interpolations: types('template_substitution template_type'),
  numbers: types('number'),

  blocks: types('program statement_block class_body switch_body interface_body enum_body else_clause'),
  compoundStatements: types(`if_statement for_statement for_in_statement while_statement do_statement with_statement
    switch_statement switch_case switch_default catch_clause labeled_statement class_declaration
    abstract_class_declaration interface_declaration enum_declaration internal_module`),

  functions,
  signatures: { method_definition: accessorOrStatic },
  classes: {
    class_declaration: named,
    abstract_class_declaration: named,
    class: named,
    object: named,
    internal_module: namespace,
    module: namespace,
  },
  decorators: types('decorator'),
  decoratorLists: types('export_statement'),
  items: types('class_declaration abstract_class_declaration class field_definition public_field_definition'),
  assignments: {
    variable_declarator: assignment('name', 'value'),
    assignment_expression: assignment('left', 'right'),
    augmented_assignment_expression: assignment('left', 'right'),
    pair: assignment('key', 'value'),
    field_definition: assignment('property', 'value'),
    public_field_definition: assignment('name', 'value'),
    export_statement: defaultExport,
  },

  parentheses: types('parenthesized_expression parenthesized_type'),
  wrappers: {
    non_null_expression: firstPart,
    as_expression: firstPart,
    satisfies_expression: firstPart,
    instantiation_expression: firstPart,
    await_expression: firstPart,
    type_assertion: lastPart,
    sequence_expression: lastPart,
    assignment_expression: field('right'),
    call_expression: boundFunction,
  },
  members: {
    member_expression: member('object', 'property'),
    nested_identifier: member('object', 'property'),
    subscript_expression: subscript('object', 'index', strings),
  },
  calls: { call_expression: invocation, new_expression: call('constructor') },
  callMethods: ['call', 'apply'],
  loadedBy,

  imports,

  scopes: new Set([
    ...functions,
    ...types(`statement_block switch_body for_statement for_in_statement catch_clause function_signature
      method_signature abstract_method_signature function_type constructor_type call_signature construct_signature`),
  ]),
  binders,
  typing: {
    declaredTypes: fieldOfEach(
      'type',
      'variable_declarator required_parameter optional_parameter public_field_definition property_signature',
    ),
    expressionTypes: {
      as_expression: lastPart,
      satisfies_expression: lastPart,
      type_assertion: (node) => node.parts[0]?.parts[0],
      object: (node) => node,
    },
    records: types(`class_declaration abstract_class_declaration class interface_declaration type_alias_declaration
      object object_type`),
    declaresField,
    self: ['this'],
  },

  logicalOperators: ['&&', '||', '??'],
  writes: {
    assignment_expression: inField('left'),
    augmented_assignment_expression: inField('left'),
    export_specifier: always,
    namespace_export: always,
  },

  canonicalForms: {
    string: unquotedKey,
    number: (node) => numberValue(node.text).replace(/\.(?!\d)/, ''),
    regex_flags: (node) => [...node.text].sort().join(''),
    formal_parameters: withoutTokens('(', ')'),
    object_type: withoutTokens(','),
    union_type: (node) => node.parts,
    new_expression: (node) => node.children.filter((child) => child.type !== 'arguments' || child.parts.length > 0),
    jsx_text: jsxText,
    jsx_expression: (node) => (/^\{(["']) \1\}$/.test(node.text) ? '' : undefined),
  },
  details: {
    isOptional: (node) =>
      isDetail(node) || (node.type === 'class_heritage' && node.parts[0]?.type === 'implements_clause'),
    operands: {
      non_null_expression: firstPart,
      as_expression: firstPart,
      satisfies_expression: firstPart,
      type_assertion: lastPart,
      instantiation_expression: firstPart,
      generic_type: firstPart,
      required_parameter: plainParameter,
      optional_parameter: plainParameter,
    },
    aliases: {
      optional_chain: (node) => (node.parent?.type === 'member_expression' ? "'." : undefined),
      abstract_class_declaration: () => 'class_declaration',
      optional_parameter: () => 'required_parameter',
    },
    shorthands: { shorthand_property_identifier: 'pair', shorthand_property_identifier_pattern: 'pair_pattern' },
    block: 'statement_block',
  },
};

const patterns: PatternContexts = {
  surroundings: [
    'try {}\n…',
    '(…)',
    'if (a) {} …',
    '({ … })',
    'class A { … }',
    'class A { … m() {} }',
    'switch (a) { … }',
    'let a: …',
    'let a…',
    '<a … />',
  ],
  metavariables: ['…', '…;', 'case …:'],
  attributeValues: ['…', '{…}'],
  unordered: types('pair jsx_attribute decorator'),
};

export const javascript: Language = {
  name: 'js',
  aliases: ['javascript', 'jsx'],
  scriptIn: ['vue', 'svelte', 'html', 'htm', 'xhtml'],
  extensions: ['js', 'mjs', 'cjs', 'jsx'],
  grammar: { name: 'javascript', sha256: '5fb488d0cabb4775a594bab85682de5ad6ce83c0d6ac997a9f82dd084d571240' },
  testFiles: ['**/*.cy.{js,jsx,ts,tsx}'],
  text: { comments: C_COMMENTS },
  syntax,
  patterns,
  modules,
};

export const typescript: Language = {
  name: 'ts',
  aliases: ['typescript'],
  includes: ['tsx'],
  scriptIn: ['vue', 'svelte'],
  extensions: ['ts', 'mts', 'cts'],
  grammar: { name: 'typescript', sha256: '778025db5a8be0e70f8ccc3671e486dfeddd048c25d9e8a70c26de2e1bf6f97d' },
  text: { comments: C_COMMENTS },
  syntax,
  patterns,
  modules,
};

export const tsx: Language = {
  name: 'tsx',
  extensions: ['tsx'],
  grammar: {
    name: 'tsx',
    package: 'tree-sitter-typescript',
    sha256: '79e5da75ea62855a0cd67177685f0164eac87d5f630b3cbe1e0a099751ad30f8',
  },
  text: { comments: C_COMMENTS },
  syntax,
  patterns,
  modules,
};
