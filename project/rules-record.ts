import { statSync } from 'node:fs';
import { cachePath, parseState } from '../ledger/cache.js';
import { readIfPresent } from '../ledger/files.js';
import { Bundle } from '../runtime/bundle.js';
import { isFault } from '../runtime/fault.js';
import { BUNDLE_FILE, bankPath } from './bank.js';
import isRulesRecord from './rules-record.validator.js';

export interface LiveBundle {
  /** Absent where the bank has errors and no earlier bundle is left. */
  bundle?: Bundle;
  notes: string[];
}

export const RECORD_FILE = 'rules.json';

/** `bank` is the bank's stamp. A checkout or a merge can replace the bundle and leave the Markdown alone. */
export function rulesStamp(root: string, bank: string): string {
  const stats = statSync(bankPath(root, BUNDLE_FILE), { throwIfNoEntry: false });
  return `${COMPILER_FINGERPRINT}\n${BUNDLE_FILE} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}\n${bank}`;
}

/** The bundle that an earlier hook settled on, if neither it nor the bank has been touched since. */
export function recordedBundle(root: string, bank: string): LiveBundle | undefined {
  try {
    const record = parseState(readIfPresent(cachePath(root, RECORD_FILE))?.toString(), isRulesRecord);
    if (record?.stamp !== rulesStamp(root, bank)) return undefined;
    if (record.bundle === 'none') return { notes: record.notes };
    const bytes = readIfPresent((record.bundle === 'saved' ? bankPath : cachePath)(root, BUNDLE_FILE));
    return bytes && { bundle: new Bundle(bytes), notes: record.notes };
  } catch (error) {
    if (isFault(error)) return undefined;
    throw error;
  }
}
