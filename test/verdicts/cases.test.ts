import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { judge } from '../../project/library.js';
import { bundleOf } from '../support/bank.js';
import { parseCases, placesOf } from '../support/cases.js';

const FOLDER = new URL('cases/', import.meta.url);

describe.each(readdirSync(FOLDER))('%s', (file) => {
  for (const { assertions, statuses, cases } of parseCases(readFileSync(new URL(file, FOLDER), 'utf8'))) {
    let compiled: ReturnType<typeof bundleOf>;
    for (const { name, files, verdict, findings } of cases) {
      test(name, async () => {
        compiled ??= bundleOf(assertions, statuses);
        const decision = await judge(await compiled, { files });
        expect(placesOf(decision, findings).sort()).toEqual(findings.toSorted());
        expect(decision.verdict).toBe(verdict);
      });
    }
  }
});
