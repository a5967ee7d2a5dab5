/** What can be assigned to: a name, a member, or a pattern of them. */

import type { Node } from '../../tree/node.js';
import type { Naming } from '../context.js';
import type { Key, Register } from '../ir.js';
import type { Context } from './context.js';
import { isExports, writeExports } from './modules.js';
import { pathOf, plainKey, typeOf, unwrapped } from './syntax.js';

const IMPLIED_QUALIFIERS = new Set(['this', 'prototype', 'exports', 'module']);

export interface Member {
  object: Register;
  key: Key;
}

/** Evaluates the object and the key of `a.b` or `a[b]`. */
export function memberOf(context: Context, node: Node): Member | undefined {
  if (node.type !== 'member_expression' && node.type !== 'subscript_expression') return undefined;
  if (isExports(context, node)) return undefined;
  const object = context.expression(node.field('object'));
  const index = node.field('index');
  if (!index) return { object, key: node.field('property')?.text ?? '' };
  return { object, key: plainKey(index, true) ?? { register: context.expression(index) } };
}

/** Of a property in an object, a class or a pattern. */
export function keyOf(context: Context, node: Node | undefined): Key {
  return plainKey(node) ?? { register: context.expression(node?.parts[0]) };
}

/** For a function or an object that is assigned to the target. */
export function namingOf(target: Node | undefined): Naming {
  const path = pathOf(target).filter((segment) => !IMPLIED_QUALIFIERS.has(segment));
  return { name: path.at(-1), qualifier: path.at(-2) };
}

/** `declared` is the target's type, from which a pattern's members take theirs. */
export function assign(context: Context, written: Node | undefined, value: Register, declared?: Node): void {
  if (!written) return;
  const { builder } = context;
  const target = unwrapped(written);
  const member = memberOf(context, target);
  if (member) builder.store(member.object, member.key, value, target);
  else if (isExports(context, target)) writeExports(context, value, target);
  else if (target.type === 'object_pattern') assignMembers(context, target, value, declared);
  else if (target.type === 'array_pattern') assignPositions(context, target, value);
  else if (target.type === 'as_expression') assign(context, target.parts[0], value);
  else if (target.type.endsWith('assignment_pattern')) {
    const fallback = (): Register => context.expression(target.field('right'), namingOf(target.field('left')));
    assign(context, target.field('left'), builder.control.shortCircuit('coalesce', value, fallback, target), declared);
  } else if (target.parts.length === 0) builder.write(target.text, typed(context, value, declared), target);
  else builder.unknown(target.type, target);
}

export function typed({ builder }: Context, value: Register, declared: Node | undefined): Register {
  const type = typeOf(declared);
  return declared && type ? builder.emit({ op: 'cast', value, type }, declared) : value;
}

function assignMembers(context: Context, pattern: Node, value: Register, declared: Node | undefined): void {
  const { builder } = context;
  const source = typed(context, value, declared);
  const members = declared?.part('object_type')?.parts ?? [];
  const taken: (string | number)[] = [];
  for (const part of pattern.parts) {
    if (part.type === 'rest_pattern') {
      assignRest(context, part, builder.object('record', part), source, taken);
      continue;
    }
    const key = keyOf(context, part.field('key') ?? part.field('left') ?? part);
    if (typeof key !== 'object') taken.push(key);
    const type = members.find((member) => member.field('name')?.text === key)?.field('type');
    assign(context, part.field('value') ?? part, builder.load(source, key, part), type);
  }
}

function assignPositions(context: Context, pattern: Node, source: Register): void {
  const { builder } = context;
  let index = 0;
  for (const child of pattern.children) {
    if (child.type === '' && child.text === ',') index++;
    else if (child.type === 'rest_pattern') {
      assignRest(context, child, builder.object('list', child), source, [...Array(index).keys()]);
    } else if (pattern.parts.includes(child)) {
      assign(context, child, builder.emit({ op: 'unpack', source, index, isLast: false }, child));
    }
  }
}

function assignRest(
  context: Context,
  rest: Node,
  object: Register,
  source: Register,
  except: (string | number)[],
): void {
  context.builder.emit({ op: 'spread', object, source, except }, rest);
  assign(context, rest.parts[0], object);
}
