// Builds dist/: the kernel, the compressed assets, and the programs as self-contained CommonJS.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { brotliCompressSync, constants } from 'node:zlib';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import type { Transform } from 'assemblyscript/transform';
import type Binaryen from 'binaryen';
import * as esbuild from 'esbuild';
import { KERNEL, KERNEL_WITHOUT_FLOW, withoutFlowSolver } from './compiler/emit/link.js';
import { ASSETS } from './grammars/languages/summary.constant.js';
import manifest from './package.json' with { type: 'json' };
import { rename } from './project/system/files.js';
import { CHINESE } from './rules-stdlib/locale/zh/index.js';

/** `gate` and the small commands are in the main program. */
const LAZY_COMMANDS =
  'add check confirm evidence explain impact lang mine new pack reflect report serve status test try update verify';
/** Programs, and the parts that they load only when needed. Start-up time goes with the size of the file. */
const ENTRIES: Record<string, string> = {
  reqbank: 'cli/launch.ts',
  cli: 'cli/index.ts',
  library: 'project/library.ts',
  compiler: 'compiler/index.ts',
  parser: 'grammars/parser.ts',
  markup: 'grammars/markup-parser.ts',
  flow: 'runtime/flow/index.ts',
  imports: 'runtime/imports/index.ts',
  reexports: 'runtime/reexports/index.ts',
  commits: 'project/changes/commits/index.ts',
  install: 'features/install/index.ts',
  agents: 'hooks/agents/index.ts',
  hook: 'hooks/launch.ts',
  'user-launcher': 'hooks/user-launcher.ts',
  events: 'hooks/main.ts',
  resident: 'hooks/resident/server.ts',
  judge: 'hooks/resident/judge.ts',
  'session-start': 'hooks/events/session-start.ts',
  prompt: 'hooks/events/prompt.ts',
  'after-tool': 'hooks/events/after-tool.ts',
  stop: 'hooks/events/stop.ts',
  syntax: 'grammars/index.ts',
  threads: 'project/system/threads.ts',
  thread: 'project/system/thread.ts',
  recall: 'runtime/recall/index.ts',
  tests: 'features/verify/runner.ts',
  since: 'project/session/since.ts',
  weakening: 'project/rules/weakening/index.ts',
  rules: 'project/rules/index.ts',
  files: 'project/changes/own-files.ts',
  refresh: 'project/rules/cache/refresh.ts',
  vendor: 'project/rules/grammars/open.ts',
  adopt: 'cli/adopt.ts',
  'update-check': 'features/update/background-check.ts',
  'stop-drafts': 'features/drafts/at-stop.ts',
  distill: 'features/drafts/distill.ts',
  'llm-critic': 'features/critic/index.ts',
  guards: 'features/guards/index.ts',
  graph: 'features/impact/index.ts',
  mex: 'features/impact/mex.ts',
  'ci-formats': 'cli/report/ci-formats.ts',
  mcp: 'cli/mcp/open.ts',
  lsp: 'cli/commands/lsp.ts',
  ...Object.fromEntries(LAZY_COMMANDS.split(' ').map((name) => [name, `cli/commands/${name}.ts`])),
};
/** These files are copied into projects, whose linters and formatters should pass them by. */
const BANNER = '/* eslint-disable */\n// biome-ignore-all lint: built\n// biome-ignore-all format: built';
/** Every project commits a copy of the build, so large parts are stored compressed, except those that start often. */
const LARGEST_PLAIN_FILE = 16 * 1024;
const ALWAYS_PLAIN =
  'cli library events session-start after-tool stop parser markup flow reexports syntax thread recall guards since weakening refresh'
    .split(' ')
    .map((name) => `${name}.cjs`);
/** Other parts keep their names for the sake of a bug's stack trace. A hook prints none, and reads these at each edit. */
const SHORT_NAMED = ['hook.cjs', 'events.cjs', 'after-tool.cjs'];
const LINE_LIMIT = 240;
/** Brotli's qualities. The last would take a minute on binaryen, to save a tenth. */
const [QUICK, THOROUGH] = [9, 10];
const written = new Set<string>();
const CACHE = 'node_modules/.cache/reqbank';
const require = createRequire(import.meta.url);

function sha256(...parts: (Uint8Array | string)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');
}

/** The text of each file with such a name, by its path below the folder. */
function textsIn(folder: string, wanted: RegExp): Record<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => name.replaceAll('\\', '/'));
  const paths = names.filter((name) => wanted.test(name)).sort();
  return Object.fromEntries(paths.map((path) => [path, textOf(join(folder, path))]));
}

