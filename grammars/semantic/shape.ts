/**
 * The one reading of a tree that code and code patterns share. A token is labelled `'` and its text, a run of text in
 * a string `"` and its value, and anything else by its type.
 */

import type { Shape, Span } from '../facts.js';
import { hashIfLong } from '../text/hash.js';
import { numberValue, stringValue } from '../tree/literals.js';
import { type Node, types } from '../tree/node.js';
import { isInvented } from './recovery.js';
import { lookup, type Syntax } from './syntax.js';

const SEPARATORS = types(', ;');
const BODY_FIELDS = types('body consequence alternative');
const BRACKETS = types('( ) [ ] { }');
export const NAME_TYPE = /identifier(?:_pattern)?$|^(?:predefined|primitive|integral|floating_point)_type$/;
/** With a single child, these say nothing that it does not. */
const HOLDERS = types('expression_statement required_parameter literal_element value_argument');

/** A shape whose children are worked out only if the depth asked for reaches them. */
interface LazyShape extends Omit<Shape, 'children'> {
  children?: () => LazyShape[];
  isWrapper?: boolean;
  /** What it was made from, where that may be an abbreviation. */
  written?: Node;
}

/** A pattern may pass over a cast, so it takes up next to none of the depth. */
const WRAPPER_DEPTH = 1 / 16;

/** Where it `expands`, a pattern in either the long or the short form fits what the code abbreviates. */
export function shapeOf(syntax: Syntax, node: Node, depth = Number.POSITIVE_INFINITY, expands = false): Shape {
  const shallow = ({ children, isWrapper, written, ...shape }: LazyShape): Shape => ({ ...shape, children: [] });
  const plain = lazyShapeOf(syntax, node);
  const lazy = expands ? longhandOf(syntax, node, loosened(syntax, { ...plain, written: node })) : plain;
  const root = shallow(lazy);
  const pending: [LazyShape, Shape, number][] = [[lazy, root, depth]];
  for (const [{ children, isWrapper }, shape, levels] of pending) {
    for (const part of levels > (isWrapper ? -1 : 0) && children ? children() : []) {
      const child = expands ? expanded(syntax, loosened(syntax, part)) : part;
      const inner = shallow(child);
      shape.children.push(inner);
      pending.push([child, inner, isWrapper ? levels - WRAPPER_DEPTH : Math.ceil(levels) - 1]);
    }
  }
  return root;
}

/** What is left of a node without the parentheses, braces and statement that merely hold it. */
export function withoutHolders(syntax: Syntax, node: Node): Node {
  for (let at = node; ; ) {
    const isHolder = HOLDERS.has(at.type) && at.children.every((child) => child === at.parts[0] || isNoise(child));
    const hasOptionalBraces = at.type === 'block' && lookup(syntax.canonicalForms, at) !== undefined;
    const [only, another] = isHolder || hasOptionalBraces || syntax.parentheses.has(at.type) ? at.parts : [];
    if (!only || another) return at;
    at = only;
  }
}

export function isIdentifier(node: Node): boolean {
  return NAME_TYPE.test(node.type) && node.parts.length === 0;
}

function lazyShapeOf(syntax: Syntax, written: Node): LazyShape {
  const node = withoutHolders(syntax, written);
  const { type, span } = node;
  const canonical = lookup(syntax.canonicalForms, node);
  if (typeof canonical === 'string') return token(canonical, span);
  if (syntax.strings.has(type)) return stringShape(syntax, node);
  if (syntax.numbers.has(type)) return token(numberValue(node.text), span);
  const alias = lookup(syntax.details?.aliases ?? {}, node);
  if (type === '' || isIdentifier(node) || node.children.length === 0)
    return { ...token(node.text.replace(/\s+/g, ' '), span), alias };
  const operand = lookup(syntax.details?.operands ?? {}, node);
  return {
    label: type,
    span,
    alias,
    isWrapper: operand !== undefined,
    children: () => childrenOf(syntax, node, operand),
  };
}

