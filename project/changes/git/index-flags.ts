// `assume-unchanged` (which `core.ignoreStat` sets on every file) and `skip-worktree` tell git not to look at a file,
// and no flag of `git status` overrides them. A change to such a file would pass without a word.

import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { withTemporaryFolder } from '../../system/files.js';
import { type Checkout, pathspec } from './checkout.js';
import { runGit } from './run.js';
import { WorkingTree } from './working-tree.js';

/** What `list` gives once git looks at all the project's files. The flags are cleared in a copy of the index, if there are any. */
export async function ignoringIndexFlags<Result>(
  checkout: Checkout,
  list: (checkout: Checkout) => Promise<Result>,
): Promise<Result> {
  const [result, tagged] = await Promise.all([
    list(checkout),
    runGit(checkout, ['ls-files', '-z', '-v', ...pathspec(checkout)]),
  ]);
  const disk = new WorkingTree(checkout.folder);
  // What a sparse checkout leaves out is not deleted.
  const hidden = [...`\0${tagged.toString('latin1')}`.matchAll(/\0([hsS]) ([^\0]*)/g)].flatMap(([, tag, path = '']) =>
    tag === 'h' || disk.has(path) ? [`${path}\0`] : [],
  );
  if (hidden.length === 0) return result;

  return withTemporaryFolder(async (folder) => {
    const index = join(folder, 'index');
    const original = resolve(checkout.folder, checkout.env.GIT_INDEX_FILE ?? join(checkout.gitFolder, 'index'));
    // By the index's own time git knows which entries are too recent to trust.
    cpSync(original, index, { preserveTimestamps: true });
    const copy = { ...checkout, env: { ...checkout.env, GIT_INDEX_FILE: index } };
    for (const flag of ['--no-assume-unchanged', '--no-skip-worktree']) {
      const args = ['-c', 'core.splitIndex=false', 'update-index', flag, '-z', '--stdin'];
      await runGit(copy, args, Buffer.from(hidden.join(''), 'latin1'));
    }
    return list(copy);
  });
}
