import type { Node } from '../../tree/node.js';
import type { Builder } from '../builder.js';
import type { Naming } from '../context.js';
import type { Condition } from '../control.js';
import type { Register } from '../ir.js';

/** The parts of the lowering reach each other through this. An absent node is `undefined`, or does nothing. */
export interface Context {
  readonly builder: Builder;
  readonly path: string;
  expression(node: Node | undefined, naming?: Naming): Register;
  condition(node: Node | undefined): Condition;
  statement(node: Node | undefined): void;
  /** Statements of the current scope, with their declarations hoisted. */
  statements(nodes: readonly Node[]): void;
}
