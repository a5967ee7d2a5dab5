/** Walks a tree by a language's tables, and holds the few steps that every language takes in the same way. */

import type { Span } from '../facts.js';
import type { Node, Types } from '../tree/node.js';
import type { Builder, Signature } from './builder.js';
import type { Condition } from './control.js';
import type { Key, Register, Type, Variable } from './ir.js';

/** What the code around a function, a class or an object calls it. */
export type Naming = Pick<Signature, 'name' | 'qualifier' | 'route'>;

export type LowerExpression<State> = (context: Context<State>, node: Node, naming: Naming) => Register;
export type LowerStatement<State> = (context: Context<State>, node: Node, label?: string) => void;

/** By the type of a node. One that is in neither table becomes an `unknown` instruction. */
export interface Tables<State> {
  expressions: Record<string, LowerExpression<State>>;
  statements: Record<string, LowerStatement<State>>;
}

/** What can be assigned to. Its object and key are evaluated once, however often it is read and written. */
export interface Place {
  read(): Register;
  write(value: Register): void;
}

const NOWHERE = { start: 0, end: 0 };

/**
 * The parts of a lowering reach each other through this. `state` is what the language must know of the code around a
 * node. It is never changed in place, because a finalizer is lowered again from deep inside the code that it guards.
 */
export class Context<State> {
  constructor(
    readonly builder: Builder,
    private readonly tables: Tables<State>,
    readonly state: State,
  ) {}

  with(changes: Partial<State>): Context<State> {
    return new Context(this.builder, this.tables, { ...this.state, ...changes });
  }

  /** An absent node is `undefined`. */
  expression(node: Node | undefined, naming: Naming = {}): Register {
    if (!node) return this.builder.constant(undefined, NOWHERE);
    return this.tables.expressions[node.type]?.(this, node, naming) ?? this.builder.unknown(node.type, node);
  }

  statement(node: Node | undefined, label?: string): void {
    if (!node) return;
    const lower = this.tables.statements[node.type];
    if (lower) lower(this, node, label);
    else this.expression(node);
  }

  statements(nodes: readonly Node[] = []): void {
    for (const node of nodes) this.statement(node);
  }

  condition(node: Node | undefined): Condition {
    const { control } = this.builder;
    if (!node) return control.either(NOWHERE);
    if (node.type === 'parenthesized_expression' && !node.hasError) return this.condition(node.parts[0]);
    const operator = node.type === 'not_operator' ? '!' : operatorOf(node);
    const side = (field: string): Condition => this.condition(node.field(field));
    if (operator === '!') return control.not(this.condition(node.parts[0]));
    if (operator === '&&' || operator === 'and') return control.and(side('left'), side('right'));
    if (operator === '||' || operator === 'or') return control.or(side('left'), side('right'));
    return control.test(() => this.expression(node), node);
  }

  variable(what: Variable | string, at: Span): Place {
    return { read: () => this.builder.read(what, at), write: (value) => this.builder.write(what, value, at) };
  }

  member(object: Register, key: Key, at: Span): Place {
    const { builder } = this;
    return { read: () => builder.load(object, key, at), write: (value) => builder.store(object, key, value, at) };
  }

  /** For a target that the lowering does not know. */
  unknownPlace(node: Node): Place {
    const unknown = (): Register => this.builder.unknown(node.type, node);
    return { read: unknown, write: unknown };
  }

  /** A dotted name, such as that of a type. */
  path([first = '', ...rest]: readonly string[], at: Span): Register {
    return rest.reduce((object, key) => this.builder.load(object, key, at), this.builder.read(first, at));
  }

  cast(value: Register, type: Type | undefined, at: Span): Register {
    return type ? this.builder.emit({ op: 'cast', value, type }, at) : value;
  }

  /** `-x`, `!x` and their like. */
  unary(operator: string, operand: Register, at: Span): Register {
    const { builder } = this;
    if (operator === '-') return builder.binary('-', builder.constant(0, at), operand, at);
    return builder.operate(operator === '!' ? 'not' : 'combine', [operand], at);
  }

  /** `value == null`, or `value != null`. */
  nullTest(value: Register, isEqual: boolean, at: Span): Register {
    const isNull = this.builder.operate('nullish', [value], at);
    return isEqual ? isNull : this.builder.operate('not', [isNull], at);
  }

  /** `assert condition, message` */
  assert(node: Node): void {
    const [condition, message] = node.parts;
    const { control } = this.builder;
    control.when(control.not(this.condition(condition)), () => control.throw(this.expression(message), node));
  }
}

export function operatorOf(node: Node): string {
  return node.field('operator')?.text ?? '';
}

/** A literal that JavaScript cannot hold exactly, or reads in another way, is no constant. */
export function lowerNumber<State>({ builder }: Context<State>, node: Node): Register {
  const digits = node.text.replace(/_|l$/gi, '').replace(/^0(?=\d+$)/, '0o');
  const value = Number(/^0x/i.test(digits) ? digits : digits.replace(/[fd]$/i, ''));
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? builder.constant(value, node) : builder.opaque(node);
}

/** The nodes of some types below a node, in the order of the source, without looking into any of the `closed` types. */
export function descendants(node: Node, wanted: Types, closed: Types, found: Node[] = []): Node[] {
  for (const part of node.parts) {
    if (wanted.has(part.type)) found.push(part);
    if (!closed.has(part.type)) descendants(part, wanted, closed, found);
  }
  return found;
}

/** For a function that is passed after a string, as a route's handler is. */
export function routeOf(callee: readonly string[], label: string | undefined): Naming {
  return label === undefined ? {} : { route: `${callee.join('.')}('${label}')` };
}
