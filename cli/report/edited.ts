import { BANK_DIRECTORY } from '../../compiler/model/bank.js';
import type { Edited } from '../../features/authoring/index.js';
import { t } from '../../rules-stdlib/locale/index.js';
import { printable, say } from '../terminal/index.js';

export function sayEdited(headline: string, { written }: Edited): void {
  say(
    [headline, ...written.map((path) => `  ${t('wrote {path}', { path: `${BANK_DIRECTORY}/${path}` })}`)]
      .map(printable)
      .join('\n'),
  );
}
