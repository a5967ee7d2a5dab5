// Asks tree-sitter's WebAssembly about nodes directly. Each of the binding's own nodes takes 300 bytes to hold three
// numbers, and making them would be a fifth of the work on a file.

import { type Language, Parser, type Node as RawNode, type Tree } from 'web-tree-sitter';
import type { Source } from './source.js';

/** What web-tree-sitter, at its pinned version, has and does not declare. A node goes in and out through one buffer. */
interface Binding {
  HEAP_DATA_VIEW: DataView;
  AsciiToString(address: number): string;
  _ts_init(): number;
  _free(address: number): void;
  _ts_node_symbol_wasm(tree: number): number;
  _ts_node_is_named_wasm(tree: number): number;
  _ts_node_has_error_wasm(tree: number): number;
  _ts_node_end_index_wasm(tree: number): number;
  _ts_node_children_wasm(tree: number): void;
  _ts_node_children_by_field_id_wasm(tree: number, field: number): void;
  _ts_node_child_by_field_id_wasm(tree: number, field: number): void;
  _ts_node_field_name_for_child_wasm(tree: number, index: number): number;
}

/** The offsets in a node. Its row and column lie between the last two, and nothing here depends on them. */
const [ID, START, ALIAS, NODE_SIZE] = [0, 4, 16, 20];

/** `alias` is the symbol that its parent's rule renames it to. */
type NodeReader<Result> = (id: number, start: number, alias: number, index: number) => Result;

interface Names {
  types: Map<number, string>;
  fieldIds: Map<string | null, number>;
}

const namesByLanguage = new WeakMap<Language, Names>();
const fieldNames = new Map<number, string>([[0, '']]);
let binding: Binding;
let buffer = 0;

export async function startTreeSitter(wasmBinary: ArrayBuffer): Promise<void> {
  // Without `locateFile` it builds a URL beside its own script, which a bundle does not have.
  const options = { wasmBinary, locateFile: (file: string): string => file };
  await Parser.init(options);
  // Emscripten adds the module's exports to the object that it was given.
  binding = options as unknown as Binding;
  buffer = binding._ts_init();
}

export function readNode<Result>(raw: RawNode, read: NodeReader<Result>): Result {
  return read(raw.id, raw.startIndex, hiddenNumberOf(raw), 0);
}

/** What the nodes of one tree share. Each question is about the node that has just been selected. */
export class RawTree {
  /** The slot that each use of `inherited` has in a node. */
  readonly slots = new Map<unknown, number>();
  private readonly address: number;
  private readonly names: Names;
  private id = 0;
  private start = 0;
  private alias = 0;

  constructor(
    readonly tree: Tree,
    readonly source: Source,
  ) {
    const { language } = tree;
    this.address = hiddenNumberOf(tree);
    this.names = namesByLanguage.get(language) ?? {
      types: new Map(),
      fieldIds: new Map(language.fields.map((name, id) => [name, id])),
    };
    namesByLanguage.set(language, this.names);
  }

  select(id: number, start: number, alias: number): this {
    this.id = id;
    this.start = start;
    this.alias = alias;
    return this;
  }

  /** Empty for a node that is not named. */
  get type(): string {
    const symbol = binding._ts_node_symbol_wasm(this.send());
    let type = this.names.types.get(symbol);
    if (type === undefined) {
      type = binding._ts_node_is_named_wasm(this.send()) ? this.tree.language.types[symbol] || 'ERROR' : '';
      this.names.types.set(symbol, type);
    }
    return type;
  }

  get end(): number {
    return binding._ts_node_end_index_wasm(this.send());
  }

  get hasError(): boolean {
    return binding._ts_node_has_error_wasm(this.send()) === 1;
  }

  children<Result>(read: NodeReader<Result>): Result[] {
    binding._ts_node_children_wasm(this.send());
    return receiveList(read);
  }

  childrenInField<Result>(name: string, read: NodeReader<Result>): Result[] {
    const field = this.names.fieldIds.get(name);
    if (!field) return [];
    binding._ts_node_children_by_field_id_wasm(this.send(), field);
    return receiveList(read);
  }

  childInField<Result>(name: string, read: NodeReader<Result>): Result | undefined {
    const field = this.names.fieldIds.get(name);
    if (!field) return undefined;
    binding._ts_node_child_by_field_id_wasm(this.send(), field);
    return wordAt(buffer + ID) === 0 ? undefined : receive(buffer, 0, read);
  }

  /** Empty for a child that is in no field. */
  fieldNameOfChild(index: number): string {
    const address = binding._ts_node_field_name_for_child_wasm(this.send(), index);
    const name = fieldNames.get(address) ?? binding.AsciiToString(address);
    fieldNames.set(address, name);
    return name;
  }

  private send(): number {
    const memory = binding.HEAP_DATA_VIEW;
    memory.setInt32(buffer + ID, this.id, true);
    memory.setInt32(buffer + START, this.start, true);
    memory.setInt32(buffer + ALIAS, this.alias, true);
    return this.address;
  }
}

/** A tree's address, or a node's alias. */
function hiddenNumberOf(object: Tree | RawNode): number {
  return (object as unknown as { 0: number })[0];
}

/** The view is another once the memory has grown, which `read` may make it do. */
function wordAt(address: number): number {
  return binding.HEAP_DATA_VIEW.getInt32(address, true);
}

function receive<Result>(address: number, index: number, read: NodeReader<Result>): Result {
  return read(wordAt(address + ID), wordAt(address + START), wordAt(address + ALIAS), index);
}

function receiveList<Result>(read: NodeReader<Result>): Result[] {
  const count = wordAt(buffer);
  const address = wordAt(buffer + 4);
  const results = new Array<Result>(count);
  for (let index = 0; index < count; index++) results[index] = receive(address + index * NODE_SIZE, index, read);
  if (count > 0) binding._free(address);
  return results;
}
