/** The way in to everything that needs a tree. It is imported only when a file has a grammar. */

import type { Parser, Tree } from 'web-tree-sitter';
import { t } from '../rules-stdlib/locale/index.js';
import { type CodePattern, comparesBodies, type Facts, type Owner, type Subject, type SyntaxProblem } from './facts.js';
import { addedParser } from './languages/added.js';
import { textSyntaxFor } from './languages/by-path.js';
import { LANGUAGES } from './languages/index.js';
import type { Language } from './languages/language.js';
import { GRAMMARS } from './languages/summary.constant.js';
import { type AddedGrammar, BASH, type Grammar, type GrammarAssets, isShellLine, LARGE_FILE } from './manifest.js';
import { ParsedFile } from './semantic/index.js';
import type { GitStep } from './shell/git.js';
import { describeLine, listCommands, listGitSteps, type ShellCommand } from './shell/index.js';
import type { ShellFiles } from './shell/values.js';
import { describeText } from './text/index.js';
import { answer } from './topics/index.js';
import { readPattern } from './topics/pattern.js';
import { compileQuery } from './topics/query.js';
import { parserFor } from './tree/index.js';
import { Node } from './tree/node.js';
import { recentOrReparsed } from './tree/recent.js';
import type { Parsed } from './tree/reparse.js';
import { Source } from './tree/source.js';

export { tryGrammar } from './languages/added.js';

async function load(grammarName: string, assets: GrammarAssets): Promise<Language & { parser: Parser }> {
  const index = GRAMMARS.findIndex(({ name }) => name === grammarName);
  const [grammar, language] = [GRAMMARS[index], LANGUAGES[index]];
  if (!grammar?.file || !language) throw new Error(`no language has the grammar ${grammarName}`);
  return { ...language, parser: await parserFor({ file: grammar.file }, assets) };
}

function isMarkup(grammarName: string): boolean {
  return GRAMMARS.some(({ name, file }) => name === grammarName && !file);
}

/** Each side comes with its grammar, built in or added, or with none. */
export async function describeTrees(
  subjects: readonly Subject[],
  assets: GrammarAssets,
  grammars: readonly (Grammar | AddedGrammar | undefined)[],
): Promise<Facts[]> {
  const readers = await Promise.all(
    grammars.map(
      (grammar) => grammar && ('wasm' in grammar ? addedParser(grammar, assets) : load(grammar.name, assets)),
    ),
  );
  const shell = subjects.some(isShellLine) ? await parserFor(BASH, assets) : undefined;
  const isLarge = subjects.some(({ text }) => text.length > LARGE_FILE);
  const trees: Parsed[] = [];
  const files: ParsedFile[] = [];
  /** The owners of the sites, which each side must be searched for. */
  const named: Owner[][] = [];
  const release = (): void => {
    for (const file of files.splice(0)) file.close();
    for (const { tree } of trees.splice(0)) tree.delete();
  };
  try {
    const facts = subjects.map((subject, side): Facts | undefined => {
      if (shell && isShellLine(subject)) return describeLine(shell, subject);
      const reader = readers[side];
      if (!reader) return describeText(subject, textSyntaxFor(subject.path));
      const textSyntax = textSyntaxFor(subject.path);
      const source = new Source(subject.text, 'parser' in reader && textSyntax.hasSigils);
      const tree: Tree | null | undefined =
        'parser' in reader
          ? recentOrReparsed(reader.parser, subject.path, source.text, trees[0])
          : reader.parse(source.text);
      // An added grammar has reported its failure, so both sides are read again without it.
      if (!tree && 'parse' in reader) return undefined;
      if (!tree) throw new Error(`tree-sitter gave no tree for ${subject.path}`);
      trees.push({ tree, text: source.text });
      const file = new ParsedFile(subject.path, source, tree, reader.syntax, textSyntax);
      files.push(file);
      const answers = subject.queries.map((query) => answer(file, query));
      if (comparesBodies(subject)) for (const { owner } of answers.flat()) file.owners.addComments(owner);
      const reading = file.root.hasError ? 'broken' : 'parsed';
      if (isLarge && side < subjects.length - 1) {
        named[side] = [...file.owners.listed];
        // Which owners the next side will ask for is not known yet.
        file.owners.listAll();
        file.syntax.fixOwners?.(file);
        release();
      }
      return { reading: file.overrun ? 'overrun' : reading, owners: file.owners.listed, answers };
    });
    if (!facts.every((side) => side !== undefined)) {
      const builtIn = grammars.map((grammar) => (grammar && 'wasm' in grammar ? undefined : grammar));
      return describeTrees(subjects, assets, builtIn);
    }
    const wanted = facts.flatMap(({ owners }, side) => named[side] ?? owners);
    for (const file of files) {
      file.owners.listThoseWith(wanted);
      file.syntax.fixOwners?.(file);
    }
    return facts;
  } finally {
    release();
  }
}

/** Hands a file's tree to `read`, which must keep none of its nodes. */
export async function withTree<Result>(
  grammar: string,
  path: string,
  bytes: Uint8Array,
  assets: GrammarAssets,
  read: (root: Node) => Result,
): Promise<Result> {
  const source = new Source(bytes);
  const tree = recentOrReparsed((await load(grammar, assets)).parser, path, source.text);
  if (!tree) throw new Error('tree-sitter gave no tree');
  try {
    return read(Node.rootOf(tree, source));
  } finally {
    tree.delete();
  }
}

export async function parseCodePattern(
  grammar: string,
  code: string,
  assets: GrammarAssets,
  excluded?: readonly string[],
): Promise<CodePattern | SyntaxProblem> {
  if (isMarkup(grammar)) {
    const { parseMarkupPattern } = await import('./markup-parser.js');
    return parseMarkupPattern(grammar, code, (script, inner) => parseCodePattern(script, inner, assets, excluded));
  }
  const { parser, syntax, patterns } = await load(grammar, assets);
  return readPattern(parser, syntax, patterns, code, excluded);
}

/** What is wrong with a tree-sitter query, if anything. */
export async function checkQuery(
  grammar: string,
  source: string,
  assets: GrammarAssets,
): Promise<SyntaxProblem | undefined> {
  if (isMarkup(grammar)) {
    return {
      problem: t('{language} has no tree-sitter grammar', { language: grammar }),
      remedy: t('write an element, as in <a href="$X">'),
      index: 0,
    };
  }
  const { language } = (await load(grammar, assets)).parser;
  if (!language) throw new Error(`the parser for ${grammar} has no grammar`);
  const query = compileQuery(language, source);
  return 'problem' in query ? query : undefined;
}

/** The simple commands that a shell line would run, in the order written. */
export async function parseShell(line: string, assets: GrammarAssets): Promise<ShellCommand[]> {
  return listCommands(await parserFor(BASH, assets), line);
}

/** For each of those commands: where it would run, and what it would check out or commit. */
export async function parseGitSteps(line: string, assets: GrammarAssets, files: ShellFiles): Promise<GitStep[]> {
  return listGitSteps(await parserFor(BASH, assets), line, files);
}
