import { format } from 'prettier';
import { describe, expect, test } from 'vitest';
import { hasErrors } from '../../compiler/diagnostics/diagnostic.js';
import { analyze, analyzeFile, meaning, SAMPLE, withAssertions } from './sample-bank.js';
import { BYTE_FORMS, MARKDOWN_FORMS } from './saved-forms.js';

const EXPECTED = meaning(analyze(SAMPLE).policy);
const prettier = (options) => (text) => format(text, { parser: 'markdown', ...options });

async function resaved(...changes) {
  const files = { ...SAMPLE };
  for (const path of Object.keys(files)) for (const change of changes) files[path] = await change(files[path]);
  return analyze(files);
}

test('the sample means what it says', () => {
  const { policy, diagnostics } = analyze(SAMPLE);
  expect(diagnostics).toEqual([]);
  expect(policy.scopes[1].clauses[1].assertions[0].source).toEqual({
    path: '.agentdoc/harness/modules/billing/requirements.md',
    line: 17,
  });
  expect(EXPECTED).toMatchSnapshot();
});

describe('the same policy is read from', () => {
  test.each(Object.entries({ ...MARKDOWN_FORMS, ...BYTE_FORMS }))('%s', async (_, change) => {
    const { policy, diagnostics } = await resaved(change);
    expect(diagnostics).toEqual([]);
    expect(meaning(policy)).toEqual(EXPECTED);
  });

  test.each(Object.entries({ 'the sample': String, ...MARKDOWN_FORMS }))('%s, after Prettier', async (_, change) => {
    const { policy, diagnostics } = await resaved(change, prettier());
    expect(diagnostics).toEqual([]);
    expect(meaning(policy)).toEqual(EXPECTED);
  });
});

test.each(['always', 'never'])('rows that proseWrap %s runs together are errors', async (proseWrap) => {
  const { diagnostics } = await resaved(prettier({ proseWrap }));
  expect(diagnostics).toContainEqual(expect.objectContaining({ code: 'joined-rows', severity: 'error' }));
});

test('no print width loses or alters an assertion in silence', async () => {
  const text = withAssertions(
    'REQ-001 | no-delete | ´a b´\nREQ-002 | forbid-call | ´c´\n  in: ´x/´\nREQ-001 | forbid-add | ´d´\n- fix: ´e´\nREQ-002 | no-negate | ´f´',
  ).replace('One\n', 'One\n\n');
  for (let printWidth = 24; printWidth < 100; printWidth += 3) {
    const { scope, diagnostics } = analyzeFile(await prettier({ proseWrap: 'always', printWidth })(text));
    if (!hasErrors(diagnostics)) expect(meaning(scope), `${printWidth}`).toEqual(meaning(analyzeFile(text).scope));
  }
});

test.each([
  ['forbid-path', '**/*.pem'],
  ['forbid-call', '_private.run'],
  ['forbid-add', 'SELECT * FROM'],
])('unquoted %s %s survives the escapes of Prettier', async (kind, pattern) => {
  const { scope } = analyzeFile(await prettier()(withAssertions(`REQ-001 | ${kind} | ${pattern}`)));
  expect(scope.clauses[0].assertions[0].pattern).toBe(pattern);
});

