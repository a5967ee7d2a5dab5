import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bankFiles } from '../../support/bank.js';
import { Repository } from '../../support/repository.js';
import { openEditor, REQUIREMENTS } from './editor.js';

const RULES = `REQ-001 | forbid-call | Math.round
- fix: roundCents

REQ-002 | no-delete | assertOwner

REQ-003 | forbid-flow | req.query -> db.query(1)

REQ-004 | forbid-call | ^eval
- locked: true

REQ-005 | forbid-path | frozen/**`;
const IGNORE = 'Ignore demo:REQ-001 with a comment';
const GUARDED = 'function refund(order) {\n  assertOwner(order);\n  pay(order);\n}\n';

const codes = (diagnostics) => diagnostics.map(({ code }) => code);
const range = (line, start, end) => ({ start: { line, character: start }, end: { line, character: end } });

test('unsaved source files get the findings of the gate, with their traces and actions', async () => {
  const project = new Repository();
  project.commit({
    ...bankFiles(RULES),
    '.gitignore': 'build/\n',
    'refund.js': GUARDED,
    'old.js': 'Math.round(1);\n',
    'db.js': "export function find(id) {\n  return ['😀', db.query(id)];\n}\n",
    'frozen/a.txt': '\ufeffone\r\ntwo',
    'gbk.js': Buffer.from('2f2f20d6d0cec40a', 'hex'),
  });
  const editor = await openEditor(project);

  const path = '账单 #1/退款.js';
  const text = "function f(x) {\r\n  return ['😀金', Math.round(x)];\r\n}\r\n";
  expect(await editor.type(path, text)).toMatchObject([{ code: 'demo:REQ-001', severity: 1, range: range(1, 17, 27) }]);
  expect(await editor.actions(path, 0)).toEqual({});
  expect(await editor.actions(path, 1)).toEqual({
    'Write `roundCents`': text.replace('Math.round', 'roundCents'),
    [IGNORE]: text.replace('  return', '  // reqbank-ignore: demo:REQ-001\r\n  return'),
  });
  expect(await editor.type(path, (await editor.actions(path, 1))[IGNORE])).toEqual([]);

  for (const [file, before, comment, after] of [
    ['a.py', '', '# reqbank-ignore: demo:REQ-001\n', 'x = \\\n  Math.round(1)\n'],
    ['a.tsx', 'const a = <p>\n', '{/* reqbank-ignore: demo:REQ-001 */}\n', '{Math.round(1)}\n</p>;\n'],
    ['a.vue', '<script>\n', '/* reqbank-ignore: demo:REQ-001 */\n', 'Math.round(1);\n</script>\n'],
  ]) {
    editor.send(file, before + after);
    expect((await editor.actions(file, 1))[IGNORE]).toBe(before + comment + after);
    editor.close(file);
  }
  expect(codes(await editor.type(path, 'eval(x);\n'))).toEqual(['demo:REQ-004']);
  expect(await editor.actions(path, 0)).toEqual({});

  const moved = `// one\n// two\n${GUARDED.replace('  assertOwner(order);\n', '')}`;
  expect(await editor.type('refund.js', moved)).toMatchObject([{ code: 'demo:REQ-002', range: range(3, 2, 13) }]);
  editor.close('refund.js');
  await editor.shows('refund.js', []);

  const route = "import { find } from './db.js';\nexport function get(req) {\n  return find(req.query.id);\n}\n";
  const [{ code, relatedInformation }] = await editor.type('route.js', route);
  expect(code).toBe('demo:REQ-003');
  expect(relatedInformation.slice(-2).map(({ location }) => location)).toMatchObject([
    { uri: editor.uriOf('db.js'), range: { start: { line: 1, character: 16 } } },
    { uri: editor.uriOf(REQUIREMENTS) },
  ]);
  editor.close('route.js');

  // To open a file is not to change it, and an old violation is not the change's.
  expect(await editor.type('frozen/a.txt', 'one\ntwo\n')).toEqual([]);
  expect(codes(await editor.type('frozen/a.txt', 'one\n'))).toEqual(['demo:REQ-005']);
  expect(await editor.type('old.js', 'Math.round(1);\nmore();\n')).toEqual([]);

  expect(await editor.type('build/a.js', 'eval(x);\n')).toMatchObject([
    { message: expect.stringMatching(/git ignores/) },
  ]);
  expect(await editor.type('gbk.js', '// 中文\n')).toMatchObject([{ message: expect.stringMatching(/not UTF-8/) }]);
  expect(await editor.type('a.dat', '\0eval(x)')).toMatchObject([{ message: expect.stringMatching(/binary/) }]);

  editor.published.length = 0;
  for (let count = 1; count <= 20; count++) editor.send(path, 'eval(x);\n'.repeat(count));
  expect(await editor.type(path, 'fine();\n')).toEqual([]);
  expect(editor.published.filter(({ uri }) => uri === editor.uriOf(path)).length).toBeLessThan(5);
  expect(await editor.quit()).toBe(0);
}, 180_000);

