import { readFileSync } from 'node:fs';
import { format } from 'prettier';
import { beforeAll, expect, test } from 'vitest';
import { judge } from '../../project/library.js';
import { bundleOf } from '../support/bank.js';

const FILES = [
  'commander/lib/option.js',
  'commander/lib/suggestSimilar.js',
  'ajv/lib/compile/resolve.ts',
  'ajv/lib/compile/validate/dataType.ts',
  'ajv/lib/vocabularies/applicator/contains.ts',
  'chevrotain/src/scan/reg_exp.ts',
  'chevrotain/src/parse/parser/traits/looksahead.ts',
  'chevrotain/src/parse/grammar/first.ts',
  'assemblyscript/bin/asinit.js',
  'eventsource/src/errors.ts',
  'diff/libcjs/diff/json.js',
  'sprintf-js/src/sprintf.js',
].map((path) => ({ path, content: readFileSync(new URL(`../../node_modules/${path}`, import.meta.url), 'utf8') }));

const STYLES = [
  { printWidth: 40, trailingComma: 'all', experimentalOperatorPosition: 'start' },
  {
    printWidth: 200,
    semi: false,
    singleQuote: true,
    arrowParens: 'avoid',
    bracketSpacing: false,
    trailingComma: 'none',
  },
  { useTabs: true, endOfLine: 'crlf', quoteProps: 'consistent', objectWrap: 'collapse' },
] as const;

const KINDS = ['no-delete', 'forbid-call', 'no-negate', 'no-flip'];

let bundle: Awaited<ReturnType<typeof bundleOf>>;
beforeAll(async () => {
  // Every name that the files call or negate.
  const names = new Set(FILES.flatMap(({ content }) => content.match(/\b[a-z]\w+(?=\()|(?<=!)[a-z]\w+/gi) ?? []));
  const rows = KINDS.flatMap((kind, at) => [...names].map((name) => `REQ-00${at + 1} | ${kind} | ${name}`));
  bundle = await bundleOf([...rows, 'REQ-004 | no-flip | *'].join('\n'));
});

test('the rules do watch these files', async () => {
  const files = FILES.map((before) => {
    const content = before.content
      .replaceAll('&&', '||')
      .replace(/if \(/g, 'if (!')
      .replace(/push\(/g, 'test(');
    return { before, after: { ...before, content } };
  });
  const { findings } = await judge(bundle, { files });
  expect(new Set(findings.map(({ kind }) => kind))).toEqual(new Set(KINDS));
});

test.each(STYLES)('Prettier raises nothing with %j', async (style) => {
  for (const before of FILES) {
    const after = { ...before, content: await format(before.content, { ...style, filepath: before.path }) };
    expect(after.content).not.toBe(before.content);
    const { findings } = await judge(bundle, { files: [{ before, after }] });
    expect(findings.map(({ kind, pattern, path, line }) => `${kind} ${pattern} ${path}:${line}`)).toEqual([]);
  }
});
