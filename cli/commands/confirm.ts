import { confirm, isClauseId, NotInBank } from '../../features/authoring/index.js';
import { findProjectRoot } from '../../project/rules/bank.js';
import { t } from '../../rules-stdlib/locale/index.js';
import { Fault } from '../../runtime/fault.js';
import { sayEdited } from '../report/edited.js';
import { reportFailure } from '../report/failure.js';
import { Exit, tellNotes } from '../terminal/index.js';
import { phrases } from '../terminal/words.js';

export async function run({ activate = false }: { activate?: boolean }, id: string): Promise<Exit> {
  if (!isClauseId(id) || !/[:：]/.test(id)) {
    throw new Fault(
      'usage',
      t('"{id}" is not a clause\'s full id', { id }),
      t('write it as scope:id, such as billing:REQ-001'),
    );
  }
  try {
    const { was, ...edited } = await confirm(findProjectRoot(), id, activate);
    const isDraft = was.status === 'draft';
    if (isDraft && !activate)
      tellNotes([t('{id} is still a draft, and is not enforced; --activate switches it on', { id: was.id })]);
    const state =
      was.confidence === 'confirmed'
        ? t('{id} was confirmed already', { id: was.id })
        : t('{id} is confirmed', { id: was.id });
    sayEdited(phrases(state, isDraft && activate && t('and is now active')), edited);
    return Exit.Passed;
  } catch (error) {
    if (!(error instanceof NotInBank)) throw error;
    reportFailure(error);
    return Exit.Failed;
  }
}