test('it follows HEAD and the saved bank, and says when the bank has errors', async () => {
  const good = bankFiles('REQ-001 | forbid-add | TODO');
  const broken = bankFiles('REQ-001 | forbid-ad | TODO');
  const project = new Repository();
  project.commit(broken);
  const editor = await openEditor(project);
  const [unjudged] = await editor.type('a.txt', 'TODO\n');
  expect(unjudged).toMatchObject({ code: 'not-judged', message: expect.stringContaining('the bank has errors') });
  await editor.shows(REQUIREMENTS, ['unknown-assertion']);

  project.commit(good);
  await editor.shows('a.txt', ['demo:REQ-001']);
  await editor.shows(REQUIREMENTS, []);
  project.write(broken);
  await editor.shows('a.txt', ['demo:REQ-001', 'note']);
  project.write(good);
  await editor.shows('a.txt', ['demo:REQ-001']);
  project.write('a.txt', 'TODO\n').git('add', 'a.txt');
  project.git('commit', '--quiet', '--message', 'Accept it');
  await editor.shows('a.txt', []);
}, 180_000);

test('a name that the code lacks is shown as `check` shows it, once the bank is opened or saved', async () => {
  const project = new Repository();
  project.commit({ 'refund.js': GUARDED });
  project.write(bankFiles('REQ-001 | require-call | assertOwnre\n- before: pay'));
  const saved = project.read(REQUIREMENTS);
  const { diagnostics } = JSON.parse(project.reqbank(['check', '--json']).stdout);
  const { line, column, endColumn } = diagnostics.find(({ code }) => code === 'dead-name');
  const editor = await openEditor(project);
  editor.send(REQUIREMENTS, saved);
  await editor.shows(REQUIREMENTS, ['dead-name']);

  // It follows its line, and goes when that line is edited.
  expect(await editor.type(REQUIREMENTS, `\n${saved}`)).toMatchObject([
    { message: expect.stringContaining('"assertOwner"?'), severity: 2, range: range(line, column - 1, endColumn - 1) },
  ]);
  const other = saved.replace('assertOwnre', 'assertOwner').replace('before: pay', 'before: payOut');
  expect(await editor.type(REQUIREMENTS, other)).toEqual([]);
  editor.save(REQUIREMENTS);
  await editor.shows(REQUIREMENTS, ['dead-name']);

  editor.send('pay.js', 'export function payOut() {}\n');
  editor.save('pay.js');
  await editor.shows(REQUIREMENTS, []);
}, 180_000);

