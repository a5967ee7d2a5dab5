import type { Node } from '../../tree/node.js';
import { type Naming, operatorOf } from '../context.js';
import type { Condition } from '../control.js';
import type { Argument, Register } from '../ir.js';
import { lowerCall, lowerElement } from './calls.js';
import { lowerClass } from './classes.js';
import type { Context } from './context.js';
import { lowerFunction } from './functions.js';
import { isExports, readExports } from './modules.js';
import { assign, keyOf, memberOf, namingOf, typed } from './patterns.js';
import { plainString, unwrapped } from './syntax.js';

type Lower = (context: Context, node: Node, naming: Naming) => Register;

const SHORT_CIRCUITS = new Map<string, 'and' | 'or' | 'coalesce'>([
  ['&&', 'and'],
  ['||', 'or'],
  ['??', 'coalesce'],
]);

const inner: Lower = (context, node, naming) => context.expression(node.parts[0], naming);
const opaque: Lower = ({ builder }, node) => builder.opaque(node);

const name: Lower = (context, node) =>
  isExports(context, node) ? readExports(context, node) : context.builder.read(node.text, node);

const member: Lower = (context, node) => {
  const found = memberOf(context, node);
  return found ? context.builder.load(found.object, found.key, node) : readExports(context, node);
};

const text: Lower = (context, node) => {
  const value = plainString(node);
  if (value !== undefined) return context.builder.constant(value, node);
  const parts = node.parts.filter(({ type }) => type === 'template_substitution');
  const operands = parts.map((part) => context.expression(part.parts[0]));
  return context.builder.operate('combine', operands, node);
};

const EXPRESSIONS: Record<string, Lower> = {
  identifier: name,
  shorthand_property_identifier: name,
  this: name,
  super: ({ builder }, node) => builder.emit({ op: 'super' }, node),
  undefined: ({ builder }, node) => builder.constant(undefined, node),
  null: ({ builder }, node) => builder.constant(null, node),
  true: ({ builder }, node) => builder.constant(true, node),
  false: ({ builder }, node) => builder.constant(false, node),
  number: ({ builder }, node) => builder.constant(Number(node.text.replace(/_|n$/g, '')), node),
  string: text,
  template_string: text,
  regex: opaque,
  meta_property: opaque,
  import: opaque,
  private_property_identifier: opaque,

  parenthesized_expression: inner,
  non_null_expression: inner,
  satisfies_expression: inner,
  instantiation_expression: inner,
  jsx_expression: inner,
  spread_element: inner,
  as_expression: (context, node, naming) => typed(context, inner(context, node, naming), node.parts[1]),
  type_assertion: (context, node) => typed(context, context.expression(node.parts[1]), node.parts[0]?.parts[0]),
  sequence_expression: (context, node) => node.parts.reduce((_, part) => context.expression(part), 0),

  member_expression: member,
  subscript_expression: member,
  call_expression: lowerCall,
  new_expression: lowerCall,
  jsx_element: lowerElement,
  jsx_self_closing_element: lowerElement,
  function_expression: lowerFunction,
  generator_function: lowerFunction,
  arrow_function: lowerFunction,
  class: lowerClass,
  object,
  array,

  await_expression: (context, node) => context.builder.emit({ op: 'await', value: inner(context, node, {}) }, node),
  yield_expression: (context, node) => {
    const { builder } = context;
    const source = inner(context, node, {});
    const value = node.token('*') ? builder.emit({ op: 'element', source, part: 'item' }, node) : source;
    return builder.emit({ op: 'yield', value }, node);
  },
  ternary_expression: (context, node, naming) =>
    context.builder.control.choose(
      context.condition(node.field('condition')),
      () => context.expression(node.field('consequence'), naming),
      () => context.expression(node.field('alternative'), naming),
      node,
    ),
  unary_expression: unary,
  binary_expression: (context, node) =>
    binary(context, operatorOf(node), context.expression(node.field('left')), node.field('right'), node),
  assignment_expression: (context, node) => {
    const value = context.expression(node.field('right'), namingOf(node.field('left')));
    assign(context, node.field('left'), value);
    return value;
  },
  augmented_assignment_expression: (context, node) =>
    update(context, node.field('left') ?? node, (old) =>
      binary(context, operatorOf(node).slice(0, -1), old, node.field('right'), node),
    ).after,
  update_expression: (context, node) => {
    const { builder } = context;
    const { before, after } = update(context, node.field('argument') ?? node, (old) =>
      builder.binary(operatorOf(node).charAt(0), old, builder.constant(1, node), node),
    );
    return node.children[0] === node.field('operator') ? after : before;
  },
};

