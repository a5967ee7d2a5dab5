/**
 * tree-sitter, made cheap to ask: this file loads a grammar, `Source` maps its offsets to bytes, and `Node` wraps only
 * the part of a tree that is looked at. Nothing here knows what a call or a function is.
 */

import { Language, Parser } from 'web-tree-sitter';
import { type Asset, type GrammarAssets, TREE_SITTER } from '../manifest.js';
import { startTreeSitter } from './raw.js';

const parsers = new Map<string, Parser>();
let started = false;
let lastLoad: Promise<unknown> = Promise.resolve();

/** A parser lives as long as the process. Parsing is synchronous, so callers can share it. */
export async function parserFor(grammar: Pick<Asset, 'file'>, assets: GrammarAssets): Promise<Parser> {
  const ready = parsers.get(grammar.file);
  if (ready) return ready;
  // Grammars link into one shared memory, so they load in turn. A failure is its caller's alone: the next tries again.
  const loading = lastLoad.then(() => parsers.get(grammar.file) ?? load(grammar, assets));
  lastLoad = loading.catch(() => undefined);
  return loading;
}

async function load(grammar: Pick<Asset, 'file'>, assets: GrammarAssets): Promise<Parser> {
  if (!started) {
    await startTreeSitter(new Uint8Array(assets(TREE_SITTER.file)).buffer);
    started = true;
  }
  const language = await Language.load(assets(grammar.file));
  const parser = new Parser().setLanguage(language);
  parsers.set(grammar.file, parser);
  return parser;
}
