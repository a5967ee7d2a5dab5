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
  member,
  named,
  namesIn,
  namespace,
  type Qualifier,
  type Syntax,
} from '../../semantic/syntax.js';
import { C_COMMENTS } from '../../text/syntax.js';
import { type Node, types } from '../../tree/node.js';
import type { Language } from '../language.js';
import { tokens } from './macros.js';
import { absolutePath, imports, modules } from './modules.js';
import { isTest } from './tests.js';

const functions = types('function_item function_signature_item closure_expression');
const CONTROLS = 'if_expression while_expression for_expression match_arm';

/** `&mut ledger::Book<T>` is `Book`. */
function typeName(type: Node | undefined): string {
  let at = type;
  for (let inner = at; inner; inner = at.field('type') ?? at.field('name') ?? at.field('trait')) at = inner;
  return at?.text.replace(/\s+/g, '') ?? '';
}

/** `From<A>` and `From<B>` give one type two functions called `from`, so the key keeps the trait's arguments. */
function implemented(impl: Node): Qualifier {
  const name = typeName(impl.field('type'));
  const trait = impl.field('trait');
  const parameters = trait?.field('type_arguments')?.text.replace(/\s+|,\s*(?=>)/g, '') ?? '';
  return { name, key: trait ? `<${name} as ${typeName(trait)}${parameters}>` : name };
}

function macroCall(node: Node): Call | undefined {
  const callee = node.field('macro');
  return callee && { callee, arguments: node.part('token_tree') };
}

function segmentsOf(path: Node | undefined): string[] {
  const segments: string[] = [];
  let at = path;
  for (; at?.type === 'scoped_identifier'; at = at.field('path')) segments.unshift(at.field('name')?.text ?? '');
  return at ? [at.text, ...segments] : segments;
}

function useTree(declaration: Node): Binding[] {
  const bindings: Binding[] = [];
  const pending: [Node | undefined, string[]][] = [[declaration.field('argument'), []]];
  for (const [node, prefix] of pending) {
    if (node?.type === 'use_list') for (const part of node.parts) pending.push([part, prefix]);
    else if (node?.type === 'scoped_use_list') {
      pending.push([node.field('list'), [...prefix.slice(-32), ...segmentsOf(node.field('path'))]]);
    } else if (node?.type === 'use_wildcard') {
      bindings.push({ name: '*', scope: 'nearest', module: [...prefix, ...segmentsOf(node.parts[0])], relative: true });
    } else if (node) {
      const path = node.type === 'use_as_clause' ? node.field('path') : node;
      const module = [...prefix, ...(path?.type === 'self' ? [] : segmentsOf(path))];
      const members = module.splice(-1);
      const name = node.field('alias')?.text ?? members[0] ?? '';
      bindings.push({ name, scope: 'nearest', module, members, relative: true });
    }
  }
  return bindings;
}

function externCrate(node: Node): Binding[] {
  const name = node.field('name');
  return name ? bind(node.field('alias') ?? name, 'nearest', { module: [], members: [name.text] }) : [];
}

function declared(pattern: Node | undefined, scope: Binding['scope'], from?: number): Binding[] {
  const names = namesIn(pattern, (node) => {
    if (node.type === 'field_pattern') return [node.field('pattern') ?? node.field('name')];
    if (!node.type.endsWith('_pattern') && node.type !== 'closure_parameters') return [];
    return node.parts.filter((part) => part !== node.field('type') && part !== node.field('condition'));
  });
  return names.flatMap((name) => bind(name, scope, { from }));
}

function letBindings(node: Node): Binding[] {
  const pattern = node.field('pattern');
  const value = node.field('value');
  const from = node.end;
  if (pattern?.type === 'identifier') return bind(pattern, 'nearest', { value, from });
  const fields = pattern?.type === 'struct_pattern' ? pattern.parts : [];
  const keys = new Map(fields.map((part) => [part.field('pattern') ?? part.field('name'), part.field('name')?.text]));
  return declared(pattern, 'nearest', from).map((binding) => {
    const key = keys.get(binding.node);
    return key ? { ...binding, value, members: [key] } : binding;
  });
}

function itemAlias(valueField: string): (node: Node) => Binding[] {
  return (node) => bind(node.field('name'), 'nearest', { value: node.field(valueField) });
}

/** rustfmt adds or removes the braces around a closure's or a match arm's one expression. */
function withoutOptionalBraces(block: Node): readonly Node[] | undefined {
  const isOptional = ['closure_expression', 'match_arm'].includes(block.parent?.type ?? '');
  return isOptional && block.parts.length === 1 ? block.parts : undefined;
}

