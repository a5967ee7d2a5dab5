import { t } from '../rules-stdlib/locale/index.js';
import { ImportUse, Limit } from '../rules-stdlib/message-layout.js';
import type { Fault } from './fault.js';
import { limitFault } from './limits.js';
import { IncomingMessage, type OutgoingMessage } from './message.js';

/** `rules-stdlib/judge/index.ts`, as JavaScript sees it. */
interface Exports {
  memory: WebAssembly.Memory;
  begin(isEdit: boolean): void;
  reserve(length: number): number;
  add(): void;
  addCaller?(): void;
  nextParent(): void;
  question(): number;
  answer(): void;
  hasFlowRules?(): number;
  focusOn(line: number, followsEnds: boolean): void;
  explore(): number;
  supply(): void;
  importUse?(): number;
  importUseAt(): number;
  followImports(): number;
  supplyImports(): void;
  hasCallers(): number;
  followReexports(): number;
  supplyReexports(): void;
  changedExporters?(): number;
  weighExports(): number;
  addImporter(parent: number, isUntouched: boolean): void;
  traces(): number;
  compare(): number;
  settle(): void;
  decide(): number;
  details?(): number;
  locate(): number;
  cover(): number;
  refusal(): number;
}

/** Making an instance costs more than a small decision does, so each module keeps one that is not in use. */
const idle = new WeakMap<WebAssembly.Module, Kernel>();

/** An instance of a bundle. It judges one change at a time, and is never released once it has thrown. */
export class Kernel {
  private readonly exports: Exports;
  private view = Buffer.alloc(0);

  private constructor(private readonly module: WebAssembly.Module) {
    this.exports = new WebAssembly.Instance(module).exports as unknown as Exports;
  }

  static take(module: WebAssembly.Module): Kernel {
    const kernel = idle.get(module) ?? new Kernel(module);
    idle.delete(module);
    return kernel;
  }

  /** It is from a bundle that release 1.0 compiled. */
  get isFirstRelease(): boolean {
    return !this.exports.details;
  }

  release(): void {
    idle.set(this.module, this);
  }

  begin(isEdit: boolean): void {
    this.exports.begin(isEdit);
  }

  /** After this it can judge nothing else, and must not be released. */
  focusOn(line: number, followsEnds: boolean): void {
    this.exports.focusOn(line - 1, followsEnds);
  }

  nextParent(): void {
    this.exports.nextParent();
  }

  send(
    step: 'add' | 'addCaller' | 'answer' | 'supply' | 'supplyImports' | 'supplyReexports' | 'settle',
    message: OutgoingMessage,
  ): void {
    this.guarded(() => {
      this.write(message);
      (this.exports[step] as () => void)();
    });
  }

  request(step: 'locate' | 'cover' | 'weighExports', message: OutgoingMessage): IncomingMessage {
    return this.guarded(() => {
      this.write(message);
      return this.messageAt(this.exports[step]());
    });
  }

  /** The kernel of release 1.0 has none, and cannot be asked. */
  get hasFlowRules(): boolean {
    return Boolean(this.exports.hasFlowRules?.());
  }

  get hasCallRules(): boolean {
    return this.exports.addCaller !== undefined;
  }

  get hasCallers(): boolean {
    return Boolean(this.exports.hasCallers());
  }

  /** An older bundle cannot be asked. */
  get judgesImporters(): boolean {
    return this.exports.changedExporters !== undefined;
  }

  addImporter(message: OutgoingMessage, parent: number, isUntouched: boolean): void {
    this.guarded(() => {
      this.write(message);
      this.exports.addImporter(parent, isUntouched);
    });
  }

  get importUse(): ImportUse {
    return this.exports.importUse?.() ?? ImportUse.None;
  }

  importUseAt(path: OutgoingMessage): ImportUse {
    this.write(path);
    return this.exports.importUseAt();
  }

  followImports(message: OutgoingMessage): IncomingMessage | undefined {
    this.write(message);
    return this.poll('followImports');
  }

  poll(
    step: 'question' | 'explore' | 'followImports' | 'followReexports' | 'changedExporters',
  ): IncomingMessage | undefined {
    const address = this.guarded(() => this.exports[step]?.() ?? 0);
    return address === 0 ? undefined : this.messageAt(address);
  }

  receive(step: 'compare' | 'traces' | 'decide'): IncomingMessage {
    return this.messageAt(this.guarded(() => this.exports[step]()));
  }

  /** Nothing from the kernel of release 1.0. */
  details(): IncomingMessage | undefined {
    const { details } = this.exports;
    return details && this.messageAt(this.guarded(details));
  }

  /** A path as the kernel compares it: in NFC, except in release 1.0. */
  comparable(path: string): string {
    return this.isFirstRelease ? path : path.normalize();
  }

  private write(message: OutgoingMessage): void {
    const address = this.exports.reserve(message.length);
    message.copyTo(this.memory, address);
  }

  private messageAt(address: number): IncomingMessage {
    return new IncomingMessage(this.memory, address);
  }

  private get memory(): Buffer {
    // Growing the memory detaches the old buffer, which leaves its views empty.
    if (this.view.length === 0) this.view = Buffer.from(this.exports.memory.buffer);
    return this.view;
  }

  private guarded<Result>(call: () => Result): Result {
    try {
      return call();
    } catch (error) {
      throw (error instanceof WebAssembly.RuntimeError && this.refusal()) || error;
    }
  }

  /** Why the kernel trapped, where it was for a limit and not for a bug. */
  private refusal(): Fault | undefined {
    const message = this.messageAt(this.exports.refusal());
    const cause: Limit = message.word();
    if (cause === Limit.None && this.memory.length < 2 ** 30) return undefined;
    return limitFault(cause, message.string() || t('the command'));
  }
}
