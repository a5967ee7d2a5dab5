import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { contextOf, denial, Project, patch, REFUND } from './support.js';

const edit = (file_path, old_string, new_string, more = {}) => ({ file_path, old_string, new_string, ...more });
const crlf = (text) => text.replaceAll('\n', '\r\n');
const notebook = (...sources) =>
  JSON.stringify({ cells: sources.map((source, id) => ({ cell_type: 'code', id: `c${id}`, source })) }, null, 1);
const applied = (...lines) => ['apply_patch', { command: patch(...lines) }];
const UNGUARD = edit('src/refund.js', '  assertOwner(user);\n', '');

test.each([
  [
    'a CRLF file',
    { 'b.js': crlf('a();\nb();\n') },
    ['Edit', edit('b.js', 'a();\nb();', 'a();\neval(b);')],
    'b.js:2 demo:REQ-001',
  ],
  [
    'mixed line ends',
    { 'b.js': 'a();\r\nb();\nc();\n' },
    ['Edit', edit('b.js', 'a();\nb();\nc', 'a();\nb();\neval')],
    'b.js:3 ',
  ],
  ['UTF-16', { 'b.js': Buffer.from('\ufeffa();\n', 'utf16le') }, ['Edit', edit('b.js', 'a(', 'eval(')], 'b.js:1 '],
  [
    'replace-all',
    { 'b.js': '// run\nrun(x);\n' },
    ['Edit', edit('b.js', 'run', 'eval', { replace_all: true })],
    'b.js:2 ',
  ],
  [
    "Gemini's replace-all",
    { 'b.js': '// run\nrun(x);\n' },
    ['replace', edit('b.js', 'run', 'eval', { allow_multiple: true })],
    'b.js:2 ',
  ],
  [
    'an alias outside the edit',
    { 'b.js': 'const run = eval;\nx;\n' },
    ['Edit', edit('b.js', 'x;', 'run(x);')],
    'b.js:2 ',
  ],
  [
    'MultiEdit, each step on the last',
    { 'b.js': 'a(x);\n' },
    [
      'MultiEdit',
      {
        file_path: 'b.js',
        edits: [
          { old_string: 'a(', new_string: 'ev(' },
          { old_string: 'ev', new_string: 'eval' },
        ],
      },
    ],
    'b.js:1 ',
  ],
  ['an append', { 'b.js': 'a();\n' }, ['Write', { path: 'b.js', content: 'eval(x);', mode: 'append' }], 'b.js:2 '],
  ['a guard taken out', {}, ['Edit', UNGUARD], 'src/refund.js:2 demo:REQ-005'],
  ['a guard written over', {}, ['Write', { file_path: 'src/refund.js', content: '' }], 'demo:REQ-005'],
  ['a deleted file', {}, ['Delete', { path: 'src/refund.js' }], 'demo:REQ-005'],
  [
    'a protected path with text that is not found',
    { 'secrets/k': 'a' },
    ['Edit', edit('secrets/k', 'z', 'b')],
    'demo:REQ-006',
  ],
  [
    'a protected path that git ignores',
    { 'secrets/.gitignore': 'k', 'secrets/k': 'a' },
    ['Delete', { path: 'secrets/k' }],
    'demo:REQ-006',
  ],
  [
    'a cell',
    { 'n.ipynb': notebook(['a']) },
    ['NotebookEdit', { notebook_path: 'n.ipynb', cell_id: 'c0', new_source: 'a\neval(x)' }],
    'demo:REQ-001',
  ],
  [
    'a new cell',
    { 'n.ipynb': notebook() },
    ['NotebookEdit', { notebook_path: 'n.ipynb', edit_mode: 'insert', new_source: 'eval(x)' }],
    'demo:REQ-001',
  ],
  [
    'a deleted cell',
    { 'n.ipynb': notebook(['a'], ['assertOwner(u)']) },
    ['NotebookEdit', { notebook_path: 'n.ipynb', cell_id: 'cell-1', edit_mode: 'delete', new_source: '' }],
    'demo:REQ-005',
  ],
  [
    'a patch with other white space',
    {},
    applied('*** Update File: src/refund.js', '@@ function refund(user, order) {', '-assertOwner(user);  '),
    'src/refund.js:2 ',
  ],
  [
    'a patch with plain quotes',
    { 'b.js': 'a(“x”);\n' },
    applied('*** Update File: b.js', '-a("x");', '+eval(x);'),
    'b.js:1 ',
  ],
  [
    'a patch at the end',
    { 'b.js': 'a();\nb();\na();' },
    applied('*** Update File: b.js', '@@', '-a();', '+eval();', '*** End of File'),
    'b.js:3 ',
  ],
  [
    'a patch on CRLF',
    { 'b.js': crlf('a();\nb();\n') },
    applied('*** Update File: b.js', '@@', ' a();', '+eval();', ' b();'),
    'b.js:2 ',
  ],
  ['a patch that adds over a file', {}, applied('*** Add File: src/refund.js', '+a();'), 'demo:REQ-005'],
  [
    'a patch that moves over a file',
    {},
    applied('*** Update File: src/a.js', '*** Move to: src/refund.js'),
    'demo:REQ-005',
  ],
  [
    'a patch that moves into a protected path',
    {},
    applied('*** Update File: src/a.js', '*** Move to: secrets/a.js'),
    'demo:REQ-006',
  ],
  [
    'a patch that returns to a file',
    {},
    applied('*** Add File: b.js', '+a();', '*** Update File: b.js', '-a();', '+eval();'),
    'b.js:1 ',
  ],
  [
    'a patch that moves a violation, and writes it again where it was',
    { 'b.js': 'eval(x);\n' },
    applied('*** Update File: b.js', '*** Move to: c.js', '*** Add File: b.js', '+eval(x);'),
    'c.js:1 ',
  ],
  [
    'a here-document after cd',
    {},
    ['Bash', { command: `cd "src" && apply_patch <<'EOF'\n${patch('*** Add File: b.js', '+eval(x);')}EOF` }],
    'src/b.js:1 ',
  ],
  ...[
    ['cd src && @cd ../lib && @', 'lib/b.js:1 '],
    ['(cd src && @)\n(cd lib && @)', 'lib/b.js:1 '],
    ['cd src && @cd - && cd lib && @', 'lib/b.js:1 '],
    ['cd src && @@', 'src/b.js:1 '],
  ].map(([line, place]) => {
    const patches = [patch('*** Add File: a.js', '+a();'), patch('*** Add File: b.js', '+eval(x);')];
    const command = line.replaceAll('@', () => `apply_patch <<'EOF'\n${patches.shift()}EOF\n`);
    return [`the second patch of ${JSON.stringify(line)}`, {}, ['Bash', { command }], place];
  }),
  [
    'a fix in text that the edit only keeps',
    { 'b.js': 'message.info(x);\n' },
    ['Edit', edit('b.js', 'info', 'error')],
    'Write `notify.error` in its place',
  ],
  [
    'a fix beside a review',
    {},
    ['Write', { file_path: 'b.js', content: 'message.error(rawQuery(x));' }],
    'Write `notify.error` in its place',
  ],
  [
    'a fix that is right for only one of the places replaced',
    { 'b.js': 'run(x);\n// run\n' },
    ['Edit', edit('b.js', 'run', 'message.error', { replace_all: true })],
    'Write `notify.error` in its place',
  ],
])('denies %s', async (_, files, [tool, input], expected) => {
  const reason = denial((await Project.create(files)).before(tool, input));
  expect(reason).toContain(expected);
  expect(reason).not.toMatch(/ignore|waive|baseline|freeze/i);
});