const syntax: Syntax = {
  strings: types('string_literal raw_string_literal'),
  stringLike: types('char_literal'),
  interpolations: types(),
  numbers: types('integer_literal float_literal'),

  blocks: types('source_file block declaration_list match_block field_declaration_list enum_variant_list'),
  compoundStatements: types(`${CONTROLS} match_expression`),

  functions,
  signatures: {},
  classes: { impl_item: implemented, trait_item: named, struct_item: named, enum_item: named, mod_item: namespace },
  decorators: types('attribute_item'),
  decoratorLists: types(),
  items: types(`struct_item enum_item union_item impl_item trait_item mod_item const_item static_item type_item
    field_declaration enum_variant macro_definition`),
  assignments: {
    let_declaration: assignment('pattern', 'value'),
    assignment_expression: assignment('left', 'right'),
    const_item: assignment('name', 'value'),
    static_item: assignment('name', 'value'),
    field_initializer: assignment('field', 'value'),
  },

  parentheses: types('parenthesized_expression'),
  wrappers: {
    try_expression: firstPart,
    await_expression: firstPart,
    bracketed_type: firstPart,
    qualified_type: field('type'),
    generic_type: field('type'),
    generic_function: field('function'),
    type_cast_expression: field('value'),
    reference_expression: field('value'),
    unary_expression: (node) => (node.token('*') ? node.parts[0] : undefined),
  },
  members: {
    field_expression: member('value', 'field'),
    scoped_identifier: member('path', 'name'),
    scoped_type_identifier: member('path', 'name'),
  },
  calls: { call_expression: call('function'), macro_invocation: macroCall },
  tokens,

  imports,
  absolutePath,
  isTest,

  scopes: new Set([...functions, ...types(`block mod_item impl_item trait_item ${CONTROLS}`)]),
  // A method is reached through `Self`, so its name hides nothing from the bodies beside it.
  closedScopes: types('impl_item trait_item'),
  binders: {
    use_declaration: useTree,
    extern_crate_declaration: externCrate,
    let_declaration: letBindings,
    let_condition: (node) => declared(node.field('pattern'), 'nearest', node.end),
    parameter: (node) => declared(node.field('pattern'), 'nearest'),
    closure_parameters: (node) => declared(node, 'nearest'),
    match_pattern: (node) => declared(node, 'nearest'),
    for_expression: (node) => declared(node.field('pattern'), node, node.field('body')?.start),
    assignment_expression: (node) =>
      node.field('left')?.type === 'identifier'
        ? bind(node.field('left'), 'declared', { value: node.field('right') })
        : [],
    function_item: declaresName,
    const_item: itemAlias('value'),
    static_item: itemAlias('value'),
    type_item: itemAlias('type'),
  },
  wildcard: /[:,{]\s*\*(?=\s*[;,}])/g,
  typing: {
    declaredTypes: fieldOfEach('type', 'parameter let_declaration field_declaration const_item static_item'),
    expressionTypes: { type_cast_expression: field('type'), struct_expression: field('name') },
    records: types('struct_item impl_item trait_item'),
    declaresField: ({ type }) => type === 'field_declaration',
    self: ['self', 'Self'],
  },

  logicalOperators: ['&&', '||', '&', '|'],
  writes: { assignment_expression: inField('left'), compound_assignment_expr: inField('left') },

  canonicalForms: { block: withoutOptionalBraces },
  details: {
    isOptional: anyOf(`visibility_modifier function_modifiers function_modifiers:* type_parameters where_clause
      function_item:'-> function_item:return_type closure_expression:'-> closure_expression:return_type 'move
      let_declaration:': let_declaration:type let_declaration:mutable_specifier`),
    operands: {
      type_cast_expression: firstPart,
      generic_function: firstPart,
      generic_type: firstPart,
      generic_type_with_turbofish: firstPart,
    },
    shorthands: { shorthand_field_initializer: 'field_initializer' },
  },
};

export const rust: Language = {
  name: 'rust',
  aliases: ['rs'],
  extensions: ['rs'],
  grammar: { name: 'rust', sha256: 'f65f354215611fd94ad34134b3427eb3d58cbb745df7b6509ba722184db73d57' },
  testFiles: ['**/{*_test,tests}.rs'],
  text: { comments: C_COMMENTS },
  syntax,
  patterns: {
    surroundings: [
      'fn f() { … }',
      'fn f() { …; }',
      'type A = …;',
      'fn f() { match a { …, } }',
      'struct A { … }',
      'fn f() { A { … } }',
    ],
    metavariables: ['…', '…;', '…!();', '… => 0,', '…: A'],
    unordered: types('field_initializer'),
  },
  modules,
};
