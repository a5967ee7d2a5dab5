import type { Query, Site } from '../facts.js';
import type { ParsedFile } from '../semantic/index.js';
import type { Layout } from '../semantic/layout.js';
import { captures, listed, type Outline, type Outlines, type Resolver } from '../semantic/modules.js';
import { unwrapped } from '../semantic/paths.js';
import {
  type Assignment,
  anyOf,
  assignment,
  type Binding,
  bind,
  type Call,
  call,
  field,
  firstPart,
  type Member,
  member,
  named,
  type Syntax,
} from '../semantic/syntax.js';
import { dotted, type Import, resolved, specified } from '../text/specifier.js';
import { C_COMMENTS } from '../text/syntax.js';
import { withTextIn } from '../topics/foreign.js';
import { stringValue } from '../tree/literals.js';
import { type Node, types } from '../tree/node.js';
import { conventionalSyntax } from './conventional.js';
import { java } from './java.js';
import type { Language } from './language.js';

const CLASSES = ['class_declaration', 'interface_declaration', 'trait_declaration', 'enum_declaration'];
const INCLUDES = ['include_expression', 'include_once_expression', 'require_expression', 'require_once_expression'];
const strings = types('string encapsed_string');
const functions = types('function_definition method_declaration anonymous_function arrow_function');

function segmentsOf(name: Node | undefined): string[] {
  return name?.text.split('\\').filter((segment) => segment.trim() !== '') ?? [];
}

/** `A\B\c` is read from its end, as `A\B` and `c`. */
function qualified(node: Node): Member | undefined {
  const name = node.parts.at(-1);
  return name && { object: node.part('namespace_name')?.parts.at(-1), name };
}

function inNamespace(name: Node): Member | undefined {
  const object = name.parent?.type === 'namespace_name' ? name.previous?.previous : undefined;
  return object && { object, name };
}

function lastTwo({ parts }: Node): Member | undefined {
  const name = parts.at(-1);
  return name && { object: parts.at(-2), name };
}

function staticProperty(node: Node): Member | undefined {
  const name = node.field('name')?.part('name');
  return name && { object: node.field('scope'), name };
}

function keyed({ parts: [object, name] }: Node): Member | undefined {
  return name && strings.has(name.type) ? { object, name } : undefined;
}

function formOf(list: Node | undefined): Call['form'] {
  return list?.part('variadic_placeholder') && 'reference';
}

function functionCall(node: Node): Call | undefined {
  const called = call('function')(node);
  return called && { ...called, form: formOf(called.arguments) };
}

function methodCall(node: Node): Call | undefined {
  const [callee, list] = [node.field('name'), node.field('arguments')];
  const receiver = node.field('object') ?? node.field('scope');
  return callee && { receiver, callee, arguments: list, form: formOf(list) };
}

function creation(node: Node): Call | undefined {
  const [callee] = node.parts;
  return callee && { callee, arguments: node.part('arguments') };
}

function attribute(node: Node): Call | undefined {
  const [callee] = node.parts;
  return callee && { callee, arguments: node.field('parameters'), form: 'annotation' };
}

/** `exit`, `unset` and the like are written as calls, though the grammar gives each a node of its own. */
function construct(node: Node): Call | undefined {
  const [callee] = node.children;
  return callee && { callee, arguments: node.parts[0] };
}

function arrayEntry({ parts: [target, value] }: Node): Assignment[] {
  return target && value && strings.has(target.type) ? [{ target, value }] : [];
}

/** `define('NAME', value)`. */
function defined({ parent, parts: [name, value] }: Node): Assignment[] {
  const target = name?.parts[0];
  const isDefine = /^\\?define$/i.test(parent?.field('function')?.text ?? '');
  return isDefine && target && value && strings.has(target.type) ? [{ target, value }] : [];
}

function usedPath(clause: Node): string[] {
  const group = clause.parent?.type === 'namespace_use_group' ? clause.parent.parent : undefined;
  return [...segmentsOf(group?.part('namespace_name')), ...segmentsOf(clause.parts[0])];
}

function useBindings(declaration: Node): Binding[] {
  const clauses = (declaration.field('body') ?? declaration).parts.filter(({ type }) => type.endsWith('use_clause'));
  return clauses.map((clause) => {
    const module = usedPath(clause);
    const exported = module.pop() ?? '';
    return { name: clause.field('alias')?.text ?? exported, scope: 'nearest', module, members: [exported] };
  });
}

