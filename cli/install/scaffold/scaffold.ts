import { existsSync } from 'node:fs';
import { writeAtomically } from '../../../ledger/files.js';
import { bankPath, bankStamp } from '../../../project/bank.js';
import type { Journal } from '../journal.js';
import { ENGLISH } from './en.js';
import { CHINESE } from './zh.js';

export type Language = 'zh' | 'en';

/** Starts a bank where there is none, and says whether it did. */
export function scaffoldBank(language: Language | undefined, journal: Journal): boolean {
  const { root } = journal.site;
  if (bankStamp(root) !== '') return false;
  for (const [path, text] of Object.entries((language ?? localLanguage()) === 'zh' ? CHINESE : ENGLISH)) {
    if (!existsSync(bankPath(root, path))) writeAtomically(bankPath(root, path), text);
  }
  journal.record('created', bankPath(root));
  return true;
}

function localLanguage(): Language {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return /^zh/i.test(LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale) ? 'zh' : 'en';
}
