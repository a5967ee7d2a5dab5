/** For the grammar that the tree-sitter-grammars organisation keeps. It has few fields, so parts are found by type. */

import type { ParsedFile } from '../../semantic/index.js';
import { COMMENT_OR_STRING, captures } from '../../semantic/modules.js';
import { pathOf } from '../../semantic/paths.js';
import {
  type Assignment,
  always,
  anyOf,
  assignment,
  type Binding,
  bind,
  type Call,
  declaresName,
  field,
  inField,
  type Member,
  named,
  type Qualifier,
  type Signature,
  type Syntax,
} from '../../semantic/syntax.js';
import type { Import } from '../../text/specifier.js';
import { stringValue } from '../../tree/literals.js';
import { type Node, types } from '../../tree/node.js';
import { reassociate } from '../../tree/repair.js';
import { qualifiedUses } from '../java.js';

const strings = types('string_literal multiline_string_literal character_literal');
const functions = types(`function_declaration anonymous_function lambda_literal getter setter secondary_constructor
  anonymous_initializer`);
const TYPES = types('user_type nullable_type function_type parenthesized_type non_nullable_type');
const TYPE_NAME = /(?<![\w.])([A-Z]\w*)/g;
const SUFFIXED = types('navigation_expression call_expression index_expression');

function identifiers(node: Node | undefined): Node[] {
  return node?.parts.filter(({ type }) => type === 'identifier') ?? [];
}

/** `a.List<T>?` and `List<U>` are one type to an overload. */
function erasure(type: Node | undefined): string {
  const plain = type?.type === 'nullable_type' ? type.part('user_type') : type;
  return plain?.type === 'user_type' ? (identifiers(plain).at(-1)?.text ?? '') : 'Function';
}

function signature(declaration: Node): Signature {
  const dot = declaration.field('name')?.previous;
  const parameters = declaration.part('function_value_parameters')?.parts.filter(({ type }) => type === 'parameter');
  const erased = parameters?.map(({ parts }) => erasure(parts.find(({ type }) => TYPES.has(type))));
  return { receiver: dot?.text === '.' ? erasure(dot.previous) : undefined, suffix: `(${erased?.join(',') ?? ''})` };
}

/** In `post("/refund") { … }` the grammar sees a second call, of what the first returns. */
function beforeTrailingLambda({ parts: [inner, lambda, more] }: Node): Node | undefined {
  const isTrailed = inner?.type === 'call_expression' && lambda?.type === 'annotated_lambda' && !more;
  return isTrailed ? inner : undefined;
}

function labelsOf(trailing: Node): Node[] {
  const call = trailing.parent && (beforeTrailingLambda(trailing.parent) ?? trailing.parent);
  const values = call?.part('value_arguments')?.parts.flatMap(({ parts }) => parts.at(-1) ?? []) ?? [];
  return values.filter(({ type }) => strings.has(type));
}

/** `post('/refund')`, for a lambda that trails a call with a string. */
export function callbackName(trailing: Node): string | undefined {
  const labels = labelsOf(trailing).map((label) => `'${stringValue(label)}'`);
  const callee = trailing.parent && (beforeTrailingLambda(trailing.parent) ?? trailing.parent).parts[0];
  if (!callee || labels.length === 0) return undefined;
  return `${pathOf(kotlin, callee).segments.join('.')}(${labels.join(', ')})`;
}

function labelledLambda(trailing: Node): Assignment[] {
  const [target] = labelsOf(trailing);
  const value = trailing.part('lambda_literal');
  return target && value ? [{ target, value }] : [];
}

/** It keeps `get("/a")` and `post("/a")` apart. */
function route(trailing: Node): Qualifier | undefined {
  const name = callbackName(trailing);
  return name ? { name, keyOnly: true } : undefined;
}

/** A property names its accessors, as it does a lambda that it starts as. */
function propertyValues(property: Node): Assignment[] {
  const [target] = identifiers(property.part('variable_declaration'));
  const values = [property.token('=')?.next, property.part('getter'), property.part('setter')];
  return values.flatMap((value) => (target && value ? { target, value } : []));
}

