import { newModule } from '../../features/authoring/index.js';
import { findProjectRoot } from '../../project/rules/bank.js';
import { commaList, t } from '../../rules-stdlib/locale/index.js';
import { sayEdited } from '../report/edited.js';
import { Exit, tellNotes } from '../terminal/index.js';
import { phrases } from '../terminal/words.js';
import { listed } from './flags.js';

interface NewFlags {
  path?: string[];
  tags?: string[];
  summary?: string;
}

export async function run({ path, tags, summary }: NewFlags, name: string): Promise<Exit> {
  const edited = await newModule(findProjectRoot(), { name, summary, globs: listed(path), tags: listed(tags) });
  const { globs, policy } = edited;
  if (globs.length === 0)
    tellNotes([t('{name} has no paths yet; list them in its index.md, so that it is recalled', { name })]);
  if (policy.pendingModules.some((pending) => pending.name === name)) {
    tellNotes([t('the root index still lists {name} as pending; take that row out', { name })]);
  }
  const paths = globs.length > 0 && t('for {globs}', { globs: commaList(globs) });
  sayEdited(phrases(t('created the module {name}', { name }), paths), edited);
  return Exit.Passed;
}
