/** The WebAssembly files that parsing needs. The build packs them, and `GrammarAssets` hands them back by `file`. */

export interface Asset {
  file: string;
  /** Where it lies in `node_modules`. */
  specifier: string;
  sha256: string;
}

export type GrammarName = 'javascript' | 'typescript' | 'tsx' | 'java' | 'python' | 'go' | 'rust';

export interface Grammar extends Asset {
  name: GrammarName;
  /** In lower case, without the dot. */
  endings: readonly string[];
}

/** Returns the inflated bytes of a file named in the manifest. */
export type GrammarAssets = (file: string) => Uint8Array;

/** A grammar that a project keeps for itself. */
export interface AddedGrammar {
  wasm: Uint8Array;
  sha256: string;
  /** Told why it cannot be used, in words that follow its name. Unless this throws, the file is read as text. */
  onFailure(what: string): void;
}

/** Asked only about a path that no built-in grammar reads. */
export type AddedGrammars = (path: string) => Promise<AddedGrammar | undefined>;

export const TREE_SITTER: Asset = {
  file: 'web-tree-sitter.wasm',
  specifier: 'web-tree-sitter/web-tree-sitter.wasm',
  sha256: '488beeff7adb7fd7e21e97cc29a43dc6d031977755eda892d6d96c7f456cfdec',
};

function grammar(name: GrammarName, endings: string[], sha256: string, shippedWith: GrammarName = name): Grammar {
  const file = `tree-sitter-${name}.wasm`;
  return { name, endings, file, specifier: `tree-sitter-${shippedWith}/${file}`, sha256 };
}

export const GRAMMARS: readonly Grammar[] = [
  grammar(
    'javascript',
    ['js', 'mjs', 'cjs', 'jsx'],
    '5fb488d0cabb4775a594bab85682de5ad6ce83c0d6ac997a9f82dd084d571240',
  ),
  grammar('typescript', ['ts', 'mts', 'cts'], '778025db5a8be0e70f8ccc3671e486dfeddd048c25d9e8a70c26de2e1bf6f97d'),
  grammar('tsx', ['tsx'], '79e5da75ea62855a0cd67177685f0164eac87d5f630b3cbe1e0a099751ad30f8', 'typescript'),
  grammar('java', ['java'], '4fdeac4ca6ca089f06c6f7e562abcac1733cd465728cc7031ebb73c2019122c4'),
  grammar('python', ['py', 'pyi'], '16108b50df4ee9a30168794252ab55e7c93bfc5765d7fa0aa3e335752c515f47'),
  grammar('go', ['go'], '9504573f352b20be7f2f1911754d710622aedc15afff16d5ed8fb5645681aee7'),
  grammar('rust', ['rs'], 'f65f354215611fd94ad34134b3427eb3d58cbb745df7b6509ba722184db73d57'),
];

/** For shell lines only. It has no endings, so a script in a file is read as text. */
export const BASH: Asset = {
  file: 'tree-sitter-bash.wasm',
  specifier: 'tree-sitter-bash/tree-sitter-bash.wasm',
  sha256: '8292919c88a0f7d3fb31d0cd0253ca5a9531bc1ede82b0537f2c63dd8abe6a7a',
};

export const ASSETS: readonly Asset[] = [TREE_SITTER, BASH, ...GRAMMARS];

/** In lower case, without the dot; empty where the file's name has none. */
export function endingOf(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

export function isShellLine({ path }: { path: string }): boolean {
  return path === '';
}

export function grammarNamed(name: GrammarName): Grammar {
  const found = GRAMMARS.find((candidate) => candidate.name === name);
  if (!found) throw new Error(`${name} is not in the manifest`);
  return found;
}

export function grammarFor(path: string): Grammar | undefined {
  const ending = endingOf(path);
  return GRAMMARS.find(({ endings }) => endings.includes(ending));
}
