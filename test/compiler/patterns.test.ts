// What the compiled patterns match, against plain search.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseModule } from '../../compiler/patterns/module.js';
import { parseRegex } from '../../compiler/patterns/regex.js';
import { judge } from '../../project/library.js';
import { findRegex, findText, matchesGlob } from '../reference/evaluator/patterns.js';
import { bundleOf } from '../support/bank.js';

const seed = Number(process.env.REQBANK_SEED ?? 1);

const sample = <T>(arbitrary: fc.Arbitrary<T>, numRuns: number) => [
  ...new Set(fc.sample(fc.noBias(arbitrary), { seed, numRuns })),
];
const joined = (piece: fc.Arbitrary<string>, maxLength: number, separator = '') =>
  fc.array(piece, { minLength: 1, maxLength, size: 'max' }).map((pieces) => pieces.join(separator));
const made = (pieces: Iterable<string>, maxLength: number) => joined(fc.constantFrom(...pieces), maxLength);
const bankOf = (kind: string, patterns: string[]) =>
  bundleOf(patterns.map((pattern) => `REQ-001 | ${kind} | \`${pattern}\``).join('\n'));

async function expectMatches(bundle, patterns: string[], content: string, find): Promise<number> {
  const { findings } = await judge(bundle, { files: [{ after: { path: 'a.txt', content } }] });
  const found = findings.map(({ pattern, trace }) => `${pattern} ${trace.start}-${trace.end}`);
  const expected = patterns.flatMap((pattern) =>
    find(pattern, content).map(({ start, end }) => `${pattern} ${start}-${end}`),
  );
  expect(found.sort(), JSON.stringify(content)).toEqual(expected.sort());
  return found.length;
}

test('thousands of literals that share prefixes are found where plain search finds them', async () => {
  const long = ['ab.'.repeat(30), `${'ab.'.repeat(30)}c`, '密码'.repeat(20), `${'a'.repeat(64)} b`, 'a'.repeat(65)];
  const patterns = [
    ...new Set([
      ...'a.密(',
      ...long,
      ...sample(
        made('aabbc.(密码 ', 10).map((text) => text.trim().replace(/ +/g, ' ')),
        2500,
      ),
    ]),
  ].filter(Boolean);
  const bundle = await bankOf('forbid-add', patterns);
  const piece = fc.oneof(fc.constantFrom(...patterns), fc.constantFrom(...long), fc.constantFrom(...' \n_;\u3000'));
  let matches = 0;
  for (const content of sample(joined(piece, 40), 12))
    matches += await expectMatches(bundle, patterns, content, findText);
  expect(matches).toBeGreaterThan(500);
});

// The search skips ahead a block of bytes at a time, in ways that depend on the literals' first bytes and lengths.
test.each([
  [['x']],
  [['legacyPay']],
  [['密码', 'ab', '=>']],
  [['q'.repeat(70), ...sample(made('defghijklmnop', 9), 60)]],
])('a literal is found at every offset, and at the very end (%#)', async (patterns) => {
  const bundle = await bankOf('forbid-add', patterns);
  for (const offset of [...Array(70).keys(), 4095, 65_533]) {
    const literal = patterns[offset % patterns.length];
    const content = `${' '.repeat(offset)}${literal}${'-'.repeat((offset % 19) + 1)}${literal}`;
    expect(await expectMatches(bundle, patterns, content, findText)).toBeGreaterThanOrEqual(2);
  }
});

test('globs match the paths that a naive matcher does', async () => {
  const segment = fc.oneof(
    fc.constant('**'),
    made(['a', 'b', '.x', '*', '?', '{a,b.x}', '{a/b,密}', '[a]', '(b)'], 3).filter((text) => !text.includes('**')),
  );
  const globs = sample(
    fc.tuple(joined(segment, 3, '/'), fc.constantFrom('', '', '', '/')).map((parts) => parts.join('')),
    400,
  );
  const paths = sample(joined(made(['a', 'a', 'b', '.x', '密', '[a]', '(b)'], 2), 4, '/'), 150);
  const files = paths.map((path) => ({ after: { path, content: null } }));
  const { findings } = await judge(await bankOf('forbid-path', globs), { files });
  const expected = globs.flatMap((glob) =>
    paths.filter((path) => matchesGlob(glob, path)).map((path) => `${glob} ${path}`),
  );
  expect(findings.map(({ pattern, path }) => `${pattern} ${path}`).sort()).toEqual(expected.sort());
  expect(expected.length).toBeGreaterThan(1000);
});

test("regexes match where JavaScript's do", async () => {
  const quantifier = fc.constantFrom(
    '',
    '',
    '',
    '',
    '',
    '*',
    '+',
    '?',
    '*?',
    '+?',
    '??',
    '{2}',
    '{1,2}',
    '{0,2}?',
    '{2,}',
  );
  // JavaScript gives up a repeat that matched nothing. A linear search cannot tell, so its match may end elsewhere.
  const mayBeEmpty = (atom: string) => new RegExp(atom.replace(/\\b/gi, '')).test('');
  const { choice } = fc.letrec<Record<string, string>>((tie) => ({
    atom: fc.oneof(
      { maxDepth: 2 },
      {
        weight: 4,
        arbitrary: fc.constantFrom(
          'a',
          'b',
          'ab',
          'ab',
          'Ka',
          'é',
          '密',
          '😀',
          '.',
          '\\w',
          '\\W',
          '\\s',
          '\\d',
          '[ab]',
          '[^a]',
          '[a-k]',
          '\\.',
        ),
      },
      tie('choice').map((inner) => `(${inner})`),
    ),
    term: fc.oneof(
      {
        weight: 9,
        arbitrary: fc.tuple(tie('atom'), quantifier).map(([atom, times]) => (mayBeEmpty(atom) ? atom : atom + times)),
      },
      fc.constantFrom('^', '$', '\\b', '\\B'),
    ),
    choice: joined(joined(tie('term'), 3), 2, '|'),
  }));
  const regexes = sample(
    fc.tuple(choice, fc.constantFrom('', 'i')).map(([source, flags]) => `/${source}/${flags}`),
    600,
  ).filter((regex) => regex.length < 50 && !('problem' in parseRegex(regex)));
  expect(regexes.length).toBeGreaterThan(200);
  const bundle = await bankOf('forbid-match', regexes);
  const line = made(['a', 'b', 'ab', 'ab', 'AB', 'ka', 'Ka', 'é', 'É', '密', '😀', ' ', '1', '.'], 7);
  for (const content of sample(joined(line, 2, '\r\n'), 25)) await expectMatches(bundle, regexes, content, findRegex);
});

test.each(['"lodash"', "^'lodash'"])('the module %s is refused at its quote', (text) => {
  expect(parseModule(text)).toMatchObject({ index: text.search(/['"]/), remedy: expect.stringContaining('quotes') });
});
