/** What the shared machinery must be told about a language. Sets and tables are keyed by tree-sitter's node types. */

import type { Query, Site, Span } from '../facts.js';
import type { Import } from '../text/specifier.js';
import { type Node, type Types, types } from '../tree/node.js';
import type { Mask } from '../tree/repair.js';
import type { ParsedFile } from './index.js';

export type ByType<T> = Readonly<Record<string, (node: Node) => T | undefined>>;

export interface Syntax {
  /** Valid code that the grammar may be unable to parse. `hasError` tells whether it has already failed somewhere. */
  masks?(text: string, hasError: boolean): Mask[];
  /** Rewrites the nodes that the grammar puts together wrongly. */
  repair?(file: ParsedFile): void;
  /** What must stand before a piece of code for it to parse by itself. In ASCII. */
  codeOpening?: string;
  /** How release 1.0 read the language once a project had added its grammar. A baseline may name those owners. */
  former?: Syntax;

  /** Literals that have a value: they can name a member, a module or a callback. */
  strings: Types;
  /** Whatever else is text and not code. */
  stringLike: Types;
  /** Code inside a string. */
  interpolations: Types;
  numbers: Types;

  /** Their children are statements. */
  blocks: Types;
  /** Statements with a header and a body, wherever they stand. */
  compoundStatements: Types;

  functions: Types;
  /** What tells a function from another of its name, and the receiver of one declared outside its type. */
  signatures: ByType<Signature>;
  /** Classes and objects, which qualify the functions in them. One with no name takes that it is assigned to. */
  classes: ByType<Qualifier>;
  decorators: Types;
  /** Besides blocks, where decorators stand before their item and not inside it. */
  decoratorLists: Types;
  /** What owns the decorators before it, though it is no function. */
  items: Types;
  /** Whatever gives a value a name. */
  assignments: ByType<Assignment[]>;

  /** Parentheses, which only group. */
  parentheses: Types;
  /** Nodes that stand for the one inside: casts, `await`, type arguments. */
  wrappers: ByType<Node>;
  members: ByType<Member>;
  calls: ByType<Call>;
  /** Methods that call their receiver. */
  callMethods?: readonly string[];
  /** The module that a call loads, in segments. */
  loadedBy?(call: Call): string[] | undefined;
  /** Reads code that the grammar leaves as a row of tokens. */
  tokens?: TokenReader;

  imports(file: ParsedFile): Import[];
  /** For a path that starts from the module in which a node is written, the same path from the top. */
  absolutePath?(file: ParsedFile, segments: readonly string[], at: Node): string[] | undefined;
  /** It is a comment in all but syntax, as a docstring is. */
  isDocumentation?: (node: Node) => boolean;
  /** It is compiled only for tests. */
  isTest?(node: Node): boolean;

  scopes: Types;
  /** Scopes that the scopes inside them cannot see. */
  closedScopes?: Types;
  binders: ByType<Binding[]>;
  /** Global. Each match ends inside what may be a wildcard import. */
  wildcard?: RegExp;
  typing?: Typing;

  /** Operators that make a boolean of booleans. */
  logicalOperators: readonly string[];
  /** A child that is written or declared, and not read. Being in a field called `name` is enough without this. */
  writes: Readonly<Record<string, (parent: Node, child: Node) => boolean>>;

  /** What to compare in place of a node that formatters rewrite: fixed text, another node, or some of its children. */
  canonicalForms: ByType<string | readonly Node[]>;

  details?: Details;

  /** For a grammar that lacks the usual fields: answers in place of the topics, whose answer `usual` gives. */
  answer?(file: ParsedFile, query: Query, usual: () => Site[]): Site[];
  /** For such a grammar too. Called last, when all the owners are listed. */
  fixOwners?(file: ParsedFile): void;
}

/** Where a language writes its types. */
export interface Typing {
  /** For whatever declares a variable, a parameter or a field. */
  declaredTypes: ByType<Node>;
  /** For casts, and for literals that say their type. One with no name for its type stands for that itself. */
  expressionTypes: ByType<Node>;
  /** Whatever has fields. */
  records: Types;
  declaresField(node: Node): boolean;
  /** What a method calls its receiver, unless it declares that. */
  self?: readonly string[];
  /** The declarations of methods that can be called with no receiver. */
  methods?: Types;
}

/** What a code pattern need not mention. See `Shape`. */
export interface Details {
  isOptional(node: Node): boolean;
  operands: ByType<Node>;
  aliases?: ByType<string>;
  /** For each type of node that abbreviates `name: name`, the type of that. */
  shorthands?: Readonly<Record<string, string>>;
  /** The type of a block, where a body may be written without its braces. */
  block?: string;
  /** What only the patterns of `inside` and its like may pass over. A rule's own pattern may be about just that. */
  inContext?: Partial<Pick<Details, 'isOptional' | 'operands' | 'aliases'>>;
  /** For a grammar that has no fields for bodies. */
  isBody?(node: Node): boolean;
}

/** A test for `isOptional`, from a list of node types, `'tokens`, and `parent_type:…` with either, a field or `*`. */
export function anyOf(list: string): (node: Node) => boolean {
  const all = types(list);
  const parents = new Set<string | undefined>([...all].flatMap((entry) => /^\w+(?=:)/.exec(entry) ?? []));
  return (node) => {
    const [label, parent] = [node.type || `'${node.text}`, node.parent?.type];
    return (
      all.has(label) ||
      all.has(`${parent}:${label}`) ||
      all.has(`${parent}:*`) ||
      (parents.has(parent) && all.has(`${parent}:${node.fieldName}`))
    );
  };
}