test.each([
  ['a mention', {}, ['Write', { file_path: 'b.js', content: '// eval(x)\n' }]],
  ['an old violation that is touched', { 'b.js': 'eval(x);\n' }, ['Edit', edit('b.js', 'x', 'y')]],
  ['dollar signs as they are', { 'b.js': 'eval(x); // a\n' }, ['Edit', edit('b.js', '// a', '$` // b')]],
  ['old text that is not found', {}, ['Edit', edit('src/refund.js', 'nowhere', 'eval(x)')]],
  ['old text that is found twice', { 'b.js': 'a();\na();\n' }, ['Edit', edit('b.js', 'a(', 'eval(')]],
  ['a file outside the project', {}, ['Write', { file_path: '../home/b.js', content: 'eval(x);' }]],
  ['a tool that only reads', {}, ['Read', { file_path: 'secrets/k' }]],
  [
    'a patch that is only written down',
    {},
    ['Bash', { command: `cat <<EOF\n${patch('*** Add File: b.js', '+eval(x);')}EOF` }],
  ],
  [
    'a move in one patch',
    {},
    applied(
      '*** Delete File: src/refund.js',
      '*** Add File: b.js',
      ...REFUND.trim()
        .split('\n')
        .map((line) => `+${line}`),
    ),
  ],
  [
    'a move there and back',
    {},
    applied(
      '*** Update File: src/refund.js',
      '*** Move to: b.js',
      '*** Update File: b.js',
      '*** Move to: src/refund.js',
    ),
  ],
  [
    'a finding that is ignored',
    {},
    ['Write', { file_path: 'b.js', content: 'eval(x); // reqbank-ignore: demo:REQ-001' }],
  ],
])('passes %s', async (_, files, [tool, input]) => {
  expect((await Project.create(files)).before(tool, input)).toEqual({});
});