const textOf = (path: string): string => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
const sourcesIn = (folder: string): string[] => Object.values(textsIn(folder, /\.(ts|json)$/));

/** A running reqbank never sees half a file. */
function put(path: string, content: Uint8Array | string, mode = 0o644): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.tmp`, content, { mode });
  rename(`${path}.tmp`, path);
  written.add(resolve(path));
}

async function cached(key: string, make: () => Promise<Uint8Array> | Uint8Array): Promise<Uint8Array> {
  if (!existsSync(join(CACHE, key))) put(join(CACHE, key), await make());
  return readFileSync(join(CACHE, key));
}

async function putAsset(name: string, bytes: Uint8Array, quality = THOROUGH): Promise<void> {
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 };
  put(`dist/assets/${name}.br`, await cached(sha256(bytes), () => brotliCompressSync(bytes, { params })));
}

async function compileKernel(): Promise<Uint8Array> {
  const { default: asc } = await import('assemblyscript/asc');
  let kernel: Uint8Array | undefined;
  const writeFile = (_name: string, content: Uint8Array | string): void => {
    if (typeof content !== 'string') kernel = content.slice();
  };
  const { default: binaryen } = await import('binaryen');
  // So that the linker knows whose each slot of the function table is, after equal functions have become one.
  const afterCompile = (module: Binaryen.Module): void => {
    const { name, table, data } = binaryen.getElementSegmentInfo(module.getElementSegmentByIndex(0));
    module.removeElementSegment(name);
    for (const [index, each] of data.entries())
      module.addActiveElementSegment(table, each, [each], module.i32.const(index + 1));
  };
  const transforms = [{ afterCompile }] as unknown as Transform[];
  const { error, stderr } = await asc.main(['--config', 'asconfig.json'], { writeFile, transforms });
  if (error || !kernel) throw new Error(`the kernel does not compile\n${stderr}`);
  return kernel;
}

/**
 * binaryen ships its module as a 13 MB string literal, behind a top-level await. As a compressed asset it is a
 * sixth of the size, and is not parsed as JavaScript on every compile.
 */
function splitBinaryen(): { glue: string; module: Uint8Array } {
  const source = readFileSync(join('node_modules', 'binaryen', 'index.js'), 'utf8');
  const literal = /\w+\((`\\0asm[\s\S]*?[^\\](?:\\\\)*`)\)/.exec(source);
  const ending = /var \w+=await (\w+)\(\),\w+=\w+;export\{\w+ as default\};\s*$/;
  if (!literal?.[1] || !ending.test(source.slice(-200))) throw new Error('binaryen is packaged in a new way');
  // As in emscripten's own decoder, a character above 255 stands for a zero.
  const text: string = runInNewContext(literal[1]);
  const module = new Uint8Array(text.length).map((_, at) => (text.charCodeAt(at) > 0xff ? 0 : text.charCodeAt(at)));
  const glue = `${source.slice(0, literal.index)}readAsset('binaryen.wasm')${source.slice(literal.index + literal[0].length)}`;
  const reader = `import { readAsset } from ${JSON.stringify(resolve('project/system/assets.ts'))};`;
  return { glue: reader + glue.replace(ending, 'export default $1();'), module };
}

function substitutions(binaryenGlue: string): esbuild.Plugin {
  return {
    name: 'substitutions',
    setup(build): void {
      build.onResolve({ filter: /^\.\.?\// }, ({ kind, path, resolveDir }) => {
        const source = relative('.', join(resolveDir, path)).replaceAll('\\', '/').replace(/\.js$/, '.ts');
        const entry = Object.keys(ENTRIES).find((name) => ENTRIES[name] === source);
        return kind === 'dynamic-import' && entry ? { path: `./${entry}.cjs`, external: true } : undefined;
      });
      // jsonc-parser's formatter makes over a thousand strings as it loads, also in a part that only parses.
      build.onResolve({ filter: /^\.\/string-intern$/ }, ({ path, resolveDir }) => ({
        path: join(resolveDir, `${path}.js`),
        sideEffects: false,
      }));
      build.onLoad({ filter: /[\\/]binaryen[\\/]index\.js$/ }, () => ({ contents: binaryenGlue }));
      build.onLoad({ filter: /\.constant\.ts$/ }, async ({ path }) => {
        const values = Object.entries(await import(pathToFileURL(path).href));
        return { contents: values.map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`).join('') };
      });
      build.onLoad({ filter: /\.validator\.ts$/ }, async ({ path }) => {
        const ajv = new Ajv({ code: { source: true, esm: true } });
        const { schema } = (await import(pathToFileURL(path).href)).default;
        return { contents: standalone.default(ajv, ajv.compile(schema)) };
      });
    },
  };
}

