// A lowered file, as the host sends it. `grammars/flow/ir.ts` says what each part means.

import { hashOf, mix } from '../bytes/hash';
import { MessageReader } from '../bytes/message';
import { EMPTY, Slice, Span } from '../bytes/slice';
import { Side } from '../change/side';
import {
  ExitCode,
  FunctionFlag,
  INSTRUCTION_WORDS,
  ModuleStatus,
  OpCode,
  OpFlag,
  ParameterCode,
  RoleCode,
} from '../flow-layout';
import { intern, Key, textOf } from './symbols';

/** Shared by all that have no annotation, and never added to. */
const NO_PATHS: i32[][] = [];

/** A view into the message, since a project has millions of them. */
@unmanaged
export class Instruction {
  word: i32;
  a: i32;
  b: i32;
  c: i32;
  name: i32;
  start: i32;
  end: i32;

  get op(): OpCode {
    return this.word & 0xff;
  }

  has(flag: OpFlag): bool {
    return (this.word & flag) !== 0;
  }

  get span(): Span {
    return new Span(this.start, this.end);
  }
}

export class Type {
  path: i32[] = [];
  element: Type | null = null;

  constructor(readonly module: Module) {}
}

class Variable {
  name: i32 = 0;
  owner: i32 = 0;
  isGlobal: bool = false;
  isReassigned: bool = false;
  type: Type | null = null;
}

export class Link {
  name: i32 = 0;
  /** -1 where the path starts in this file. */
  specifier: i32 = -1;
  path: i32[] = [];
}

/** A parameter, or a field. */
export class Declaration {
  name: i32 = 0;
  kind: ParameterCode = ParameterCode.Plain;
  isEmbedded: bool = false;
  isOptional: bool = false;
  type: Type | null = null;
  annotations: i32[][] = NO_PATHS;
}

export class Block {
  /** Its instructions, by their registers. */
  first: i32 = 0;
  end: i32 = 0;
  handler: i32 = -1;
  exit: ExitCode = ExitCode.Jump;
  value: i32 = 0;
  yes: i32 = 0;
  no: i32 = 0;
  exitStart: i32 = 0;
  exitEnd: i32 = 0;
  isLoopHeader: bool = false;
}

export class Procedure {
  name: i32 = 0;
  qualifier: i32 = 0;
  qualifiedName: i32 = 0;
  owner: i32 = 0;
  parent: Procedure | null = null;
  class: Class | null = null;
  span: Span = new Span(0, 0);
  nameSpan: Span = new Span(0, 0);
  role: RoleCode = RoleCode.Function;
  flags: i32 = 0;
  annotations: i32[][] = NO_PATHS;
  parameters: Declaration[] = [];
  returns: Type | null = null;
  blockWords: Slice = EMPTY;
  private knownBlocks: Block[] | null = null;
  code: usize = 0;
  registers: i32 = 0;
  hasCalls: bool = false;

  constructor(
    readonly module: Module,
    readonly index: i32,
  ) {}

  /** Read when it first runs, which most never do. */
  get blocks(): Block[] {
    if (this.knownBlocks === null) this.knownBlocks = readBlocks(new MessageReader(this.blockWords));
    return this.knownBlocks as Block[];
  }

  is(flag: FunctionFlag): bool {
    return (this.flags & flag) !== 0;
  }

  get isTopLevel(): bool {
    return this.index === 0;
  }

  /** The one that assigns the register. */
  instruction(register: i32): Instruction {
    return changetype<Instruction>(this.code + (register - 1) * INSTRUCTION_WORDS * 4);
  }

  registerOf(instruction: Instruction): i32 {
    return ((changetype<usize>(instruction) - this.code) as i32) / (INSTRUCTION_WORDS * 4) + 1;
  }

  /** The same on both sides of a change, unless it is renamed or moved. */
  get key(): u64 {
    return mix(this.module.identity, this.owner);
  }
}

export class Class {
  name: i32 = 0;
  span: Span = new Span(0, 0);
  isOpen: bool = false;
  annotations: i32[][] = NO_PATHS;
  fields: Declaration[] = [];
  methods: Procedure[] = [];

