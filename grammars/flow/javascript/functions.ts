import type { Node } from '../../tree/node.js';
import type { Signature } from '../builder.js';
import type { Naming } from '../context.js';
import type { FunctionIndex, Register } from '../ir.js';
import type { Context } from './context.js';
import { assign } from './patterns.js';
import { annotationOf, decoratorsOf, namesIn, typeOf } from './syntax.js';

export function lowerFunction(context: Context, node: Node, naming: Naming = {}): Register {
  const { builder } = context;
  const own = node.type === 'method_definition' ? undefined : node.field('name')?.text;
  const create = (): Register =>
    builder.emit(
      { op: 'function', index: defineFunction(context, node, { ...naming, name: naming.name ?? own }) },
      node,
    );
  if (own === undefined || node.type.endsWith('_declaration')) return create();
  // A function expression's own name is seen only inside it.
  return builder.scoped(() => {
    const variable = builder.declare(own);
    const value = create();
    builder.write(variable, value, node);
    return value;
  });
}

export function defineFunction(context: Context, node: Node, given: Partial<Signature>): FunctionIndex {
  const { builder } = context;
  const body = node.field('body');
  const decorators = decoratorsOf(node);
  const signature: Signature = {
    span: { start: Math.min(node.start, decorators[0]?.start ?? node.start), end: node.end },
    nameSpan: node.field('name') ?? node.field('parameters') ?? node.field('parameter'),
    isAsync: node.token('async') !== undefined,
    isGenerator: node.token('*') !== undefined,
    isAbstract: body === undefined,
    annotations: decorators.map(annotationOf),
    returns: typeOf(node.field('return_type')),
    ...given,
  };
  return builder.define(signature, () => {
    if (node.type !== 'arrow_function') takeReceiver(context, node);
    const single = node.field('parameter');
    for (const parameter of single ? [single] : (node.field('parameters')?.parts ?? [])) take(context, parameter);
    if (body?.type === 'statement_block') context.statements(body.parts);
    else if (body) builder.control.return(context.expression(body), body);
  });
}

export function takeReceiver({ builder }: Context, node: Node): void {
  const at = node.field('name') ?? { start: node.start, end: node.start };
  builder.write(builder.declare('this'), builder.parameter({ name: 'this', kind: 'receiver' }, at), at);
  if (!node.text.includes('arguments')) return;
  builder.write(builder.declare('arguments'), builder.parameter({ name: 'arguments', kind: 'all' }, at), at);
}

/** `constructor(private store: Store)` also declares a field. */
export function isProperty(parameter: Node): boolean {
  return (parameter.part('accessibility_modifier') ?? parameter.token('readonly')) !== undefined;
}

function take(context: Context, parameter: Node): void {
  const { builder } = context;
  const isPlain = !parameter.type.endsWith('_parameter');
  const written = (isPlain ? parameter.field('left') : parameter.field('pattern')) ?? parameter;
  if (written.type === 'this') return;
  const pattern = written.type === 'rest_pattern' ? (written.parts[0] ?? written) : written;
  const [declared, fallback] = [parameter.field('type'), parameter.field(isPlain ? 'right' : 'value')];
  const name = pattern.type === 'identifier' ? pattern.text : '';
  const type = typeOf(declared);
  for (const each of namesIn(pattern)) builder.declare(each, name ? type : undefined);
  const annotations = isPlain ? [] : decoratorsOf(parameter).map(annotationOf);
  const value = builder.parameter(
    { name, kind: pattern === written ? 'plain' : 'rest', type, annotations },
    pattern,
    fallback && context.expression(fallback),
  );
  assign(context, pattern, value, name ? undefined : declared);
  if (!isPlain && isProperty(parameter)) builder.store(builder.read('this', pattern), name, value, pattern);
}
