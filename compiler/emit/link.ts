import type Binaryen from 'binaryen';
import type { GrammarAssets } from '../../grammars/manifest.js';
import { RuleKind } from '../../rules-stdlib/layout.js';
import type { Tables } from './index.js';

/** Methods that a module has and binaryen's typings lack. */
interface SegmentReader {
  getNumDataSegments(): number;
  getDataSegmentInfo(segment: Binaryen.DataSegmentRef): { offset: number; data: ArrayBuffer };
}

export const [KERNEL, KERNEL_WITHOUT_FLOW] = ['kernel.wasm', 'kernel-without-flow.wasm'];
const KINDS = Object.values(RuleKind).filter((kind) => typeof kind === 'number');
const FLOW_KINDS = [RuleKind.RequireGuard, RuleKind.ForbidFlow, RuleKind.RequireFlow];

/** The folders of the kernel that the host drives itself, and only for these kinds. */
const SOLVERS = [
  {
    folder: 'flow',
    kinds: FLOW_KINDS,
    exports: ['explore', 'supply', 'focusOn'],
  },
  { folder: 'imports', kinds: [RuleKind.ForbidImport], exports: ['followImports', 'supplyImports'] },
  {
    folder: 'reexports',
    kinds: [RuleKind.ForbidCall, RuleKind.RequireCall],
    exports: [
      'addCaller',
      'hasCallers',
      'followReexports',
      'supplyReexports',
      'changedExporters',
      'weighExports',
      'addImporter',
    ],
  },
];

/** The kernel with its tables linked in, as a module with no imports. */
export async function linkBinary(assets: GrammarAssets, tables: Tables): Promise<Uint8Array> {
  return link(assets, tables, (module) => module.emitBinary());
}

export async function linkText(assets: GrammarAssets, tables: Tables): Promise<string> {
  return link(assets, tables, (module) => module.emitText());
}

/** For the build. The solver is half of the kernel, and to read it would be a seventh of compiling a bank. */
export async function withoutFlowSolver(kernel: Uint8Array): Promise<Uint8Array> {
  return withModule(kernel, (binaryen, module) => {
    dropUnusedKinds(binaryen, module, new Set(KINDS.filter((kind) => !FLOW_KINDS.includes(kind))));
    binaryen.setDebugInfo(true);
    return module.emitBinary();
  });
}

function link<Output>(
  assets: GrammarAssets,
  tables: Tables,
  emit: (module: Binaryen.Module) => Output,
): Promise<Output> {
  const hasFlowRules = FLOW_KINDS.some((kind) => tables.kinds.has(kind));
  return withModule(assets(hasFlowRules ? KERNEL : KERNEL_WITHOUT_FLOW), (binaryen, module) => {
    defineTables(binaryen, module, tables.bytes);
    dropUnusedKinds(binaryen, module, tables.kinds);
    if (!module.validate()) throw new Error('the linked bundle is not a valid module');
    return emit(module);
  });
}

async function withModule<Output>(
  kernel: Uint8Array,
  use: (binaryen: typeof Binaryen, module: Binaryen.Module) => Output,
): Promise<Output> {
  // In the build the default export is a promise, since CommonJS has no top-level await.
  const binaryen = await (await import('binaryen')).default;
  const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals } = binaryen.Features;
  const features = SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals;
  const module = binaryen.readBinaryWithFeatures(kernel, features);
  try {
    return use(binaryen, module);
  } finally {
    module.dispose();
  }
}

/** The tables are a passive segment that the kernel copies to its heap, so none of its own addresses move. */
function defineTables(binaryen: typeof Binaryen, module: Binaryen.Module, data: Uint8Array): void {
  const { initial, max = -1 } = module.getMemoryInfo();
  const tables = { name: 'tables', data, passive: true, offset: 0 };
  // `setMemory` throws away the segments that are there, and it is the only way to add one.
  module.setMemory(initial, max, null, [staticDataOf(module), tables]);

  const length = (): number => module.i32.const(data.length);
  const bodies: Record<string, number> = {
    tablesLength: length(),
    copyTables: module.memory.init('tables', module.local.get(0, binaryen.i32), module.i32.const(0), length()),
  };
  for (const { name, base, params, results } of functionsOf(module).map(binaryen.getFunctionInfo)) {
    const body = bodies[base ?? ''];
    if (body === undefined) continue;
    module.removeFunction(name);
    module.addFunction(name, params, results, [], body);
  }
}

/**
 * Takes the steps of each unused kind out of the function table, and drops the exports that only it needs. Whatever is
 * then unreachable goes too. Functions' own names say nothing here, since asc keeps only one of several equal ones.
 */
function dropUnusedKinds(binaryen: typeof Binaryen, module: Binaryen.Module, used: ReadonlySet<RuleKind>): void {
  const unusedKinds = KINDS.filter((kind) => !used.has(kind)).map(
    (kind) => `kinds/${RuleKind[kind].replace(/\B[A-Z]/g, '-$&').toLowerCase()}`,
  );
  const unusedSolvers = SOLVERS.filter(({ kinds }) => !kinds.some((kind) => used.has(kind)));
  for (const name of unusedSolvers.flatMap((solver) => solver.exports)) module.removeExport(name);

  // The build gives each slot a segment, named after the function that the source put there.
  const slots = Array.from({ length: module.getNumElementSegments() }, (_, index) =>
    module.getElementSegmentByIndex(index),
  );
  for (const { name } of slots.map(binaryen.getElementSegmentInfo)) {
    const [, file = ''] = /^rules-stdlib\/(kinds\/[\w-]+)\/\w+$/.exec(name) ?? [];
    const isUnused =
      unusedKinds.includes(file) || unusedSolvers.some(({ folder }) => name.startsWith(`rules-stdlib/${folder}/`));
    if (isUnused) module.removeElementSegment(name);
  }
  module.runPasses(['remove-unused-module-elements']);
}

function functionsOf(module: Binaryen.Module): Binaryen.FunctionRef[] {
  return Array.from({ length: module.getNumFunctions() }, (_, index) => module.getFunctionByIndex(index));
}

/** As one segment: asc gives each constant its own, and a hook would decode and copy over a thousand. */
function staticDataOf(module: Binaryen.Module): Binaryen.MemorySegment {
  const reader = module as unknown as SegmentReader;
  const segments = Array.from({ length: reader.getNumDataSegments() }, (_, index) =>
    reader.getDataSegmentInfo(module.getDataSegmentByIndex(index)),
  );
  const start = Math.min(...segments.map(({ offset }) => offset));
  const data = new Uint8Array(Math.max(...segments.map(({ offset, data }) => offset + data.byteLength)) - start);
  for (const segment of segments) data.set(new Uint8Array(segment.data), segment.offset - start);
  return { offset: module.i32.const(start), data };
}