describe.each([
  ['as typed', String],
  ['after Prettier', prettier()],
])('tables %s', (_, change) => {
  const assertionsOf = async (rows) => {
    const { scope, reported } = analyzeFile(await change(withAssertions(rows)));
    expect(reported).toEqual([]);
    return meaning(scope.clauses[0].assertions);
  };

  test.each([
    '| ID | Kind | Pattern |\n|:--|---|--:|\n| REQ-001 | forbid-add | ´a \\|\\| b´ |',
    'ID | Kind | Pattern\n--- | --- | ---\nREQ-001 | forbid-add | a \\|\\| b',
    '| REQ-001 | forbid-add | ´a || b´ |',
  ])('%j', async (rows) => {
    expect(await assertionsOf(rows)).toEqual([{ kind: 'forbid-add', pattern: 'a || b' }]);
  });

  test('take options from columns', async () => {
    const rows = '| ID | Kind | Pattern | In | Verdict |\n|-|-|-|-|-|\n| REQ-001 | forbid-add | x | ´a/´, ´b/´ | |';
    expect(await assertionsOf(rows)).toEqual([{ kind: 'forbid-add', pattern: 'x', in: ['a/', 'b/'] }]);
  });

  test.each([
    '| ID | Tags | Tests | Status | Title |\n|-|-|-|-|-|\n| REQ-001 | a | | draft | One |\n| REQ-002 | a | | | Two |',
    '| ID | Tags | Tests | Title | Status |\n|-|-|-|-|-|\n| REQ-001 | a | | One | draft |\n| REQ-002 | a | | Two | |',
  ])('hold an index: %j', async (rows) => {
    const text = `## Index\n\n${rows}\n\n## Clarifications\n\n| ID | Text |\n|-|-|\n| REQ-001 | Why |\n`;
    const { scope, reported } = analyzeFile(await change(text));
    expect(reported).toEqual([]);
    expect(scope.clauses).toMatchObject([
      { title: 'One', status: 'draft', clarification: 'Why' },
      { title: 'Two', status: 'active' },
    ]);
  });

  test('hold test bodies and paths', async () => {
    const cases =
      '## Index\nTC-001 | a | - | T\n## Test cases\n\n|Id|G|W|E|V|\n|-|-|-|-|-|\n|TC-001|g|w|e|`a \\| b`|\n';
    expect(analyzeFile(await change(cases), 'tests').scope.tests[0].steps).toMatchObject({ commands: ['a | b'] });
    const paths = '## Paths\n\n|Path|Strength|Tags|\n|-|-|-|\n|`src/`|weak|a, b|\n';
    const { scope } = analyzeFile(await change(paths), 'index');
    expect(meaning(scope.paths)).toEqual([{ glob: 'src/', strength: 'weak', tags: ['a', 'b'] }]);
  });
});

test.each([
  'a || b',
  'a |',
  '甲｜乙，丙：丁',
  '<!-- prettier-ignore -->',
  '<!--',
  '<p><!-- slot --></p>',
  'a ` b',
  String.raw`\s\*`,
  '--frozen-lockfile',
  'x | W=y',
])('the pattern %s is the rest of its row', (pattern) => {
  const { scope, reported } = analyzeFile(
    withAssertions(`REQ-001 | no-delete | ${pattern}\nREQ-002 | no-delete | -->`),
  );
  expect(reported).toEqual([]);
  expect(scope.clauses.map((clause) => clause.assertions[0].pattern)).toEqual([pattern, '-->']);
});

test.each(['a || b', '´a || b´'])('%s in a table is never altered in silence by Prettier', async (pattern) => {
  const table = withAssertions(`| ID | Kind | Pattern |\n|-|-|-|\n| REQ-001 | forbid-add | ${pattern} |`);
  expect(analyzeFile(table).scope.clauses[0].assertions[0].pattern).toBe('a || b');
  const { scope, diagnostics } = analyzeFile(await prettier()(table));
  expect(hasErrors(diagnostics) || scope.clauses[0].assertions[0].pattern === 'a || b').toBe(true);
});

test('a comment does not open inside a code span', () => {
  const { scope } = analyzeFile(withAssertions('REQ-001 | no-delete | ´a <!-- b´\nREQ-002 | no-delete | ´-->´'));
  expect(scope.clauses.map((clause) => clause.assertions[0].pattern)).toEqual(['a <!-- b', '-->']);
});

test('the order of the files means nothing', () => {
  const files = { ...SAMPLE, 'modules/a-b/index.md': '', 'modules/a/index.md': '', 'modules/_template/index.md': '' };
  const { policy } = analyze(files);
  expect(policy.scopes.map(({ name }) => name)).toEqual(['global', 'a', 'a-b', 'billing']);
  expect(JSON.stringify(analyze(Object.fromEntries(Object.entries(files).reverse())).policy)).toBe(
    JSON.stringify(policy),
  );
});