export interface Signature {
  /** For a function that is declared with no name, as an operator is. */
  name?: string;
  receiver?: string;
  suffix?: string;
}

export interface Qualifier {
  name?: string;
  /** Stands for the name in keys. */
  key?: string;
  /** It tells keys apart, but is not what a person would call the function's class. */
  keyOnly?: boolean;
}

export interface Assignment {
  target: Node;
  value: Node;
}

export interface Member {
  object?: Node;
  /** An identifier or a string. */
  name: Node;
}

export interface Call {
  /** Where the grammar has no node for the whole callee, this is the part before `callee`. */
  receiver?: Node;
  callee: Node;
  arguments?: Node;
  /** A `reference` is called later, by other code. An `annotation` has arguments, but calls nothing. */
  form?: 'reference' | 'annotation';
}

export interface Binding {
  /** `*` for a wildcard import. */
  name: string;
  /** Where the name is written. */
  node?: Node;
  /**
   * A scope, the nearest scope or function around the binder, or wherever the name was `declared` before. `outer`
   * binds nothing, and says that what the nearest scope binds to this name is an outer variable.
   */
  scope: Node | 'nearest' | 'function' | 'declared' | 'outer';
  /** Where it comes into sight, if not at the start of its scope. */
  from?: number;
  /** What it stands for: an expression or a module, then `members` of that. */
  value?: Node;
  module?: string[];
  members?: string[];
  /** The module's path starts with a name that may itself be imported. */
  relative?: boolean;
  /** Where methods and variables do not hide one another, which of the two this is. */
  only?: 'called' | 'read';
}

/** A name with the receivers before it. */
export interface Path {
  segments: string[];
  /** Where the first segment is written, if it is a name. */
  head?: Node;
  /** The same path, starting from the module that a call in it loads. */
  loaded?: string[];
  /** The types that are written on its receivers, each with the segments that follow. */
  casts?: { type: Node; members: string[] }[];
  /** Nothing but names and separators. */
  plain: boolean;
}

export interface Callee {
  span: Span;
  path: Path;
  arguments?: Node;
  form?: Call['form'];
}

export interface Use {
  span: Span;
  segments: string[];
  negated: boolean;
}

export interface TokenReader {
  holds(name: Node): boolean;
  calleeAt(name: Node): Callee | undefined;
  useAt(name: Node): Use | undefined;
  /** A macro's arguments as code that parses, at the same offsets. */
  asStatement(list: Node, written: Uint8Array): Uint8Array;
}

export function lookup<T>(table: ByType<T>, node: Node | undefined): T | undefined {
  return node && table[node.type]?.(node);
}

export function field(name: string): (node: Node) => Node | undefined {
  return (node) => node.field(name);
}

/** A table for node types that all keep what is wanted in one field. */
export function fieldOfEach(name: string, nodeTypes: string): ByType<Node> {
  return Object.fromEntries([...types(nodeTypes)].map((type) => [type, field(name)]));
}

export function firstPart(node: Node): Node | undefined {
  return node.parts[0];
}

export function lastPart(node: Node): Node | undefined {
  return node.parts.at(-1);
}

export function named(node: Node): Qualifier {
  return { name: node.field('name')?.text };
}

export function namespace(node: Node): Qualifier {
  return { name: node.field('name')?.text, keyOnly: true };
}

export function member(objectField: string, nameField: string): (node: Node) => Member | undefined {
  return (node) => {
    const name = node.field(nameField);
    return name && { object: node.field(objectField), name };
  };
}

/** `object["name"]`. */
export function subscript(objectField: string, indexField: string, strings: Types): (node: Node) => Member | undefined {
  return (node) => {
    const name = node.field(indexField);
    return name && strings.has(name.type) ? { object: node.field(objectField), name } : undefined;
  };
}

export function call(calleeField: string): (node: Node) => Call | undefined {
  return (node) => {
    const callee = node.field(calleeField);
    return callee && { callee, arguments: node.field('arguments') };
  };
}

export function assignment(targetField: string, valueField: string): (node: Node) => Assignment[] {
  return (node) => {
    const target = node.field(targetField);
    const value = node.field(valueField);
    return target && value ? [{ target, value }] : [];
  };
}

export function inField(name: string): (parent: Node, child: Node) => boolean {
  return (parent, child) => parent.field(name) === child;
}

export function always(): boolean {
  return true;
}

export function bind(node: Node | undefined, scope: Binding['scope'], rest: Partial<Binding> = {}): Binding[] {
  return node ? [{ name: node.text, node, scope, ...rest }] : [];
}

export function declaresName(node: Node): Binding[] {
  return bind(node.field('name'), 'nearest');
}

/** The names in a pattern. `inside` says which of a node's children may hold more. */
export function namesIn(pattern: Node | undefined, inside: (node: Node) => readonly (Node | undefined)[]): Node[] {
  const names: Node[] = [];
  const pending = [pattern];
  while (pending.length > 0) {
    const node = pending.pop();
    if (node?.type.endsWith('identifier') && node.parts.length === 0) names.push(node);
    else if (node) for (const child of inside(node)) pending.push(child);
  }
  return names;
}

export function withoutTokens(...texts: string[]): (node: Node) => Node[] {
  return (node) => node.children.filter((child) => child.type !== '' || !texts.includes(child.text));
}