/** A variable stands for a function when it holds that function's name, `f(...)`, or another variable. */
function variable(node: Node): Binding[] {
  const [left, right] = [node.field('left'), node.field('right')];
  if (left?.type !== 'variable_name' || !right) return [];
  const isReference = right.type === 'function_call_expression' && formOf(right.field('arguments'));
  const value = strings.has(right.type) ? right.parts[0] : isReference ? right.field('function') : right;
  return bind(left.parts[0], 'function', { value });
}

function parameter(node: Node): Binding[] {
  return bind(node.field('name')?.parts[0], 'nearest', { only: 'read' });
}

function declaredType({ parent }: Node): Node | undefined {
  return (parent?.type === 'property_element' ? parent.parent : parent)?.field('type');
}

function isAssigned(variableName: Node): boolean {
  const { parent, fieldName } = variableName;
  if (parent?.type.endsWith('assignment_expression')) return fieldName === 'left';
  return fieldName === 'name' && /_parameter$|^property_element$/.test(parent?.type ?? '');
}

/** `require 'a.php'`, or `require __DIR__ . '/a.php'`. */
function included(file: ParsedFile, { parts: [written] }: Node): Import[] {
  const target = written && unwrapped(syntax, written);
  const isBeside = target?.field('left')?.text === '__DIR__';
  const name = isBeside ? target.field('right') : target;
  if (!name || !strings.has(name.type)) return [];
  const module = isBeside ? resolved(`.${stringValue(name)}`, file.path) : specified(stringValue(name), file.path);
  return [{ span: { start: name.start + 1, end: name.end - 1 }, ...module }];
}

function imports(file: ParsedFile): Import[] {
  const used = file.nodesOfType(['namespace_use_clause']).map((clause) => {
    return { span: (clause.parts[0] ?? clause).span, ...dotted(usedPath(clause)) };
  });
  // `\App\Db::open()` needs no `use`, and depends on the namespace all the same.
  const written = file
    .nodesOfType(['qualified_name'])
    .filter((name) => name.parent?.type !== 'namespace_use_clause' && name.part('namespace_name'))
    .map((name) => ({ span: name.span, ...dotted(segmentsOf(name)) }));
  return [...used, ...written, ...file.nodesOfType(INCLUDES).flatMap((node) => included(file, node))];
}

/** What stands outside `<?php … ?>` is a page or a Blade template. */
function answer(file: ParsedFile, query: Query, usual: () => Site[]): Site[] {
  // The tree has no name with a `$` in it, and a rule may still be written with one.
  const [first] = ['call', 'use', 'condition'].includes(query.topic) ? query.spans : [];
  const hasSigil = first !== undefined && file.source.slice(first).startsWith('$');
  return withTextIn(file, query, usual(), (offset) => hasSigil || file.at(offset).type === 'text');
}

function outline(path: string, text: string): Outline {
  const [name = ''] = captures(text, /^(?:<\?php)?\s*namespace +([\w\\]+)/gm);
  const used = captures(text, /^use +(?:function +|const +)?\\?([\w\\]*\w)/gm);
  return {
    imports: used.map((module) => module.replaceAll('\\', '/')),
    mentions: captures(text, /\b([A-Z]\w*)/g),
    declares: captures(path, /([^/.]+)\.\w+$/g),
    package: name.replaceAll('\\', '/'),
  };
}

