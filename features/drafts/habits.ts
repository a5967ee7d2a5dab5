// The habits of the code, as drafts.

import type { BankLanguage } from '../../compiler/edit/sections.js';
import { findHabits, type Habit, type Search, saveClause } from '../habits/index.js';
import { type Draft, someOf } from './draft.js';

const EVIDENCE: Record<BankLanguage, (habit: Habit, places: string) => string> = {
  en: ({ id, support, history }, places) =>
    `holds in ${support.kept} of ${support.total} places${places && `, but not at ${places}`}; ` +
    (history.replayed > 0
      ? `would have stopped ${history.stopped} of ${history.replayed} recent ${history.replayed === 1 ? 'commit' : 'commits'} to its files; `
      : 'no commit to its files was replayed; ') +
    `adopt it with \`reqbank mine --adopt ${id}\``,
  zh: ({ id, support, history }, places) =>
    `${support.total} 处中有 ${support.kept} 处遵守${places && `，例外：${places}`}；` +
    (history.replayed > 0
      ? `近期改动这些文件的 ${history.replayed} 个提交中，会拦截 ${history.stopped} 个；`
      : '没有回放改动这些文件的提交；') +
    `用 \`reqbank mine --adopt ${id}\` 采纳`,
};

export async function habitDrafts(root: string, search: Search): Promise<Draft[]> {
  return (await findHabits(root, search)).map((habit) => {
    const { id, clause, text, options, support, exceptions, history } = habit;
    const places = someOf(exceptions.map(({ path, line }) => `${path}:${line}`));
    return {
      kind: 'habit',
      title: clause.title,
      clarification: clause.clarification,
      evidence: EVIDENCE[search.language](habit, places),
      subject: `habit ${id}`,
      assertion: clause.assertions.map(({ kind, pattern }) => ({ kind, pattern }))[0],
      examples: clause.examples.map(({ expected, path, form, text }) => ({ expected, path, form, text })),
      habit: { id, file: saveClause(root, id, text), options, support, exceptions, history },
    };
  });
}
