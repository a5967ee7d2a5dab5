// The manual is tested as a reader would use it. Where only a message has changed, `vitest run test/docs -u` writes the
// new output into the pages.

import { appendFileSync, chmodSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { COMMANDS } from '../cli/commands/index.js';
import { KIND_NAMES, OPTION_NAMES } from '../compiler/model/kinds.js';
import { clausesOf } from '../compiler/model/policy.js';
import { runExamples } from '../features/authoring/examples.js';
import { ENGLISH } from '../features/install/scaffold/en.js';
import { CHINESE } from '../features/install/scaffold/zh.js';
import { analyze } from '../project/rules/compile.js';
import { bank } from './support/bank.js';
import { Repository } from './support/repository.js';

const ROOT = new URL('../', import.meta.url);
const pathOf = (file) => fileURLToPath(new URL(file, ROOT));
const read = (page) => readFileSync(pathOf(page), 'utf8');

const MANUAL = readdirSync(pathOf('docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const PAGES = ['README.md', 'README.zh.md', 'CHANGELOG.md', 'llms.txt', 'examples/README.md', ...MANUAL];

const FENCE = /^(`{3,})(\w*) ?(.*)\n([\s\S]*?)^\1$/gm;
/** A command follows `$ `, and goes on after a line that ends in `\` or `|`. */
const COMMAND = /^\$ ((?:.*[\\|]\n)*.*)$/gm;

/**
 * Does what a page tells its reader to do, and gives the page back with the real output.
 * A `console` block is run. A block with a path after its language is saved there, appended after `>>`, or applied
 * if it is a `diff`.
 */
function follow(page, repository) {
  const launcher = join(repository.home, 'reqbank');
  repository.write(launcher, `#!/bin/sh\nexec "${process.execPath}" "${pathOf('dist/reqbank.cjs')}" "$@"\n`);
  chmodSync(launcher, 0o755);
  const env = { PATH: repository.home + delimiter + repository.env.PATH };
  const failed = [];

  function run([typed, command]) {
    const { status, stdout } = repository.run('sh', ['-c', `exec 2>&1\n${command}`], { env });
    if (status !== 0) failed.push(`${status}: ${command}`);
    const output = stdout
      .replaceAll(repository.root, '/home/you/shop')
      // Progress shows only on a slow machine, and the first commit has as many files as the build happens to have.
      .replace(/^(?:judged \d+ of \d+ files?|已检查 \d+\/\d+ 个文件)\n/gm, '')
      .replace(/\d{3}(?= files judged| 个文件)/, '154');
    return `${typed}\n${output}`;
  }

  const text = read(page).replace(FENCE, (block, fence, language, path, body) => {
    if (language === 'console') return `${fence}console\n${Array.from(body.matchAll(COMMAND), run).join('')}${fence}`;
    if (path.startsWith('>> ')) appendFileSync(repository.path(path.slice(3)), body);
    else if (path && language === 'diff') repository.write(path, applied(body, repository.read(path)));
    else if (path) repository.write(path, body);
    return block;
  });
  return { text, failed };
}

function applied(diff, text) {
  const without = (mark) => diff.replace(new RegExp(`^[${mark}].*\n`, 'gm'), '').replace(/^./gm, '');
  expect(text).toContain(without('+'));
  return text.replace(without('+'), () => without('-'));
}

function shop() {
  const repository = new Repository();
  cpSync(pathOf('examples/shop'), repository.root, { recursive: true });
  repository.reqbank(['compile']);
  repository.commit();
  return repository;
}

function chineseProject() {
  const repository = new Repository();
  repository.reqbank(['init', '--agents', 'agents-md', '--lang', 'zh']);
  repository.commit();
  return repository;
}

const TRANSCRIPTS = [
  [
    'docs/tutorial.md',
    () => new Repository({ init: false }),
    ["1: git add bulk.js && git commit --quiet -m 'Refund in bulk'"],
  ],
  [
    'docs/tutorial.zh.md',
    () => new Repository({ init: false }),
    ["1: git add bulk.js && git commit --quiet -m '批量退款'"],
  ],
  ['docs/language.zh.md', chineseProject, ['1: reqbank gate']],
  ['docs/authoring.md', shop, ["1: reqbank try 'forbid-call | process.stderr.write' --all"]],
  ['docs/gate.md', shop, ['1: reqbank gate']],
  ['docs/language.md', shop, []],
  ['docs/flow.md', shop, ["1: reqbank try 'require-guard | assertOwner' --before bank.transfer"]],
];

test.each(TRANSCRIPTS)('the commands in %s print what the page shows', async (page, start, failures) => {
  const { text, failed } = follow(page, start());
  expect(failed).toEqual(failures);
  await expect(text).toMatchFileSnapshot(pathOf(page));
});

test('every page with a console block is run', () => {
  const pages = PAGES.filter((page) => read(page).includes('```console'));
  expect(pages.sort()).toEqual(TRANSCRIPTS.map(([page]) => page).sort());
});

function banksIn(page) {
  return Array.from(read(page).matchAll(/^````markdown\n(REQ-[\s\S]*?)^````$/gm), ([, text]) => text);
}

describe.each(['docs/language.md', 'docs/language.zh.md', 'docs/flow.md', 'docs/recipes.md'])('%s', (page) => {
  test.each(banksIn(page).map((text) => [text.split('\n')[0], text]))('%s', async (_, text) => {
    const { policy, diagnostics } = await analyze(new Map(Object.entries(bank(text))));
    expect(diagnostics).toEqual([]);
    const { examples } = await runExamples(policy, clausesOf(policy));
    expect(examples.length).toBeGreaterThan(0);
    expect(examples.filter(({ outcome }) => outcome !== 'passed')).toEqual([]);
  });
});

test.each([
  ['English', ['docs/language.md', 'docs/flow.md']],
  ['Chinese', ['docs/language.zh.md']],
])('the manual in %s has an example of each kind, and names each option', (_, pages) => {
  const kinds = pages.flatMap(banksIn).map((text) => text.split(' | ')[1]);
  expect(kinds.sort()).toEqual([...KIND_NAMES].sort());
  const prose = pages.map(read).join('\n').replace(FENCE, '');
  expect(OPTION_NAMES.filter((name) => !new RegExp(`\`${name}[\`:]`).test(prose))).toEqual([]);
});

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(url) {
  const prose = readFileSync(url, 'utf8').replace(FENCE, '');
  return Array.from(prose.matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test('every link leads to a file, and to a heading if it names one', () => {
  const broken = PAGES.flatMap((page) =>
    Array.from(read(page).matchAll(/\]\((?!https?:)([^)\s]+)/g), ([, target]) => target)
      .filter((target) => {
        const url = new URL(target, new URL(page, ROOT));
        return !existsSync(url) || (url.hash && !anchorsOf(url).includes(decodeURIComponent(url.hash.slice(1))));
      })
      .map((target) => `${page} → ${target}`),
  );
  expect(broken).toEqual([]);
});

test('each README lists every page, and the Chinese one its translation where it has one', () => {
  const unlisted = (readme, pages) =>
    pages.filter((page) => !read(readme).match(/^\|.*/gm).join().includes(`](${page})`));
  const untranslated = MANUAL.filter((page) => !MANUAL.includes(page.replace('.md', '.zh.md')));
  expect(unlisted('README.md', MANUAL)).toEqual([]);
  expect(unlisted('README.zh.md', untranslated)).toEqual([]);
});

test('the command reference names every command', () => {
  const commands = COMMANDS.filter(({ heading }) => heading).map(({ name }) => name);
  expect(commands.filter((name) => !read('docs/commands.md').includes(`\`${name}\``))).toEqual([]);
});

test('the manual names every variable of ours', () => {
  const paths = ['cli', 'hooks', 'project', 'features'].flatMap((folder) =>
    readdirSync(pathOf(folder), { recursive: true }).map((name) => `${folder}/${name}`),
  );
  const variables = paths
    .filter((path) => path.endsWith('.ts'))
    .flatMap((path) => read(path).match(/\bHARNESS_[A-Z_]+/g) ?? []);
  const manual = MANUAL.map(read).join('\n');
  expect(variables.filter((name) => !new RegExp(`\\b${name}\\b`).test(manual))).toEqual([]);
});

test.each([
  ['English', ENGLISH],
  ['Chinese', CHINESE],
])("the agent's guide in %s has every kind, since a project gets no other page", (_, scaffold) => {
  expect(KIND_NAMES.filter((kind) => !scaffold['agent-guide.md'].includes(`| \`${kind}\` |`))).toEqual([]);
});