export function lowerExpression(context: Context, node: Node, naming: Naming): Register {
  const lower = EXPRESSIONS[node.type];
  return lower ? lower(context, node, naming) : context.builder.unknown(node.type, node);
}

export function lowerCondition(context: Context, written: Node): Condition {
  const { control } = context.builder;
  const node = unwrapped(written);
  const operator = node.type === 'unary_expression' || node.type === 'binary_expression' ? operatorOf(node) : '';
  const side = (field: string): Condition => context.condition(node.field(field));
  if (operator === '!') return control.not(side('argument'));
  if (operator === '&&') return control.and(side('left'), side('right'));
  if (operator === '||') return control.or(side('left'), side('right'));
  return control.test(() => context.expression(node), node);
}

function unary(context: Context, node: Node): Register {
  const { builder } = context;
  const [operator, argument] = [operatorOf(node), node.field('argument')];
  const removed = operator === 'delete' && argument && memberOf(context, unwrapped(argument));
  if (removed) return builder.emit({ op: 'delete', ...removed }, node);
  const value = context.expression(argument);
  if (operator === 'void') return builder.constant(undefined, node);
  if (operator === '-') return builder.binary('-', builder.constant(0, node), value, node);
  return builder.operate(operator === '!' ? 'not' : operator === 'typeof' ? 'test' : 'combine', [value], node);
}

function binary(context: Context, operator: string, left: Register, written: Node | undefined, at: Node): Register {
  const { builder } = context;
  const kind = SHORT_CIRCUITS.get(operator);
  if (kind) return builder.control.shortCircuit(kind, left, () => context.expression(written), at);
  if ((operator === '==' || operator === '!=') && (written?.type === 'null' || written?.type === 'undefined')) {
    const isAbsent = builder.operate('nullish', [left], at);
    return operator === '==' ? isAbsent : builder.operate('not', [isAbsent], at);
  }
  const right = context.expression(written);
  if (operator === 'in' || operator === 'instanceof') return builder.operate('test', [left, right], at);
  return builder.binary(operator.replace(/^([=!])==$/, '$1='), left, right, at);
}

/** Reads a place and writes it again, evaluating its object once. */
function update(
  context: Context,
  target: Node,
  change: (old: Register) => Register,
): { before: Register; after: Register } {
  const place = memberOf(context, unwrapped(target));
  const before = place ? context.builder.load(place.object, place.key, target) : context.expression(target);
  const after = change(before);
  if (place) context.builder.store(place.object, place.key, after, target);
  else assign(context, target, after);
  return { before, after };
}

function array(context: Context, node: Node): Register {
  const items = node.parts.map((part): Argument => {
    return { value: context.expression(part), spread: part.type === 'spread_element' ? 'positions' : undefined };
  });
  return context.builder.list(items, node);
}

function object(context: Context, node: Node, naming: Naming): Register {
  const { builder } = context;
  const object = builder.object('record', node);
  for (const part of node.parts) {
    if (part.type === 'spread_element') {
      builder.emit({ op: 'spread', object, source: context.expression(part), except: [] }, part);
    } else if (part.isError) builder.unknown(part.type, part);
    else {
      const key = keyOf(context, part.field('key') ?? part.field('name') ?? part);
      const named = { name: typeof key === 'string' ? key : undefined, qualifier: naming.name ?? '' };
      builder.store(object, key, property(context, part, object, named), part);
    }
  }
  return object;
}

/** A getter is run where its object is made, which is near enough for what it reads and calls. */
function property(context: Context, part: Node, receiver: Register, naming: Naming): Register {
  if (part.type !== 'method_definition') return context.expression(part.field('value') ?? part, naming);
  const callee = lowerFunction(context, part, naming);
  return part.token('get') ? context.builder.call({ callee, receiver, arguments: [] }, part) : callee;
}
