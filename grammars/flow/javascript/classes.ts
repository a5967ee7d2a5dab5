/** Classes, and TypeScript's interfaces and object types, which say what a member's type is. */

import { type Node, types } from '../../tree/node.js';
import type { Naming } from '../context.js';
import type { ClassDefinition, Register, Role } from '../ir.js';
import type { Context } from './context.js';
import { defineFunction, isProperty, takeReceiver } from './functions.js';
import { keyOf } from './patterns.js';
import { annotationOf, decoratorsOf, pathOf, plainKey, typeOf } from './syntax.js';

const FIELDS = types('field_definition public_field_definition property_signature');
const METHODS = types('method_definition abstract_method_signature');

export function lowerClass(context: Context, node: Node, naming: Naming = {}): Register {
  const { builder } = context;
  const own = node.field('name')?.text;
  const members = node.field('body')?.parts ?? [];
  const definition = definitionOf(node, own ?? naming.name ?? '');
  const value = builder.class(definition);
  const lowerBody = (): void => {
    if (own !== undefined) builder.write(builder.declare(own), value, node.field('name') ?? node);
    for (const base of basesOf(context, node)) builder.emit({ op: 'extend', class: value, base }, node);
    for (const member of members) declareMember(context, definition, member, METHODS.has(member.type));
    defineInitializer(context, definition, members);
    for (const member of members) runStatic(context, definition, value, member);
  };
  if (node.type === 'class') builder.scoped(lowerBody);
  else lowerBody();
  return decorated(context, node, value);
}

/** A type and a value may share a name, and then the value keeps it. */
export function lowerType(context: Context, node: Node): void {
  const { builder } = context;
  const name = node.field('name')?.text ?? '';
  if (builder.lookup(name)) return;
  const body = node.field('body') ?? node.field('value');
  const parts = body?.type === 'intersection_type' ? body.parts : body ? [body] : [];
  const definition = definitionOf(node, name);
  const value = builder.class(definition);
  builder.write(builder.declare(name), value, node);
  for (const part of [...parts, ...(node.part('extends_type_clause')?.parts ?? [])]) {
    const base = typeAsValue(context, part);
    if (base !== undefined) builder.emit({ op: 'extend', class: value, base }, part);
    if (part.type !== 'object_type' && part.type !== 'interface_body') continue;
    for (const member of part.parts) declareMember(context, definition, member, member.type === 'method_signature');
  }
}

function definitionOf(node: Node, name: string): ClassDefinition {
  const annotations = decoratorsOf(node).map(annotationOf);
  return { name, span: node, annotations, fields: [], methods: [], isOpen: false };
}

function basesOf(context: Context, node: Node): Register[] {
  return (node.part('class_heritage')?.parts ?? []).flatMap((clause) => {
    if (clause.type === 'implements_clause') return clause.parts.flatMap((type) => typeAsValue(context, type) ?? []);
    return context.expression(clause.type === 'extends_clause' ? clause.field('value') : clause);
  });
}

function typeAsValue({ builder }: Context, node: Node): Register | undefined {
  const [first, ...rest] = typeOf(node)?.path ?? [];
  if (first === undefined) return undefined;
  return rest.reduce((object, key) => builder.load(object, key, node), builder.read(first, node));
}

function nameNodeOf(member: Node): Node | undefined {
  return member.field('name') ?? member.field('property');
}

function nameOf(member: Node): string {
  const written = nameNodeOf(member);
  return `${plainKey(written) ?? pathOf(written?.parts[0]).join('.')}`;
}

function isStatic(member: Node): boolean {
  return member.token('static') !== undefined;
}

function roleOf(member: Node, name: string): Role {
  if (member.token('get')) return 'getter';
  if (member.token('set')) return 'setter';
  if (isStatic(member)) return 'static';
  return name === 'constructor' ? 'constructor' : 'method';
}

function declareMember(context: Context, definition: ClassDefinition, member: Node, isMethod: boolean): void {
  const name = isMethod || FIELDS.has(member.type) ? nameOf(member) : undefined;
  if (name === undefined) return;
  if (!isMethod) {
    if (!isStatic(member)) definition.fields.push({ name, type: typeOf(member.field('type')) });
    return;
  }
  const role = roleOf(member, name);
  definition.methods.push(defineFunction(context, member, { name, qualifier: definition.name, role }));
  for (const parameter of role === 'constructor' ? (member.field('parameters')?.parts ?? []) : []) {
    if (!isProperty(parameter)) continue;
    definition.fields.push({ name: parameter.field('pattern')?.text ?? '', type: typeOf(parameter.field('type')) });
  }
}

function defineInitializer(context: Context, definition: ClassDefinition, members: readonly Node[]): void {
  const fields = members.filter((member) => FIELDS.has(member.type) && !isStatic(member) && member.field('value'));
  const body = fields[0]?.parent;
  if (!body) return;
  const { builder } = context;
  const signature = { span: body.span, name: definition.name, role: 'initializer' } as const;
  const initializer = builder.define(signature, () => {
    takeReceiver(context, body);
    for (const field of fields) setField(context, definition, builder.read('this', field), field);
  });
  definition.methods.push(initializer);
}

function setField(context: Context, definition: ClassDefinition, object: Register, field: Node): void {
  const value = context.expression(field.field('value'), { name: nameOf(field), qualifier: definition.name });
  context.builder.store(object, keyOf(context, nameNodeOf(field)), value, field);
}

function runStatic(context: Context, definition: ClassDefinition, value: Register, member: Node): void {
  const { builder } = context;
  const isField = FIELDS.has(member.type) && isStatic(member);
  if (!isField && member.type !== 'class_static_block') return;
  builder.scoped(() => {
    builder.write(builder.declare('this'), value, member);
    if (isField) setField(context, definition, value, member);
    else context.statement(member.field('body'));
  });
}

function decorated(context: Context, node: Node, undecorated: Register): Register {
  return decoratorsOf(node).reduceRight((value, each) => {
    return context.builder.emit({ op: 'decorate', decorator: context.expression(each.parts[0]), value }, each);
  }, undecorated);
}
