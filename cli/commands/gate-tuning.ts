import { grammarFor } from '../../grammars/languages/by-path.js';
import { LARGE_FILE } from '../../grammars/manifest.js';
import type { GateOptions } from '../../project/gate.js';
import { collectSooner, compileQuickly, optimiseScripts } from '../../project/system/tuning.js';

/** With fewer files V8's optimiser does not start, and with more it is repaid. */
const [FEWEST_FILES, MOST_FILES] = [100, 3000];
/** Past this, memory matters more than the time that collecting takes. */
const MUCH_MEMORY = 700 * 2 ** 20;
/** To ask how much memory the process holds takes as long as to parse a short file. */
const PARSES_PER_LOOK = 16;

/** Sets V8's flags by the size of the work, as that becomes known. */
export function tuning(onProgress: NonNullable<GateOptions['onProgress']>): GateOptions {
  let parses = 0;
  let isOptimiserOff = false;
  let isSparing = false;
  /** Of the file that was read last. */
  let isLargeFile = false;
  return {
    onFile({ after }): void {
      isLargeFile =
        after !== undefined && (after.content?.length ?? 0) > LARGE_FILE && grammarFor(after.path) !== undefined;
    },
    onProgress(done, total): void {
      if (done === 1 && parses === 0 && total >= FEWEST_FILES && total <= MOST_FILES) {
        isOptimiserOff = true;
        void optimiseScripts(false);
      }
      onProgress(done, total);
    },
    async beforeParsing(_total, isLittle): Promise<void> {
      // The first parse decides, since a grammar is compiled only once.
      if (isLittle && parses === 0) await compileQuickly();
      if (!isLittle && isOptimiserOff) await optimiseScripts(true);
      isOptimiserOff &&= isLittle === true;
      const looks = parses++ % PARSES_PER_LOOK === 0;
      if (isSparing || !(isLargeFile || (looks && process.memoryUsage.rss() > MUCH_MEMORY))) return;
      isSparing = true;
      await collectSooner();
    },
  };
}