async function bundlePrograms(binaryenGlue: string, fingerprint: string): Promise<void> {
  const { outputFiles } = await esbuild.build({
    entryPoints: ENTRIES,
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    write: false,
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: LINE_LIMIT,
    banner: { js: BANNER },
    // `require` in place of `import()`, which would start the ES module loader.
    supported: { 'dynamic-import': false },
    alias: {
      // Its ES module declares a `require` of its own, which would shadow the one that this brings in.
      'web-tree-sitter': require.resolve('web-tree-sitter'),
      // Its main file finds its parts with a `require` that esbuild cannot follow.
      'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
    },
    define: {
      REQBANK_VERSION: JSON.stringify(manifest.version),
      COMPILER_FINGERPRINT: JSON.stringify(fingerprint),
      BUILD_DIRECTORY: '__dirname',
      'import.meta.url': '__filename',
    },
    plugins: [substitutions(binaryenGlue)],
  });
  for (const { path, text, contents } of outputFiles) {
    const name = basename(path);
    const isPacked = contents.length > LARGEST_PLAIN_FILE && !ALWAYS_PLAIN.includes(name);
    if (isPacked) await putAsset(name, contents, QUICK);
    const code = isPacked ? unpacker(name) : SHORT_NAMED.includes(name) ? withShortNames(text) : text;
    put(join('dist', name), code, text.startsWith('#!') ? 0o755 : 0o644);
  }
}

function withShortNames(code: string): string {
  const options = { minify: true, format: 'cjs', target: 'node20', lineLimit: LINE_LIMIT, banner: BANNER } as const;
  // esbuild leaves regexes as they are, and one character beyond ASCII makes the whole file slow to decode.
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return esbuild.transformSync(code, options).code.replace(/[\u0080-\uffff]/g, escaped);
}

function unpacker(name: string): string {
  const packed = `require('node:fs').readFileSync(require('node:path').join(__dirname, 'assets', '${name}.br'))`;
  return `${BANNER}\nmodule._compile(require('node:zlib').brotliDecompressSync(${packed}).toString(), __filename);\n`;
}

function declareTypes(): void {
  const flags = '--ignoreConfig --noCheck --declaration --emitDeclarationOnly --module nodenext --rootDir . --outDir';
  const files = ['project/library.ts', 'constants.d.ts'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags.split(' '), 'dist/types', ...files]);
}

/** What an earlier build left would be packed and installed with this one. */
function removeLeftovers(): void {
  for (const folder of ['dist', 'dist/assets']) {
    for (const file of readdirSync(folder, { withFileTypes: true })) {
      if (file.isFile() && !written.has(resolve(folder, file.name))) rmSync(join(folder, file.name));
    }
  }
}

const tools = JSON.stringify([manifest.devDependencies.assemblyscript, manifest.devDependencies.binaryen]);
const kernelSources = Object.values(textsIn('rules-stdlib', /^(?!locale\/).*\.(ts|json)$/));
const kernelKey = sha256(tools, String(compileKernel), readFileSync('asconfig.json'), ...kernelSources);
const kernel = await cached(kernelKey, compileKernel);
const binaryen = splitBinaryen();

await putAsset(KERNEL, kernel);
const linker = sha256(kernel, textOf('compiler/emit/link.ts'));
await putAsset(KERNEL_WITHOUT_FLOW, await cached(linker, () => withoutFlowSolver(kernel)));
await putAsset('opencode-plugin.js', Buffer.from(textOf('hooks/agents/opencode-plugin.js')));
await putAsset('packs.json', Buffer.from(JSON.stringify(textsIn('rules-stdlib/packs', /\.md$/))));
await putAsset('zh.json', Buffer.from(JSON.stringify(CHINESE)));
await putAsset('binaryen.wasm', binaryen.module, QUICK);
await putAsset('sqlite.wasm', readFileSync(require.resolve('sql.js/dist/sql-wasm.wasm')));
for (const { file, specifier, sha256: pinned } of ASSETS) {
  const bytes = readFileSync(require.resolve(specifier));
  if (sha256(bytes) !== pinned) throw new Error(`${specifier} is not the file that grammars/ pins`);
  await putAsset(file, bytes);
}
// A bundle holds code patterns and search terms as grammars/ reads them, and the cache holds lowered files.
const fingerprint = sha256(
  manifest.version,
  tools,
  kernel,
  ...['grammars', 'compiler', 'runtime/flow'].flatMap(sourcesIn),
).slice(0, 16);
await bundlePrograms(binaryen.glue, fingerprint);
put('dist/CHANGELOG.md', readFileSync('CHANGELOG.md'));
declareTypes();
removeLeftovers();
