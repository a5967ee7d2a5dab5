import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { VERDICTS } from '../../runtime/decision.js';
import { Repository } from '../support/repository.js';
import { BUNDLE } from './support.js';

const examples = (path) => fileURLToPath(new URL(`../../examples/${path}`, import.meta.url));

test('the example reaches each verdict, and leaves no bundle behind', () => {
  const { status, stdout, stderr } = new Repository({ init: false }).run(process.execPath, [examples('run.mjs')]);
  expect(status, stdout + stderr).toBe(0);
  expect(stdout.match(/^\w+(?=: .*; gate (passed|failed)$)/gm)).toEqual(VERDICTS);
  expect(stdout).not.toContain('warning[');
  expect(existsSync(examples(`shop/${BUNDLE}`))).toBe(false);
});

test("the example's bank has an example of each assertion, and passes them", () => {
  const { status, stdout } = new Repository({ init: false }).reqbank(['test', '--json'], { cwd: examples('shop') });
  expect([status, JSON.parse(stdout).untested]).toEqual([0, []]);
});
