import type { Owner, Span } from './facts.js';
import { consult, type Language } from './language.js';
import { abridged, stringValue } from './literals.js';
import { COMMENT_TYPES, countBefore, inherited, type Node } from './node.js';
import type { ParsedFile } from './parsed-file.js';
import { pathOf, segmentOf, unwrapped, wrapped } from './paths.js';
import { fileOwner } from './text.js';

/** The classes round a node: the nearest one's name, and all of them as the start of a key. */
interface Qualification {
  name?: string;
  keyPrefix: string;
}

interface Naming {
  name: string;
  /** What the name is a member of, where the code says so on the spot. */
  receiver?: string;
  key: string;
  /** The assignment that names a function, which the function then owns. */
  holder?: Node;
}

interface Owning {
  node: Node;
  owner: Owner;
}

const IMPLIED_RECEIVERS = new Set(['', 'this', 'self', 'prototype']);

/** How far into a call's arguments to look for the strings that name a callback. */
const MOST_LABELS = 16;

/** Which function each place belongs to, and the list of owners that an answer refers to. */
export class Owners {
  readonly listed: Owner[];
  private readonly language: Language;
  private readonly indexes = new Map<Owner, number>();
  private readonly described = new Map<Node, Owning | undefined>();
  private readonly decoratedItems = new Map<Node, Node>();
  private comments?: Span[];

  private readonly owning = inherited<Owning | undefined>(undefined, (node, outer) => this.opens(node) ?? outer);

  private readonly qualification = inherited<Qualification>({ keyPrefix: '' }, (node, outer) => {
    const qualifier = consult(this.language.classes, node);
    const name = qualifier && (qualifier.name ?? this.assignedName(node)?.name);
    if (!name) return outer;
    const keyPrefix = abridged(`${outer.keyPrefix}${qualifier.key ?? name}.`);
    return { name: qualifier.keyOnly ? outer.name : name, keyPrefix };
  });

  constructor(private readonly file: ParsedFile) {
    this.language = file.language;
    this.listed = [fileOwner(file.source.bytes.length)];
  }

  /** The function or item that owns a node; none where that is the file. */
  nodeOwning(node: Node): Node | undefined {
    return this.owning(node)?.node;
  }

  /** It is a named function, or the assignment that names one. */
  isOwner(node: Node): boolean {
    return !this.language.decorators.has(node.type) && this.opens(node) !== undefined;
  }

  indexFor(node: Node): number {
    const owning = this.owning(node);
    return owning ? this.list(owning.owner) : 0;
  }

  addComments(index: number): void {
    const owner = this.listed[index];
    if (!owner || owner.comments) return;
    this.comments ??= this.file.spansOfType(COMMENT_TYPES);
    const { start, end } = owner.body;
    owner.comments = this.comments.slice(countBefore(this.comments, start), countBefore(this.comments, end));
  }

  /** Shows that an owner still exists on this side, though no site lies in it. */
  listThoseWith(wanted: readonly Owner[]): void {
    const missing = (): Owner[] => {
      const present = new Set(this.listed.map(({ key }) => key));
      return wanted.filter(({ key }) => !present.has(key));
    };
    // An owner that was edited from within starts where it did, and then the other functions need not be named.
    for (const { key, body } of missing()) {
      const owner = this.owning(this.file.at(body.start))?.owner;
      if (owner?.key === key) this.list(owner);
    }
    const keys = new Set(missing().map(({ key }) => key));
    if (keys.size === 0) return;
    for (const node of this.file.nodesOfType([...this.language.functions, ...this.language.items])) {
      const owner = this.describe(node)?.owner;
      if (owner && keys.has(owner.key)) this.list(owner);
    }
  }

  /** The item that a decorator stands before or in. */
  decorated(decorator: Node): Node | undefined {
    const { blocks, decorators, decoratorLists } = this.language;
    const { parent } = decorator;
    if (parent?.type === 'modifiers') return parent.parent;
    if (!parent || !(blocks.has(parent.type) || decoratorLists.has(parent.type))) return parent;
    const passed: Node[] = [];
    let item: Node | undefined = decorator;
    while (item && (item.type === '' || item.type === 'visibility_modifier' || decorators.has(item.type))) {
      passed.push(item);
      item = this.decoratedItems.get(item) ?? item.next;
    }
    if (item) for (const node of passed) this.decoratedItems.set(node, item);
    return item;
  }

  private list(owner: Owner): number {
    const index = this.indexes.get(owner) ?? this.listed.push(owner) - 1;
    this.indexes.set(owner, index);
    return index;
  }

  private opens(node: Node): Owning | undefined {
    const { functions, decorators } = this.language;
    if (functions.has(node.type)) return this.describe(node);
    if (!decorators.has(node.type)) return this.describe(this.functionAssignedBy(node));
    const item = this.decorated(node);
    return item && this.describe(this.functionAssignedBy(item) ?? item);
  }

