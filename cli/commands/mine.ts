import { mine } from '../../features/drafts/index.js';
import { findProjectRoot } from '../../project/rules/bank.js';
import { t } from '../../rules-stdlib/locale/index.js';
import { draftRecord, draftsText, filingText } from '../report/drafts.js';
import { sayEdited } from '../report/edited.js';
import { Exit, say, tell, tellNotes, writeJson } from '../terminal/index.js';
import { withStatus } from '../terminal/progress.js';
import { countOf } from './flags.js';

interface MineFlags {
  limit?: string;
  history?: string;
  adopt?: string;
  json?: boolean;
}

const DEFAULT_LIMIT = 20;

export async function run(flags: MineFlags): Promise<Exit> {
  if (flags.adopt !== undefined) return adoptHabit(flags.adopt, flags.json);
  const commits = countOf('--history', flags.history);
  const limit = countOf('--limit', flags.limit) ?? DEFAULT_LIMIT;
  const { drafts, notes, ...filing } = await withStatus((onStatus) =>
    mine(findProjectRoot(), limit, { commits, onStatus }),
  );
  tellNotes(notes);
  if (flags.json || !process.stdout.isTTY) {
    for (const draft of drafts) writeJson(draftRecord(draft, filing), 0);
    tell(filingText(drafts, filing));
  } else say(draftsText(drafts, filing));
  return Exit.Passed;
}

async function adoptHabit(id: string, json?: boolean): Promise<Exit> {
  const { adopt } = await import('../../features/habits/index.js');
  const edited = await withStatus((onStatus) => adopt(findProjectRoot(), id, onStatus));
  const { clause, frozen, written } = edited;
  if (json) writeJson({ clause: clause.id, frozen, written }, 0);
  else
    sayEdited(
      t('adopted {id} as {clause}, and froze {count} {count:finding|findings}', {
        id,
        clause: clause.id,
        count: frozen,
      }),
      edited,
    );
  return Exit.Passed;
}