test('a patch may move a guarded file and leave a stub in its place', async () => {
  const project = await Project.create();
  const stub = "export * from './pay.js';";
  const [tool, input] = applied(
    '*** Update File: src/refund.js',
    '*** Move to: src/pay.js',
    '*** Add File: src/refund.js',
    `+${stub}`,
  );
  expect(project.before(tool, input)).toEqual({});
  project.write('src/pay.js', REFUND).write('src/refund.js', `${stub}\n`).after(tool, input);
  expect(project.log().at(-1)).toMatchObject({ event: 'PostToolUse', verdict: 'allow' });
});

/** `@` is `message.error` in the input and `notify.error` in the rewrite. */
test.each([
  [
    'beside a mention',
    {},
    'Write',
    { file_path: 'b.js', content: '\ufeff// 退款 message.error\r\n@("message.error");\r\n@(y);' },
  ],
  [
    'in a CRLF file',
    { 'b.js': crlf('// é\na();\nb();\n') },
    'Edit',
    edit('b.js', 'a();\nb();', 'a();\n@(x);', { replace_all: false }),
  ],
  ['everywhere', { 'b.js': 'run(x);\nrun(y);\n' }, 'Edit', edit('b.js', 'run', '@', { replace_all: true })],
  [
    'and leaves an old call',
    { 'b.js': 'message.error(x);\n' },
    'Edit',
    edit('b.js', 'message.error(x);', 'message.error(x);\n@(y);'),
  ],
  [
    'in the right step',
    { 'b.js': 'a();\nb();\n' },
    'MultiEdit',
    {
      file_path: 'b.js',
      edits: [
        { old_string: 'b();', new_string: 'c(); @(x);' },
        { old_string: 'c();', new_string: 'longer();' },
      ],
    },
  ],
  [
    'in each file of a patch',
    {},
    ...applied(
      '*** Update File: src/a.js',
      '@@',
      ' const limit = 1;',
      '+@(x);',
      '*** Add File: b.js',
      '+a();',
      '+@(y);',
    ),
  ],
])('rewrites %s', async (_, files, tool, template) => {
  const filled = (name) => JSON.parse(JSON.stringify(template).replace(/@(?=[("])(?<!@@)/g, name));
  const { hookSpecificOutput } = (await Project.create(files)).before(tool, filled('message.error'));
  expect(hookSpecificOutput).toEqual({
    hookEventName: 'PreToolUse',
    updatedInput: filled('notify.error'),
    additionalContext: expect.any(String),
  });
});

describe('with the rest of the change', () => {
  const REMOVAL = ['Edit', edit('src/refund.js', REFUND, '')];

  test.each([true, false])('a move in two edits passes (start noted: %s)', async (isStarted) => {
    const project = await Project.create();
    if (isStarted) expect(denial(project.before(...REMOVAL))).toContain('new place first');
    project.write('src/money.js', REFUND);
    expect(project.before(...REMOVAL)).toEqual({});
    expect(project.write('src/refund.js', '').after(...REMOVAL)).toEqual({});
    expect(project.stop()).toEqual({});
    expect(denial(project.before('Edit', { ...UNGUARD, file_path: 'src/money.js' }))).toContain(
      'src/money.js:2 demo:REQ-005',
    );
  });

  test('a guard elsewhere does not excuse taking it out of a function that stays', async () => {
    const project = (await Project.create()).write('src/money.js', REFUND.replace('refund', 'other'));
    expect(denial(project.before('Edit', UNGUARD))).toContain('demo:REQ-005');
  });

  test("an uncommitted guard may be taken out only if it is the conversation's own", async () => {
    const project = (await Project.create()).write('theirs.js', REFUND);
    project.start();
    project.write('ours.js', REFUND.replace('refund', 'other'));
    expect(denial(project.before('Edit', { ...UNGUARD, file_path: 'theirs.js' }))).toContain('demo:REQ-005');
    expect(project.before('Edit', { ...UNGUARD, file_path: 'ours.js' })).toEqual({});
  });

  test('what Stop asks to be undone can be undone', async () => {
    const project = await Project.create({ 'secrets/k': 'old', 'b.js': 'if (!isPaid) stop();\n' });
    project.start();
    project.write({ 'secrets/k': 'new', 'secrets/extra': 'x', 'b.js': 'if (isPaid) stop();\n' });
    expect(denial(project.before('Edit', edit('secrets/k', 'new', 'newer')))).toContain('demo:REQ-006');
    expect(project.before('Edit', edit('secrets/k', 'new', 'old'))).toEqual({});
    expect(project.before('Delete', { path: 'secrets/extra' })).toEqual({});
    expect(project.before('Edit', edit('b.js', 'isPaid', '!isPaid'))).toEqual({});
  });
});

test('an edit through a link is judged at both paths', async () => {
  const project = await Project.create({ 'secrets/k': 'a' });
  symlinkSync('secrets', project.path('open'));
  symlinkSync('../src/a.js', project.path('secrets/link.js'));
  symlinkSync(project.path('src/new.js'), `${project.home}/dangling`);
  symlinkSync(project.root, `${project.home}/project`);
  const write = (file_path, content = 'b') => denial(project.before('Write', { file_path, content }));
  expect(write('open/k')).toContain('secrets/k:1 demo:REQ-006');
  expect(write('secrets/link.js')).toContain('secrets/link.js:1 demo:REQ-006');
  expect(write(`${project.home}/dangling`, 'eval(x);')).toContain('src/new.js:1 demo:REQ-001');
  expect(write(`${project.home}/project/secrets/k`).match(/REQ-006/g)).toHaveLength(1);
});

describe('after an edit', () => {
  test('what a fuzzy match landed is judged', async () => {
    const project = await Project.create();
    const input = edit('src/a.js', 'const limt = 1;', 'const limit = eval(x);');
    expect(project.before('replace', input)).toEqual({});
    project.write('src/a.js', 'const limit = eval(x);\n');
    expect(contextOf(project.after('replace', input))).toContain('src/a.js:1 demo:REQ-001');
  });

  test('the edit is not blamed for what the file already held', async () => {
    const project = await Project.create();
    project.start();
    project.write('b.js', 'eval(x);\n');
    expect(project.land('b.js', 'eval(x);\nrun();\n')).toEqual({});
  });

  test('the clauses that cover the path are given and logged', async () => {
    const project = await Project.create();
    expect(contextOf(project.land('recalled/b.js', 'assertOwner(user);\n'))).toContain('Text of clause 005.');
    project.land('b.js', 'run();\n');
    expect(project.log().filter(({ event }) => event === 'PostToolUse')).toMatchObject([
      {
        format: 1,
        critic_severity: 'ok',
        covered_ids: expect.arrayContaining(['demo:REQ-005']),
        recall_path_candidates: ['recalled/b.js'],
      },
      { critic_severity: 'skipped', skip_reason: 'no_strong_recall', verdict: 'allow', findings: [] },
    ]);
  });
});