  private functionAssignedBy(node: Node): Node | undefined {
    const [only, another] = consult(this.language.assignments, node) ?? [];
    const value = only && !another ? unwrapped(this.language, only.value) : undefined;
    return value && this.language.functions.has(value.type) ? value : undefined;
  }

  private describe(node: Node | undefined): Owning | undefined {
    if (!node) return undefined;
    if (!this.described.has(node)) {
      const { functions, items } = this.language;
      const naming = functions.has(node.type) ? this.functionName(node) : items.has(node.type) && this.itemName(node);
      this.described.set(node, naming ? { node, owner: this.ownerFor(node, naming) } : undefined);
    }
    return this.described.get(node);
  }

  private ownerFor(node: Node, { name, receiver, key, holder = node }: Naming): Owner {
    const outer = this.qualification(node.parent ?? node);
    const qualifier = receiver ?? outer.name;
    return {
      name,
      qualifiedName: qualifier ? `${qualifier}.${name}` : name,
      key: outer.keyPrefix + key,
      span: { start: this.firstDecorator(holder).start, end: holder.end },
      body: this.bodyOf(node),
    };
  }

  private functionName(node: Node): Naming | undefined {
    const assigned = this.assignedName(node);
    if (assigned) return assigned;
    const route = this.callbackName(node);
    const written = node.field('name');
    if (!written) return route ? { name: route, key: route } : undefined;
    const name = this.spell(written);
    const { receiver, suffix = '' } = consult(this.language.signatures, node) ?? {};
    return { name, receiver, key: route ?? `${receiver ? `${receiver}.` : ''}${name}${suffix}` };
  }

  private itemName(node: Node): Naming | undefined {
    const qualifier = consult(this.language.classes, node);
    const written = (node.field('declarator') ?? node).field('name') ?? node.field('property');
    const name = qualifier?.name ?? (written ? this.spell(written) : this.assignedName(node)?.name);
    return name ? { name, key: qualifier?.key ?? name } : undefined;
  }

  private spell(name: Node): string {
    if (name.type !== 'computed_property_name') return segmentOf(this.language, name);
    return name.text.replace(/\s+/g, '').replaceAll('"', "'");
  }

  private assignedName(node: Node): Naming | undefined {
    const value = wrapped(this.language, node, ({ type }) => type in this.language.assignments);
    // In `a, b = f, g` a list stands between the value and its assignment.
    for (const holder of [value.parent, value.parent?.parent]) {
      const target = consult(this.language.assignments, holder)?.find((pair) => pair.value === value)?.target;
      if (!target) continue;
      const isKey = this.language.strings.has(target.type) || this.language.numbers.has(target.type);
      const segments =
        isKey || target.type === 'computed_property_name'
          ? [this.spell(target)]
          : pathOf(this.language, target).segments;
      const name = segments.pop();
      const receivers = segments.filter((segment) => !IMPLIED_RECEIVERS.has(segment));
      return name ? { name, receiver: receivers.at(-1), key: [...receivers, name].join('.'), holder } : undefined;
    }
    return undefined;
  }

  /** `app.post('/refund')`, for a function passed after a string. */
  private callbackName(node: Node): string | undefined {
    const value = wrapped(this.language, node);
    const argument = value.parent?.type === 'keyword_argument' ? value.parent : value;
    const list = argument.parent;
    const call = consult(this.language.calls, list?.parent);
    if (!list || call?.arguments !== list) return undefined;
    const labels = list.parts
      .slice(0, Math.min(countBefore(list.parts, argument.start), MOST_LABELS))
      .map((part) => unwrapped(this.language, (part.type === 'keyword_argument' && part.field('value')) || part))
      .filter((part) => this.language.strings.has(part.type))
      .map((label) => `'${stringValue(label)}'`);
    if (labels.length === 0) return undefined;
    return `${pathOf(this.language, call.callee, call.receiver).segments.join('.')}(${labels.join(', ')})`;
  }

  private firstDecorator(node: Node): Node {
    let first = node;
    for (let at = node.previous; at; at = at.previous) {
      if (this.language.decorators.has(at.type)) first = at;
      else if (at.type !== '' || node.parent?.type !== 'export_statement') break;
    }
    return first;
  }

  private bodyOf(node: Node): Span {
    const body = node.field('body');
    if (!body) {
      // A field or an abstract method has only its declaration to be known by.
      const { decorators } = this.language;
      const first = node.children.find(({ type }) => type !== 'modifiers' && !decorators.has(type));
      return { start: first?.start ?? node.end, end: node.end };
    }
    const opening = body.children[0];
    const closing = body.children.at(-1);
    if (opening?.type === '' && opening.text === '{' && closing) {
      return { start: opening.end, end: closing.type === '' && closing !== opening ? closing.start : body.end };
    }
    // Python leaves the comments that open a block outside it.
    return body.type === 'block' ? { start: body.previous?.end ?? body.start, end: node.end } : body.span;
  }
}