  constructor(readonly module: Module) {}

  field(name: i32): Declaration | null {
    for (let index = 0; index < this.fields.length; index++) {
      if (this.fields[index].name === name) return this.fields[index];
    }
    return null;
  }
}

class Mention {
  constructor(
    readonly path: i32[],
    readonly span: Span,
  ) {}
}

export class Module {
  /** Of its path, which for a renamed file is the new one on both sides. */
  identity: u64;
  readonly isJava: bool;
  readonly isPython: bool;
  readonly isGo: bool;
  symbols: i32[] = [];
  types: Type[] = [];
  variables: Variable[] = [];
  globals: Map<i32, Variable> = new Map<i32, Variable>();
  links: Link[] = [];
  wildcards: i32[] = [];
  statements: Span[] = [];
  exportsVariable: i32 = Key.None;
  syntaxError: Span | null = null;
  unfollowed: Mention[] = [];
  procedures: Procedure[] = [];
  classes: Class[] = [];
  private lists: Slice | null = null;
  private readonly linksByName: Map<i32, Link> = new Map<i32, Link>();

  constructor(
    readonly path: i32,
    readonly status: ModuleStatus,
    readonly side: Side,
  ) {
    this.identity = hashOf(textOf(path));
    this.isJava = side.hasEnding('.java');
    this.isPython = side.hasEnding('.py');
    this.isGo = side.hasEnding('.go');
  }

  get isScript(): bool {
    return !this.isJava && !this.isPython && !this.isGo;
  }

  get isLowered(): bool {
    return this.status === ModuleStatus.Lowered;
  }

  defines(name: i32): bool {
    return this.globals.has(name) || this.linksByName.has(name);
  }

  link(name: i32): Link | null {
    return this.linksByName.has(name) ? this.linksByName.get(name) : null;
  }

  /** A word of the list that an instruction's `c` refers to. The first is the count. */
  listed(instruction: Instruction, index: i32): i32 {
    return load<i32>((this.lists as Slice).start + (instruction.c + index) * 4);
  }

  /** A key as the message has it: a place in its strings, or a negative index. */
  key(word: i32): i32 {
    return word < 0 ? word : this.symbols[word];
  }

  /** Keeps the message alive, since the instructions stay in it. */
  read(message: MessageReader): void {
    for (let left = message.word(); left > 0; left--) this.symbols.push(intern(message.string()));
    this.lists = message.string();
    for (let left = message.word(); left > 0; left--) {
      const type = new Type(this);
      type.path = this.readPath(message);
      type.element = this.readType(message);
      this.types.push(type);
    }
    for (let left = message.word(); left > 0; left--) this.readVariable(message);
    for (let left = message.word(); left > 0; left--) this.readLink(message);
    this.wildcards = this.readPath(message);
    for (let left = message.word(); left > 0; left--) this.statements.push(message.span());
    this.exportsVariable = this.readSymbol(message);
    if (message.word() !== 0) this.syntaxError = message.span();
    for (let left = message.word(); left > 0; left--)
      this.unfollowed.push(new Mention(this.readPath(message), message.span()));
    for (let left = message.word(); left > 0; left--) this.readProcedure(message);
    for (let left = message.word(); left > 0; left--) this.readClass(message);
  }

  private readSymbol(message: MessageReader): i32 {
    return this.symbols[message.word()];
  }

  private readPath(message: MessageReader): i32[] {
    const path: i32[] = [];
    for (let left = message.word(); left > 0; left--) path.push(this.readSymbol(message));
    return path;
  }

  private readPaths(message: MessageReader): i32[][] {
    const paths: i32[][] = [];
    for (let left = message.word(); left > 0; left--) paths.push(this.readPath(message));
    return paths.length > 0 ? paths : NO_PATHS;
  }

  private readType(message: MessageReader): Type | null {
    const index = message.word();
    return index < 0 ? null : this.types[index];
  }