function navigation(node: Node): Member | undefined {
  const name = node.parts.at(-1);
  return name && !node.token('::') ? { object: node.parts[0], name } : undefined;
}

function keyed({ parts: [object, name, more] }: Node): Member | undefined {
  return name && !more && strings.has(name.type) ? { object, name } : undefined;
}

function qualifiedType(node: Node): Member | undefined {
  const [object, name] = identifiers(node).slice(-2);
  return name && { object, name };
}

function invocation(node: Node): Call | undefined {
  const [callee] = node.parts;
  if (!callee || beforeTrailingLambda(node)) return undefined;
  const form = node.parent?.type === 'annotation' ? 'annotation' : undefined;
  return { callee, arguments: node.part('value_arguments'), form };
}

/** `::pay` and `ledger::pay`. `Ledger::class` calls nothing. */
function reference(node: Node): Call | undefined {
  const callee = node.token('::')?.next;
  if (!callee || callee.text === 'class') return undefined;
  return { receiver: node.token('::')?.previous, callee, form: 'reference' };
}

function infix({ parts: [receiver, callee, argument] }: Node): Call | undefined {
  return callee && { receiver, callee, arguments: argument };
}

/** The grammar reads `!a.b()` as `(!a).b()`. */
function repair(file: ParsedFile): void {
  for (const node of file.nodesOfType(['unary_expression']).reverse()) reassociate(node, precedenceOf);
}

function precedenceOf(node: Node): number | undefined {
  if (SUFFIXED.has(node.type) || asserted(node)) return 2;
  return node.type === 'unary_expression' ? 1 : undefined;
}

function asserted(node: Node): Node | undefined {
  return node.type === 'unary_expression' && node.children[1]?.text === '!!' ? node.parts[0] : undefined;
}

function isBody({ type, parent, previous }: Node): boolean {
  const isHeaded = /^(?:if_expression|try_expression|(?:for|while)_statement|function_body)$/.test(parent?.type ?? '');
  return isHeaded && type !== '' && previous?.type === '' && /^(?:\)|=|else|try)$/.test(previous.text);
}

function importedPath(declaration: Node): string[] {
  return identifiers(declaration.part('qualified_identifier')).map(({ text }) => text.replaceAll('`', ''));
}

function imports(file: ParsedFile): Import[] {
  const declared = file.nodesOfType(['import']).flatMap((declaration): Import[] | Import => {
    const path = declaration.part('qualified_identifier');
    const segments = importedPath(declaration);
    // A wildcard imports whichever of its types the file goes on to name.
    const members = declaration.token('*')
      ? captures(file.source.text.replace(COMMENT_OR_STRING, '').replace(/^import .*/gm, ''), TYPE_NAME)
      : [];
    const names = [segments, ...members.map((member) => [...segments, member])];
    return path ? { span: path.span, module: 'dotted', names } : [];
  });
  return [...declared, ...qualifiedUses(file)];
}

function importBindings(declaration: Node): Binding[] {
  const module = importedPath(declaration);
  if (declaration.token('*')) return [{ name: '*', scope: 'nearest', module }];
  const exported = module.pop() ?? '';
  return [{ name: declaration.part('identifier')?.text ?? exported, scope: 'nearest', module, members: [exported] }];
}

function property(node: Node): Binding[] {
  const from = node.parent?.type === 'block' || node.parent?.type === 'lambda_literal' ? node.start : undefined;
  const [name] = identifiers(node.part('variable_declaration'));
  const several = node.part('multi_variable_declaration')?.parts.flatMap(identifiers) ?? [];
  return [
    ...bind(name, 'nearest', { value: node.token('=')?.next, from }),
    ...several.flatMap((one) => bind(one, 'nearest', { from })),
  ];
}

function parameter(node: Node): Binding[] {
  return bind(node.part('identifier'), 'nearest');
}