export function isBody({ details }: Pick<Syntax, 'details'>, node: Node): boolean {
  return details?.isBody?.(node) ?? BODY_FIELDS.has(node.fieldName);
}

function loosened({ details }: Syntax, shape: LazyShape): LazyShape {
  const { written } = shape;
  if (!written || !details?.inContext) return shape;
  const { isOptional, operands = {}, aliases = {} } = details.inContext;
  const isOperand = written.parent && lookup(operands, written.parent) === written;
  return {
    ...shape,
    role: isOperand ? 'operand' : isOptional?.(written) ? 'optional' : shape.role,
    alias: lookup(aliases, written) ?? shape.alias,
    isWrapper: shape.isWrapper || lookup(operands, written) !== undefined,
  };
}

function expanded({ blocks, details }: Syntax, shape: LazyShape): LazyShape {
  const { written, span } = shape;
  if (!written) return shape;
  const isBareBody = details?.block && !blocks.has(written.type) && isBody({ details }, written);
  if (!isBareBody) return longhandOf({ details }, written, shape);
  const children = (): LazyShape[] => [{ ...shape, written: undefined, role: 'operand' }];
  return { label: details.block ?? '', span, isWrapper: true, children };
}

function longhandOf({ details }: Pick<Syntax, 'details'>, node: Node, shape: LazyShape): LazyShape {
  const label = details?.shorthands?.[node.type];
  if (!label) return shape;
  const children = (): LazyShape[] =>
    [node.text, ':', node.text].map((text) => ({ ...token(text, node.span), role: 'optional' }));
  return { label, alias: shape.label, span: node.span, children };
}

function token(text: string, span: Span): LazyShape {
  return { label: `'${hashIfLong(text)}`, span };
}

function childrenOf(syntax: Syntax, node: Node, operand?: Node): LazyShape[] {
  const keepsBrackets = node.type === 'dimensions' || (node.type === 'token_tree' && node.parent?.type === node.type);
  const shapes = node.children
    .flatMap((child) => (child.type === 'statement_list' ? child.children : child))
    .filter((child) => !isNoise(child) && (keepsBrackets || child.type !== '' || !BRACKETS.has(child.text)))
    .map((child): LazyShape => {
      const lazy = lazyShapeOf(syntax, child);
      lazy.written = child;
      if (child === operand) lazy.role = 'operand';
      else if (syntax.details?.isOptional(child)) lazy.role = 'optional';
      // `a => b` is `(a) => b`.
      const isBare = node.type === 'arrow_function' && node.field('parameter') === child;
      return isBare ? { label: 'formal_parameters', span: child.span, children: () => [lazy] } : lazy;
    })
    .filter(({ label }) => label !== "'");
  // `new A` is `new A()`.
  if (node.type === 'new_expression' && !node.field('arguments')) {
    shapes.push({ label: 'arguments', span: { start: node.end, end: node.end } });
  }
  return shapes;
}

function isNoise(node: Node): boolean {
  if (node.type === '') return SEPARATORS.has(node.text) || node.text.trim() === '';
  return node.isTrivia || node.type === 'empty_statement' || isInvented(node);
}

/** Its runs of text, and the code between them. */
function stringShape(syntax: Syntax, node: Node): LazyShape {
  const interpolations = node.parts.filter(({ type }) => syntax.interpolations.has(type));
  const prefix = /^[a-z]*/i.exec(node.text)?.[0].toLowerCase().replace(/[ur]/g, '') ?? '';
  const children = (): LazyShape[] =>
    stringValue(node, interpolations, () => '\0')
      .split('\0')
      .flatMap((value, index) => {
        const interpolation = interpolations[index];
        const span = { start: interpolations[index - 1]?.end ?? node.start, end: interpolation?.start ?? node.end };
        return [
          ...(value ? [{ label: `"${hashIfLong(value)}`, span }] : []),
          ...(interpolation ? [lazyShapeOf(syntax, interpolation)] : []),
        ];
      });
  const isTemplate = interpolations.length > 0 && node.type === 'template_string';
  return { label: isTemplate ? node.type : `${prefix}string`, span: node.span, children };
}