  private readVariable(message: MessageReader): void {
    const variable = new Variable();
    variable.name = this.readSymbol(message);
    variable.owner = message.word();
    variable.isGlobal = message.word() !== 0;
    variable.isReassigned = message.word() > 1;
    variable.type = this.readType(message);
    this.variables.push(variable);
    if (variable.isGlobal) this.globals.set(variable.name, variable);
  }

  private readLink(message: MessageReader): void {
    const link = new Link();
    link.name = this.readSymbol(message);
    link.specifier = this.key(message.word());
    link.path = this.readPath(message);
    this.links.push(link);
    this.linksByName.set(link.name, link);
  }

  private readDeclarations(message: MessageReader): Declaration[] {
    const declarations: Declaration[] = [];
    for (let left = message.word(); left > 0; left--) {
      const declaration = new Declaration();
      declaration.name = this.readSymbol(message);
      declaration.kind = message.word();
      declaration.isEmbedded = message.word() !== 0;
      declaration.type = this.readType(message);
      declaration.annotations = this.readPaths(message);
      declarations.push(declaration);
    }
    return declarations;
  }

  private readProcedure(message: MessageReader): void {
    const procedure = new Procedure(this, this.procedures.length);
    procedure.name = this.readSymbol(message);
    procedure.qualifier = this.readSymbol(message);
    procedure.qualifiedName = this.readSymbol(message);
    procedure.owner = this.readSymbol(message);
    const parent = message.word();
    if (parent >= 0) procedure.parent = this.procedures[parent];
    procedure.span = message.span();
    procedure.nameSpan = message.span();
    procedure.role = message.word();
    procedure.flags = message.word();
    procedure.annotations = this.readPaths(message);
    procedure.parameters = this.readDeclarations(message);
    procedure.returns = this.readType(message);
    this.readCode(message.string(), procedure);
    procedure.blockWords = message.string();
    this.procedures.push(procedure);
  }

  private readCode(code: Slice, procedure: Procedure): void {
    procedure.code = code.start;
    procedure.registers = code.length / (INSTRUCTION_WORDS * 4);
    for (let register = 1; register <= procedure.registers; register++) {
      const instruction = procedure.instruction(register);
      instruction.name = this.key(instruction.name);
      if (instruction.op === OpCode.Parameter) procedure.parameters[instruction.a].isOptional = instruction.b !== 0;
      if (instruction.op !== OpCode.Call) continue;
      procedure.hasCalls = true;
      procedure.instruction(instruction.a).word |= OpFlag.Called;
      for (let index = 0; index < this.listed(instruction, 0); index++) {
        procedure.instruction(this.listed(instruction, 1 + index * 3)).word |= OpFlag.Passed;
      }
    }
  }

  private readClass(message: MessageReader): void {
    const definition = new Class(this);
    definition.name = this.readSymbol(message);
    definition.span = message.span();
    definition.isOpen = message.word() !== 0;
    definition.annotations = this.readPaths(message);
    definition.fields = this.readDeclarations(message);
    for (let left = message.word(); left > 0; left--) {
      const method = this.procedures[message.word()];
      method.class = definition;
      definition.methods.push(method);
    }
    this.classes.push(definition);
  }
}

function readBlocks(message: MessageReader): Block[] {
  const blocks: Block[] = [];
  while (!message.isAtEnd) readBlock(message, blocks);
  markLoops(blocks);
  return blocks;
}

function readBlock(message: MessageReader, blocks: Block[]): void {
  const block = new Block();
  block.first = blocks.length > 0 ? blocks[blocks.length - 1].end : 1;
  block.end = block.first + message.word();
  block.handler = message.word();
  block.exit = message.word();
  block.value = message.word();
  block.yes = message.word();
  block.no = message.word();
  block.exitStart = message.word();
  block.exitEnd = message.word();
  blocks.push(block);
}

function markLoops(blocks: Block[]): void {
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index];
    if (block.exit <= ExitCode.Branch && block.yes <= index) blocks[block.yes].isLoopHeader = true;
    if (block.exit === ExitCode.Branch && block.no <= index) blocks[block.no].isLoopHeader = true;
  }
}