/** Where files have not been read, a class is looked for in its namespace's folders. Laravel keeps `App` in `app/`. */
function resolver(layout: Layout, outlines: Outlines): Resolver {
  const byNamespace = java.modules.resolver(layout, outlines);
  return (importer, name) => {
    if (/\.php$/.test(name)) return listed(layout.first([name.replace(/^\//, '')]));
    const files = byNamespace(importer, name);
    return files.length > 0 ? files : byNamespace(importer, name.replace(/^App\//, 'app/'));
  };
}

const silenced = { cast_expression: field('value'), error_suppression_expression: firstPart };

const syntax: Syntax = {
  codeOpening: '<?php ',
  former: conventionalSyntax([...functions, ...CLASSES]),

  strings,
  stringLike: types('heredoc nowdoc'),
  interpolations: types(`variable_name member_access_expression nullsafe_member_access_expression subscript_expression
    member_call_expression nullsafe_member_call_expression function_call_expression`),
  numbers: types('integer float'),

  blocks: types('program compound_statement colon_block declaration_list enum_declaration_list switch_block'),
  compoundStatements: new Set([
    ...CLASSES,
    ...types(`namespace_definition if_statement else_if_clause else_clause for_statement foreach_statement
      while_statement do_statement switch_statement catch_clause`),
  ]),

  functions,
  signatures: {},
  classes: { ...Object.fromEntries(CLASSES.map((type) => [type, named])), anonymous_class: () => ({}) },
  decorators: types('attribute_list'),
  decoratorLists: types(),
  items: new Set(CLASSES),
  assignments: {
    assignment_expression: assignment('left', 'right'),
    array_element_initializer: arrayEntry,
    arguments: defined,
    const_element: ({ parts: [target, value] }) => (target && value ? [{ target, value }] : []),
    property_element: assignment('name', 'default_value'),
  },

  // A rule names `$user` as `user`, and an argument with no name only holds its value.
  parentheses: types('parenthesized_expression variable_name argument'),
  wrappers: silenced,
  members: {
    member_access_expression: member('object', 'name'),
    nullsafe_member_access_expression: member('object', 'name'),
    scoped_property_access_expression: staticProperty,
    class_constant_access_expression: lastTwo,
    qualified_name: qualified,
    name: inNamespace,
    subscript_expression: keyed,
  },
  calls: {
    function_call_expression: functionCall,
    member_call_expression: methodCall,
    nullsafe_member_call_expression: methodCall,
    scoped_call_expression: methodCall,
    object_creation_expression: creation,
    attribute,
    ...Object.fromEntries(
      [...INCLUDES, 'exit_statement', 'unset_statement', 'echo_statement', 'print_intrinsic'].map((type) => [
        type,
        construct,
      ]),
    ),
  },

  imports,

  scopes: functions,
  binders: {
    namespace_use_declaration: useBindings,
    assignment_expression: variable,
    simple_parameter: parameter,
    property_promotion_parameter: parameter,
  },
  typing: {
    declaredTypes: { variable_name: declaredType },
    expressionTypes: {},
    records: new Set(CLASSES),
    declaresField: ({ parent }) => /^property_/.test(parent?.type ?? ''),
    self: ['this', 'self', 'static'],
  },

  logicalOperators: ['&&', '||', 'and', 'or'],
  writes: {
    variable_name: isAssigned,
    assignment_expression: (parent, child) => parent.field('left') === child,
  },

  canonicalForms: {},
  details: {
    isOptional: anyOf(`attribute_list visibility_modifier static_modifier final_modifier abstract_modifier
      readonly_modifier class_interface_clause simple_parameter:type function_definition:return_type
      function_definition:': method_declaration:return_type method_declaration:':`),
    operands: silenced,
    block: 'compound_statement',
    aliases: {
      nullsafe_member_call_expression: () => 'member_call_expression',
      nullsafe_member_access_expression: () => 'member_access_expression',
      '': ({ text }) => (text === '?->' ? "'->" : undefined),
      // `\exec` is `exec`.
      qualified_name: ({ parts: [name, more] }) => (name && !more ? `'${name.text}` : undefined),
    },
  },
  answer,
};

export const php: Language = {
  name: 'php',
  extensions: ['php', 'phtml'],
  grammar: { name: 'php', sha256: 'd4df6a6ff08c87c3ec4f9cbb785fe09998a0cb570e03f57d7b19b3acfb146aa7' },
  wasText: true,
  testFiles: ['**/*{Test,Tests,TestCase}.php'],
  text: {
    comments: ['#', ...C_COMMENTS, ['{{--', '--}}'], ['<!--', '-->']],
    quotesAreStrings: true,
    hasSigils: true,
    arrowIsMember: true,
    hasLogicInWords: true,
    ignoresCase: true,
  },
  syntax,
  patterns: {
    surroundings: [
      '<?php f(…);',
      '<?php …;',
      '<?php try {} …',
      '<?php class A { … }',
      '<?php … class A {}',
      '<?php […];',
    ],
    metavariables: ['…', '…;'],
    unordered: types('argument array_element_initializer attribute_list'),
    reserved: /^\$(?:GLOBALS|_(?:GET|POST|REQUEST|COOKIE|SESSION|SERVER|FILES|ENV))$/,
    prefixFor: (before) =>
      /\b(?:function|class|interface|trait|extends)\s+$|(?:->|::|#\[|\bcatch\s*\()$/.test(before) ? '' : '$',
  },
  modules: { ...java.modules, outline, resolver, signs: String.raw`\b(?:use|namespace|require|include)|\w\\\w` },
};
