import type { Node as RawNode, Tree } from 'web-tree-sitter';
import type { Span } from '../facts.js';
import { countBefore } from '../spans.js';
import { RawTree, readNode } from './raw.js';
import type { Source } from './source.js';

export type Types = ReadonlySet<string>;

export function types(names = ''): Types {
  return new Set(names.split(/\s+/).filter(Boolean));
}

export const COMMENTS = types('comment line_comment block_comment html_comment hash_bang_line');

/** What few nodes have. */
interface Extras {
  code?: Node[];
  fields?: Map<string, Node | undefined>;
  fieldName?: string;
  /** Set once a repair has changed it, after which `raw` no longer describes it. */
  edited?: { hasError: boolean };
}

const USUAL_SLOTS = 8;
const FEW_CHILDREN = 8;
/** In a slot, where `undefined` is a value that has not been worked out. */
const NOTHING = Symbol();
const NO_NODES: readonly Node[] = [];

/**
 * A syntax node that counts in bytes, knows its parent, and is the same object however it was reached. tree-sitter's
 * own nodes find a parent or a sibling by descending from the root, and cross into WebAssembly for every property.
 * Children are wrapped when first asked for, so only the paths to the places asked about are ever built.
 */
export class Node {
  /** A slot for each use of `inherited`. Maps from nodes would take a large file several times the memory. */
  inheritance?: unknown[];
  private knownType?: string;
  private knownEnd?: number;
  private knownChildren?: readonly Node[];
  private knownParts?: readonly Node[];
  /** The field by which its parent last found it. A Map in the parent would be larger than a node. */
  private foundAs?: string;
  private extras?: Extras;

  private constructor(
    /** Of tree-sitter's node, by which that is recognised. */
    readonly id: number,
    private startUnit: number,
    private readonly alias: number,
    readonly origin: RawTree,
    public parent?: Node,
    public index = 0,
  ) {}

  static rootOf(tree: Tree, source: Source): Node {
    return Node.rootIn(new RawTree(tree, source));
  }

  private static rootIn(origin: RawTree): Node {
    return readNode(origin.tree.rootNode, (id, start, alias) => new Node(id, start, alias, origin));
  }

  get tree(): Tree {
    return this.origin.tree;
  }

  private get raw(): RawTree {
    return this.origin.select(this.id, this.startUnit, this.alias);
  }

  /** Empty for keywords and punctuation: the keyword `string` must not pass for a string. */
  get type(): string {
    this.knownType ??= this.raw.type;
    return this.knownType;
  }

  get start(): number {
    return this.origin.source.byteAt(this.startUnit);
  }

  get end(): number {
    return this.origin.source.byteAt(this.endUnit);
  }

  private get endUnit(): number {
    this.knownEnd ??= this.raw.end;
    return this.knownEnd;
  }

  get span(): Span {
    return { start: this.start, end: this.end };
  }

  get text(): string {
    return this.origin.source.text.slice(this.startUnit, this.endUnit);
  }

  /** The text between two of its children; its own start or end stands in for one that is absent. */
  textBetween(after: Node | undefined, before: Node | undefined): string {
    return this.origin.source.text.slice(after?.endUnit ?? this.startUnit, before?.startUnit ?? this.endUnit);
  }

  get startsLine(): boolean {
    return this.startUnit === 0 || this.origin.source.text[this.startUnit - 1] === '\n';
  }

  /** It has been looked into, and has no children. */
  get isKnownLeaf(): boolean {
    return this.knownChildren === NO_NODES;
  }

  get isComment(): boolean {
    return COMMENTS.has(this.type);
  }

  get isTrivia(): boolean {
    return this.isComment || this.type === 'line_continuation';
  }

  get isError(): boolean {
    return this.type === 'ERROR';
  }

  /** It is, or holds, an error or a token that the parser made up. */
  get hasError(): boolean {
    return (this.extras?.edited ?? this.raw).hasError || this.isError;
  }

  get children(): readonly Node[] {
    if (this.knownChildren) return this.knownChildren;
    const children = this.raw.children(
      (id, start, alias, index) => new Node(id, start, alias, this.origin, this, index),
    );
    this.knownChildren = children.length > 0 ? children : NO_NODES;
    return this.knownChildren;
  }

  /** Its children without keywords, punctuation and comments. */
  get parts(): readonly Node[] {
    if (this.knownParts) return this.knownParts;
    const parts = this.children.filter((child) => child.type !== '' && !child.isTrivia);
    // `filter` leaves room for seventeen.
    this.knownParts = parts.length === this.children.length ? this.children : parts.slice();
    return this.knownParts;
  }

  get previous(): Node | undefined {
    return this.sibling(-1);
  }

  get next(): Node | undefined {
    return this.sibling(1);
  }

  private sibling(step: 1 | -1): Node | undefined {
    const { parent } = this;
    const adjacent = parent?.children[this.index + step];
    if (!parent || !adjacent?.isTrivia) return adjacent;
    parent.extras ??= {};
    parent.extras.code ??= parent.children.filter((child) => !child.isTrivia);
    return parent.extras.code[countBefore(parent.extras.code, adjacent.start) - (step < 0 ? 1 : 0)];
  }