function declaredType({ parts }: Node): Node | undefined {
  return parts.find(({ type }) => TYPES.has(type));
}

function typeAlias(node: Node): Binding[] {
  const module = identifiers(node.part('user_type')).map(({ text }) => text);
  return module.length > 0 ? bind(node.part('identifier'), 'nearest', { module, relative: true }) : [];
}

function reassignment(node: Node): Binding[] {
  const left = node.field('left');
  return left?.type === 'identifier' && node.token('=') ? bind(left, 'declared', { value: node.field('right') }) : [];
}

export const kotlin: Syntax = {
  repair,

  strings,
  stringLike: types(),
  interpolations: types('interpolation'),
  numbers: types('number_literal float_literal'),

  blocks: types('source_file block class_body enum_class_body lambda_literal'),
  compoundStatements:
    types(`class_declaration object_declaration companion_object if_expression for_statement while_statement
    do_while_statement when_entry catch_block`),

  functions,
  signatures: {
    function_declaration: signature,
    secondary_constructor: (node) => ({ ...signature(node), name: 'constructor' }),
    anonymous_initializer: () => ({ name: 'init' }),
  },
  classes: {
    class_declaration: named,
    object_declaration: named,
    companion_object: (node) => ({ name: node.field('name')?.text ?? 'Companion', keyOnly: true }),
    enum_entry: (node) => ({ name: node.part('identifier')?.text, keyOnly: true }),
    object_literal: () => ({}),
    annotated_lambda: route,
  },
  decorators: types('annotation'),
  decoratorLists: types(),
  items: types('class_declaration object_declaration'),
  assignments: {
    property_declaration: propertyValues,
    assignment: assignment('left', 'right'),
    annotated_lambda: labelledLambda,
  },

  parentheses: types('parenthesized_expression'),
  wrappers: {
    unary_expression: asserted,
    as_expression: field('left'),
    call_expression: beforeTrailingLambda,
    user_type: (node) => (identifiers(node).length === 1 ? node.part('identifier') : undefined),
  },
  members: { navigation_expression: navigation, index_expression: keyed, user_type: qualifiedType },
  calls: {
    call_expression: invocation,
    constructor_invocation: invocation,
    infix_expression: infix,
    callable_reference: reference,
    navigation_expression: reference,
  },
  callMethods: ['invoke'],

  imports,

  scopes: new Set([
    ...functions,
    ...types('block class_declaration class_body enum_class_body for_statement catch_block'),
  ]),
  binders: {
    import: importBindings,
    property_declaration: property,
    parameter,
    class_parameter: parameter,
    lambda_parameters: ({ parts }) => parts.flatMap(parameter),
    type_alias: typeAlias,
    assignment: reassignment,
    class_declaration: declaresName,
    object_declaration: declaresName,
    function_declaration: (node) => bind(node.field('name'), 'nearest', { only: 'called' }),
  },
  wildcard: /\.\*/g,
  typing: {
    declaredTypes: { parameter: declaredType, class_parameter: declaredType, variable_declaration: declaredType },
    expressionTypes: { as_expression: field('right') },
    records: types('class_declaration object_declaration'),
    declaresField: ({ type, parent }) => type === 'class_parameter' || parent?.parent?.type === 'class_body',
    self: ['this'],
    methods: types('function_declaration'),
  },

  logicalOperators: ['&&', '||'],
  writes: {
    assignment: inField('left'),
    value_argument: (_, child) => child.next?.text === '=',
    variable_declaration: always,
    qualified_identifier: always,
    user_type: always,
  },

  canonicalForms: {},
  details: {
    isOptional: anyOf(
      `modifiers modifiers:* type_arguments type_parameters function_declaration:': function_declaration:user_type
      function_declaration:nullable_type function_body:'=`,
    ),
    operands: { unary_expression: asserted, as_expression: field('left') },
    aliases: { '': ({ text }) => (text === '?.' ? "'." : undefined) },
    block: 'block',
    isBody,
  },
};
