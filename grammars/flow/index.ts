/**
 * Lowers a source file to the control-flow graphs of `ir.ts`, which the kernel follows calls and values through. A
 * lowering turns one language's syntax into calls of the `Builder`. It knows no rule, and what it does not know
 * becomes an `unknown` instruction, never nothing.
 */

import { grammarFor } from '../languages/by-path.js';
import { extensionOf, type GrammarAssets, LARGEST_PARSED_FILE } from '../manifest.js';
import type { Node } from '../tree/node.js';
import { Builder } from './builder.js';
import { dialectWithScripts, readComponent } from './components.js';
import { go } from './go/index.js';
import type { Module } from './ir.js';
import { java } from './java/index.js';
import { javascript } from './javascript/index.js';
import type { FlowLanguage } from './language.js';
import { python } from './python/index.js';

/** By extension. They are not in the languages' descriptors, so that only a bank with flow rules loads them. */
const FLOW_LANGUAGES: readonly [FlowLanguage, string[]][] = [
  [javascript, ['js', 'mjs', 'cjs', 'jsx', 'ts', 'mts', 'cts', 'tsx', 'vue', 'svelte']],
  [python, ['py']],
  [java, ['java']],
  [go, ['go']],
];

/** Languages that are not followed, and in which a target or a sink could still be called. */
const OTHER_CODE = new Set(
  `rs rb php phtml kt kts scala groovy cs fs vb swift m mm c h cc cpp cxx hpp dart ex exs erl clj cljs lua pl pm r jl hs ml
  zig nim sol astro coffee jsp`.split(/\s+/),
);

export function isCode(path: string): boolean {
  return OTHER_CODE.has(extensionOf(path)) || dialectWithScripts(path) !== undefined;
}

export { isManifest } from '../text/import-changes.js';

export function flowLanguageFor(path: string): FlowLanguage | undefined {
  const extension = extensionOf(path);
  return FLOW_LANGUAGES.find(([, extensions]) => extensions.includes(extension))?.[0];
}

/** A page is, for what its scripts call, though no import leads to one. */
export function isLowerable(path: string): boolean {
  return (flowLanguageFor(path) ?? dialectWithScripts(path)) !== undefined;
}

/** Undefined for a file in another language, and for one that nests too deeply or makes too many instructions. */
export async function lowerFile(path: string, bytes: Uint8Array, assets: GrammarAssets): Promise<Module | undefined> {
  if (bytes.length > LARGEST_PARSED_FILE) return undefined;
  const dialect = dialectWithScripts(path);
  if (!dialect) return lowerCode(path, bytes, extensionOf(path), assets);
  const { code, extension, unfollowed } = readComponent(bytes, dialect);
  const module = code ? await lowerCode(path, code, extension, assets) : emptyModule();
  return module && { ...module, unfollowed };
}

async function lowerCode(
  path: string,
  code: Uint8Array,
  extension: string,
  assets: GrammarAssets,
): Promise<Module | undefined> {
  const [language, grammar] = [flowLanguageFor(path), grammarFor(`.${extension}`)];
  if (!language || !grammar) return undefined;
  const { withTree } = await import('../parser.js');
  return withTree(grammar.name, path, code, assets, (root) => lowerTree(language, root, path));
}

function emptyModule(): Module {
  const builder = new Builder();
  builder.define({ span: { start: 0, end: 0 } }, () => undefined);
  return builder.module;
}

function lowerTree(language: FlowLanguage, root: Node, path: string): Module | undefined {
  const builder = new Builder();
  try {
    builder.define({ span: { start: 0, end: root.end } }, () => language.lower(root, builder, path));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  return { ...builder.module, statements: root.parts.map(({ span }) => span), syntaxError: firstError(root)?.span };
}

function firstError(root: Node): Node | undefined {
  let node = root.hasError ? root : undefined;
  for (let inner = node; inner; inner = inner.isError ? undefined : inner.children.find((child) => child.hasError)) {
    node = inner;
  }
  return node;
}
