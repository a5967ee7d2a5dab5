/** Grammars that a project added. Unlike ours, they may fail to load or to parse. */

import type { Parser, Tree } from 'web-tree-sitter';
import { t } from '../../rules-stdlib/locale/index.js';
import { type AddedGrammar, type GrammarAssets, TREE_SITTER } from '../manifest.js';
import type { Syntax } from '../semantic/syntax.js';
import { bufferOf } from '../text/lines.js';
import { parserFor } from '../tree/index.js';
import { conventionalSyntax } from './conventional.js';
import { correctedKotlin } from './kotlin/corrections.js';

export interface AddedParser {
  syntax: Syntax;
  /** Nothing where the grammar failed, and has been reported. */
  parse(text: string): Tree | undefined;
}

/** Other Kotlin grammars name their nodes differently. */
const KOTLIN_TYPES = ['annotated_lambda', 'qualified_identifier', 'function_value_parameters', 'unary_expression'];
/** It need not be valid. It makes a scanner reach for the C functions that it was linked against. */
const SAMPLE = 'name(1, "a $b #{c}", \'c\') { <d> x = [y] } // e\n  # f\n/* g */ é\n';

const syntaxes = new WeakMap<Parser, Syntax>();

export async function addedParser(grammar: AddedGrammar, assets: GrammarAssets): Promise<AddedParser | undefined> {
  const bytes = (file: string): Uint8Array => (file === TREE_SITTER.file ? assets(file) : linkable(grammar.wasm));
  let parser: Parser;
  try {
    parser = await parserFor({ file: grammar.sha256 }, bytes);
  } catch (error) {
    // A Fault is about our own files.
    if (error instanceof Error && error.name === 'Fault') throw error;
    grammar.onFailure(t('does not load: {reason}', { reason: reasonOf(error) }));
    return undefined;
  }
  const parse = (text: string): Tree | undefined => {
    let reason: string | undefined;
    try {
      const tree = parser.parse(text);
      if (tree) return tree;
    } catch (error) {
      reason = reasonOf(error);
    }
    grammar.onFailure(t('does not parse: {reason}', { reason: reason ?? t('it gave no tree') }));
    return undefined;
  };
  const syntax = syntaxes.get(parser) ?? syntaxFor(parser.language?.types ?? []);
  syntaxes.set(parser, syntax);
  return { syntax, parse };
}

/** Loads a grammar and parses with it, so that its `onFailure` is called if either fails. */
export async function tryGrammar(grammar: AddedGrammar, assets: GrammarAssets): Promise<void> {
  (await addedParser(grammar, assets))?.parse(SAMPLE)?.delete();
}

function syntaxFor(nodeTypes: readonly string[]): Syntax {
  return KOTLIN_TYPES.every((type) => nodeTypes.includes(type)) ? correctedKotlin : conventionalSyntax(nodeTypes);
}

/** tree-sitter's own errors for these have no message, or are printed to standard output. */
function linkable(wasm: Uint8Array): Uint8Array {
  const bytes = bufferOf(wasm);
  const head = bytes.toString('latin1', 0, 32);
  if (!head.startsWith('\0asm')) throw new Error(t('it is not WebAssembly'));
  if (!head.includes('dylink') || !bytes.includes('tree_sitter_')) throw new Error(t('it is no tree-sitter grammar'));
  if (!head.includes('dylink.0')) throw new Error(t('it was built for an older tree-sitter'));
  return wasm;
}

function reasonOf(error: unknown): string {
  return (error instanceof Error && error.message.split('\n')[0]) || t('tree-sitter refuses it');
}