test('a file is judged by the nearest bank, through links, and not in a repository of its own', async () => {
  const project = new Repository();
  const files = Object.entries(bankFiles('REQ-001 | forbid-add | TODO')).map(([path, text]) => [`web/${path}`, text]);
  project.commit({ ...Object.fromEntries(files), 'web/a.txt': 'TODO one\n', 'web/b.txt': '' });
  project.git('init', '--quiet', 'web/vendored');
  symlinkSync(project.path('web'), project.path('../link'), 'junction');
  const editor = await openEditor(project);
  expect(await editor.type('../link/a.txt', 'TODO one\rx\nTODO two\n')).toContainEqual(
    expect.objectContaining({ code: 'demo:REQ-001', range: range(2, 0, 4) }),
  );
  const [{ message }] = await editor.type('web/vendored/a.txt', 'TODO\n');
  expect(message).toBe('this file is in a repository of its own, so it is not judged');
  expect(await editor.ask('hover', 'outside.txt', 'demo:REQ‸-001')).toBeNull();

  // A file that is not open has findings too, until another program puts it right.
  project.write('web/b.txt', 'TODO\n');
  await editor.type('../link/a.txt', 'TODO one\n');
  await editor.shows('web/b.txt', ['demo:REQ-001']);
  project.write('web/b.txt', '');
  await editor.shows('web/b.txt', []);
}, 180_000);

test('the bank has diagnostics, completion, hover and definitions, with no repository too', async () => {
  const project = new Repository({ init: false }).write(bankFiles('REQ-001 | forbid-add | TODO'));
  const saved = project.read(REQUIREMENTS);
  const editor = await openEditor(project);
  const last = saved.split('\n').length - 1;
  const typo = `${saved}- in: 😀/**, @test\n`.replaceAll('\n', '\r\n');
  editor.send(REQUIREMENTS, typo);
  await editor.shows(REQUIREMENTS, ['bad-value', 'note']);
  expect(await editor.type(REQUIREMENTS, typo)).toMatchObject([
    { severity: 1, range: range(last, 13, 18) },
    { message: expect.stringContaining('were not looked for') },
  ]);
  expect(await editor.type('a.js', '')).toMatchObject([{ code: 'not-judged', message: expect.stringMatching(/git/) }]);

  const labels = async (text, path = REQUIREMENTS) =>
    (await editor.ask('completion', path, text)).map(({ label }) => label);
  expect(await labels(`${saved}REQ-001 ｜ forb‸`)).toContain('forbid-flow');
  expect(await labels(`${saved}- ‸`)).toContain('where');
  expect(await labels(`${saved}- ‸`)).not.toContain('lang');
  expect(await labels(`${saved}- where: code, ‸`)).toEqual(['code', 'strings', 'comments']);
  expect(await labels(`${saved}REQ-001 | require-pass | ‸`)).toEqual(['TC-001']);
  expect(await labels(saved.replace('| TC-001', '| TC‸'))).toEqual(['TC-001']);
  expect(await labels(saved.replace('REQ-001:', 'R‸'))).toEqual(['REQ-001']);
  expect(await labels('// a: ‸', 'a.js')).toEqual([]);
  expect(await editor.ask('completion', 'a.js', '// reqbank-ignore: demo:R‸')).toMatchObject([
    { textEdit: { newText: 'demo:REQ-001', range: range(0, 19, 25) } },
  ]);

  const hover = async (text, path = REQUIREMENTS) => (await editor.ask('hover', path, text))?.contents.value;
  expect(await hover(`${saved}- exc‸ept: a`)).toContain('files to skip');
  expect(await hover(saved.replace('forbid-add', 'forbid‸-add'))).toContain('may not be introduced');
  expect(await hover('// reqbank-ignore： demo：REQ-0‸01', 'a.js')).toBe(
    'demo:REQ-001: Clause 001\n\nText of clause 001.\n\nforbid-add | TODO',
  );
  expect(await hover('// nodemo:REQ-0‸01', 'a.js')).toBeUndefined();

  const clause = { uri: editor.uriOf(REQUIREMENTS), range: range(4, 0, 0) };
  expect(await editor.ask('definition', 'a.js', '// reqbank-ignore: de‸mo:REQ-001')).toEqual(clause);
  expect(await editor.ask('definition', REQUIREMENTS, `${saved}REQ-0‸01 | broken`)).toEqual(clause);
  expect(await editor.ask('definition', REQUIREMENTS, saved.replace('TC-001', 'TC‸-001'))).toMatchObject({
    uri: editor.uriOf(REQUIREMENTS.replace('requirements', 'tests')),
  });
}, 180_000);
