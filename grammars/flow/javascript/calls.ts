/** Whatever calls something: a call, `new`, a tagged template and a JSX element. */

import type { Node } from '../../tree/node.js';
import type { Naming } from '../context.js';
import type { Argument, Call, Register } from '../ir.js';
import type { Context } from './context.js';
import { loadedBy } from './modules.js';
import { memberOf } from './patterns.js';
import { FUNCTION_VALUES, pathOf, plainString, unwrapped } from './syntax.js';

export function lowerCall(context: Context, node: Node, naming: Naming): Register {
  const { builder } = context;
  const specifier = loadedBy(context, node);
  if (specifier !== undefined) return builder.import(specifier, [], node);

  const callee = unwrapped(node.field('function') ?? node.field('constructor') ?? node);
  const target = calleeOf(context, callee);
  const isNew = node.type === 'new_expression';
  const call = (): Register => {
    const given = argumentsOf(context, node.field('arguments'), callee, naming);
    return builder.call({ ...target, arguments: given, isNew, isDiscarded: isDiscarded(node) }, node);
  };
  // `auth?.check()` and `check?.()` may call nothing.
  const optional = isOptional(node) ? target.callee : isOptional(callee) ? target.receiver : undefined;
  if (optional === undefined) return call();
  const isAbsent = builder.control.test(() => builder.operate('nullish', [optional], node), node);
  return builder.control.choose(isAbsent, () => builder.constant(undefined, node), call, node);
}

function isOptional(node: Node): boolean {
  return (node.part('optional_chain') ?? node.token('?.')) !== undefined;
}

function isDiscarded({ parent }: Node): boolean {
  return parent?.type === 'expression_statement' || (parent?.type === 'await_expression' && isDiscarded(parent));
}

function calleeOf(context: Context, node: Node): Pick<Call, 'callee' | 'receiver'> {
  const { builder } = context;
  if (node.type === 'super') {
    return {
      callee: builder.load(context.expression(node), 'constructor', node),
      receiver: builder.read('this', node),
    };
  }
  const member = memberOf(context, node);
  if (!member) return { callee: context.expression(node) };
  const receiver = node.field('object')?.type === 'super' ? builder.read('this', node) : member.object;
  return { callee: builder.load(member.object, member.key, node), receiver };
}

function argumentsOf(context: Context, list: Node | undefined, callee: Node, naming: Naming): Argument[] {
  if (list?.type === 'template_string') {
    const parts = list.parts.filter(({ type }) => type === 'template_substitution');
    return [context.builder.opaque(list), ...parts.map((part) => context.expression(part.parts[0]))].map((value) => {
      return { value };
    });
  }
  const label = plainString(list?.parts[0]);
  // What `const POST = withTeam(async () => …)` wraps is known by that name, and `rows = ids.map(…)` names nothing.
  const inherited = context.builder.isTopLevel || naming.qualifier !== undefined ? naming : {};
  const route = label === undefined ? undefined : `${pathOf(callee).join('.')}('${label}')`;
  return (list?.parts ?? []).map((part) => {
    if (part.type === 'spread_element') return { value: context.expression(part.parts[0]), spread: 'positions' };
    const isRouted = route !== undefined && (FUNCTION_VALUES.has(part.type) || part.type === 'call_expression');
    return { value: context.expression(part, isRouted ? { route } : { ...inherited, route: naming.route }) };
  });
}

/** An element calls its tag with one object: its attributes and its children. */
export function lowerElement(context: Context, node: Node): Register {
  const { builder } = context;
  const opening = node.field('open_tag') ?? node;
  const tag = opening.field('name');
  const isComponent = tag !== undefined && (tag.type === 'member_expression' || /^[A-Z]/.test(tag.text));
  const callee = isComponent ? context.expression(tag) : builder.opaque(opening);
  const object = builder.object('record', opening);
  for (const attribute of opening.fields('attribute')) {
    const [name, written] = attribute.parts;
    if (name?.type === 'spread_element') {
      builder.emit({ op: 'spread', object, source: context.expression(name.parts[0]), except: [] }, attribute);
    } else if (name) {
      builder.store(object, name.text, written ? context.expression(written) : builder.constant(true, name), attribute);
    }
  }
  const children = node.parts
    .filter(
      ({ type }) => node !== opening && (type === 'jsx_expression' || /^jsx_(?:self_closing_)?element$/.test(type)),
    )
    .map((child) => ({ value: context.expression(child) }));
  const [only, second] = children;
  if (only) builder.store(object, 'children', second ? builder.list(children, node) : only.value, node);
  return builder.call({ callee, arguments: [{ value: object }], isElement: true }, opening);
}