  field(name: string): Node | undefined {
    if (this.extras?.edited) return this.fields(name)[0];
    const children = this.knownChildren ?? NO_NODES;
    if (children.length <= FEW_CHILDREN) {
      for (let at = 0; at < children.length; at++) if (children[at]?.foundAs === name) return children[at];
      return this.findField(name);
    }
    this.extras ??= {};
    this.extras.fields ??= new Map();
    if (!this.extras.fields.has(name)) this.extras.fields.set(name, this.findField(name));
    return this.extras.fields.get(name);
  }

  private findField(name: string): Node | undefined {
    const child = this.raw.childInField(name, (id, start) => this.childWith(id, start));
    if (child) child.foundAs = name;
    return child;
  }

  fields(name: string): Node[] {
    if (this.extras?.edited) return this.children.filter(({ fieldName }) => fieldName === name);
    return this.raw
      .childrenInField(name, (id, start) => this.childWith(id, start))
      .filter((node) => node !== undefined);
  }

  part(type: string): Node | undefined {
    return this.parts.find((part) => part.type === type);
  }

  token(text: string): Node | undefined {
    return this.children.find((child) => child.type === '' && child.text === text);
  }

  contains(offset: number): boolean {
    return this.start <= offset && offset < this.end;
  }

  /** The last child that starts at or before an offset. */
  childFrom(offset: number): Node | undefined {
    return this.children[countBefore(this.children, offset + 1) - 1];
  }

  /** The field of its parent that it is in, or the empty string. */
  get fieldName(): string {
    this.extras ??= {};
    this.extras.fieldName ??= this.parent?.raw.fieldNameOfChild(this.index) ?? '';
    return this.extras.fieldName;
  }

  // What follows is for repairs, which run before anything else has looked at the tree.

  inField(name: string): this {
    this.extras = { ...this.extras, fieldName: name };
    return this;
  }

  /** Gives it another type, and other children, whose extent it takes. */
  rewrite(type: string, children: readonly Node[] = this.children): this {
    for (const child of children) child.inField(child.fieldName);
    for (const [index, child] of children.entries()) Object.assign(child, { parent: this, index });
    this.extras = {
      fieldName: this.extras?.fieldName,
      edited: { hasError: children.some(({ hasError }) => hasError) },
    };
    this.knownType = type;
    this.knownChildren = children;
    this.knownParts = undefined;
    return this.resize(children[0]?.startUnit ?? this.startUnit, children.at(-1)?.endUnit ?? this.endUnit);
  }

  /** Puts another node, which must come to cover the same text, where a child is. */
  replace(index: number, node: Node): void {
    const [{ startUnit, endUnit }, { fieldName = '' } = {}] = [this, this.children[index]];
    for (const child of this.children) child.inField(child.fieldName);
    this.rewrite(this.type, this.children.with(index, node.inField(fieldName))).resize(startUnit, endUnit);
  }

  /** A new node for this tree, to be given to `rewrite`. */
  create(type: string, children: readonly Node[]): Node {
    return Node.rootIn(this.origin).inField('').rewrite(type, children);
  }

  /** A copy for this tree of a node that was parsed apart, where it stood `shift` UTF-16 units earlier. */
  import(raw: RawNode, shift: number): Node {
    const children = raw.children.map((child, at) =>
      this.import(child, shift).inField(raw.fieldNameForChild(at) ?? ''),
    );
    return this.create(raw.isNamed ? raw.type : '', children).resize(raw.startIndex + shift, raw.endIndex + shift);
  }

  private resize(startUnit: number, endUnit: number): this {
    this.startUnit = startUnit;
    this.knownEnd = endUnit;
    return this;
  }

  private childWith(id: number, startUnit: number): Node | undefined {
    const { children } = this;
    const start = this.origin.source.byteAt(startUnit);
    for (let index = countBefore(children, start); children[index]?.start === start; index++) {
      if (children[index]?.id === id) return children[index];
    }
    return undefined;
  }
}

/**
 * A value that each node works out from its parent's. Every node is visited once and nothing recurses, so a
 * hundred thousand places at the bottom of a deep tree cost no more than the tree.
 */
export function inherited<T>(outermost: T, derive: (node: Node, outer: T) => T): (node: Node) => T {
  return (node) => {
    const { slots } = node.origin;
    const slot = slots.get(derive) ?? slots.set(derive, slots.size).size - 1;
    const unknown: Node[] = [];
    let ancestor: Node | undefined = node;
    for (; ancestor && ancestor.inheritance?.[slot] === undefined; ancestor = ancestor.parent) unknown.push(ancestor);
    const kept = ancestor?.inheritance?.[slot];
    let value = ancestor ? ((kept === NOTHING ? undefined : kept) as T) : outermost;
    for (let next = unknown.pop(); next; next = unknown.pop()) {
      value = derive(next, value);
      // Nothing inherits from a leaf, and half of a tree is leaves.
      if (next.isKnownLeaf) break;
      next.inheritance ??= new Array(USUAL_SLOTS);
      next.inheritance[slot] = value === undefined ? NOTHING : value;
    }
    return value;
  };
}

/** The nearest of a node and its ancestors that passes a test. */
export function nearest(test: (node: Node) => boolean): (node: Node) => Node | undefined {
  return inherited<Node | undefined>(undefined, (node, outer) => (test(node) ? node : outer));
}
