// Random changes: a few small programs, and what people do to them.

import fc from 'fast-check';
import { type Program, type Routine, type Statement, versionOf } from './programs.js';

/** Evenly, where `fc.constantFrom` would favour the first. */
const any = <T>(...values: T[]) => fc.noBias(fc.constantFrom(...values));
const rarely = <T>(usual: T, odds: number, ...others: T[]) => any(...Array(odds).fill(usual), ...others);

const CALLS = [
  'guard(a)',
  'guard(a)',
  'guard(b)',
  'auth.guard(a)',
  'legacy(1)',
  'legacy(1)',
  'legacy(2)',
  'db.exec(q)',
  'exec(q)',
  'run(q)',
  'pay(a, a)',
  'Ledger().pay(a)',
  'pay("a b", "ab")',
  'pay("密码😀", legacy(1))',
  'make().legacy(1)',
  'make(a).db.exec(q)',
  'save(order, total)',
];
const TESTS = [
  'ok',
  '!ok',
  'ok && u.paid',
  'u.paid && ok',
  'ok || u.paid',
  '!(ok && u.paid)',
  '!ok || !u.paid',
  'ok==false',
  'ok==true',
  'false == paid',
  'guard(a) && ok',
  'u.paid == ok',
  'u.paid < 1',
  'fine',
  '!fine && ok',
];
const IGNORES = [1, 2, 3].map((id) => `reqbank-ignore: demo:REQ-00${id}`);
const WORDS = [
  'guard',
  'legacy(1)',
  'TODO  fix',
  '请输入密码',
  ...IGNORES,
  `${IGNORES[0]}, demo:REQ-004`,
  'reqbank-ignore：demo：REQ-002，demo:REQ-003',
];

const statement: fc.Arbitrary<Statement> = fc
  .tuple(
    any('call', 'call', 'call', 'call', 'call', 'if', 'if', 'if', 'let', 'comment', 'string'),
    fc.noBias(fc.nat(999)),
    rarely(undefined, 40, ...IGNORES),
  )
  .map(([form, at, trailing]) => {
    const texts = { call: CALLS, if: TESTS, let: TESTS }[form] ?? WORDS;
    return { form, text: texts[at % texts.length], trailing };
  });

const name = any('', 'f', 'fee', 'g', 'h', 'sendMail', 'Ledger.f', 'Ledger.post', 'Cart.f');
const routine: fc.Arbitrary<Routine> = fc.record({ name, body: fc.array(statement, { minLength: 1, maxLength: 4 }) });
const stem = any(
  'src/a',
  'src/a',
  'src/b',
  'src/db/a',
  'lib/a',
  'lib/b',
  'recalled/a',
  'recalled/b',
  'tests/a',
  'docs/a',
  '支付/a',
  '.harness/a',
  'lib/.harness/a',
);
const ending = any('ts', 'ts', 'js', 'tsx', 'py', 'py', 'go', 'rs', 'java', 'scala', 'md');
const layout = any('plain', 'plain', 'plain', 'wrapped', 'restyled', 'crlf');

const program: fc.Arbitrary<Program> = fc.record({
  path: fc.tuple(stem, ending).map((parts) => parts.join('.')),
  imports: fc.uniqueArray(fc.nat(4), { maxLength: 2 }),
  routines: fc.array(routine, { minLength: 1, maxLength: 3 }),
  layout,
  saved: rarely('utf8', 30, 'bom', 'utf16', 'binary', 'link'),
});

type Tree = (Program | undefined)[];

const step = fc.record({
  action: any(
    'add',
    'add',
    'remove',
    'remove',
    'vary',
    'flip',
    'flip',
    'flip',
    'extract',
    'change guard',
    'comment out',
    'ignore',
    'move statement',
    'rename function',
    'rename function',
    'move function',
    'copy function',
    'split file',
    'reorder',
    'reformat',
    'import',
    'rename file',
    'rename file',
    'change language',
    'delete file',
    'break',
  ),
  places: fc.noBias(fc.tuple(fc.nat(59), fc.nat(59), fc.nat(59), fc.nat(59))),
  statement,
  name,
  stem,
  ending,
  layout,
});

function perform(tree: Tree, { action, places: [first, second, third, fourth], ...given }): void {
  const files = tree.filter((file) => file !== undefined);
  const file = files[first % files.length];
  if (!file) return;
  const other = files[fourth % files.length];
  const routine = file.routines[second % file.routines.length] ?? { name: '', body: [] };
  const at = third % (routine.body.length || 1);
  const chosen = routine.body[at] ?? { form: 'call', text: '' };
  const takeRoutine = () => file.routines.splice(second % file.routines.length, 1);
  const freePath = (path) => (files.some((taken) => taken.path === path) ? undefined : path);
  const path = freePath(file.path.replace(/.*\./, `${given.stem}.`));
  const variants = ['if', 'let'].includes(chosen.form)
    ? TESTS
    : CALLS.filter((call) => call.slice(0, 3) === chosen.text.slice(0, 3));
  const vary = (picks, change) => {
    const picked = file.routines.flatMap(({ body }) => body).filter(({ text }) => picks(text));
    for (const one of picked.splice(fourth % (picked.length || 1), 1)) one.text = change(one.text);
  };
  const actions = {
    add: () => routine.body.splice(at, 0, { ...given.statement }),
    remove: () => routine.body.splice(at, 1),
    vary: () => Object.assign(chosen, { text: variants[fourth % variants.length] ?? chosen.text }),
    flip: () =>
      vary(
        (text) => TESTS.includes(text),
        (text) =>
          [
            `!(${text})`,
            text.replace('&&', '||').replace(' == ', ' != ').replace('<', '>='),
            text.replace('false', 'true'),
          ][third % 3],
      ),
    extract: () =>
      chosen.form === 'if' &&
      routine.body.splice(at, 1, { ...chosen, form: 'let' }, { form: 'if', text: fourth % 2 ? 'fine' : '!fine' }),
    'change guard': () =>
      vary(
        (text) => text.includes('guard(a)'),
        (text) => text.replace('(a)', '(c)'),
      ),
    'comment out': () =>
      Object.assign(chosen, {
        form: chosen.form === 'comment' ? 'string' : 'comment',
        text: chosen.text.replaceAll('"', ''),
      }),
    ignore: () => Object.assign(chosen, { trailing: chosen.trailing ? undefined : IGNORES[fourth % 3] }),
    'move statement': () => other.routines[0]?.body.push(...routine.body.splice(at, 1)),
    'rename function': () => Object.assign(routine, { name: given.name }),
    'move function': () => other.routines.push(...takeRoutine()),
    'copy function': () => other.routines.push({ ...structuredClone(routine), name: given.name }),
    'split file': () => path && tree.push({ ...structuredClone(file), path, routines: takeRoutine() }),
    reorder: () => (third % 2 ? file.routines : routine.body).reverse(),
    reformat: () => Object.assign(file, { layout: given.layout }),
    import: () => file.imports.splice(0, third % 2, fourth % 5),
    'rename file': () => Object.assign(file, { path: path ?? file.path }),
    'change language': () =>
      Object.assign(file, { path: freePath(file.path.replace(/\w+$/, given.ending)) ?? file.path }),
    'delete file': () => tree.splice(tree.indexOf(file), 1, undefined),
    break: () => Object.assign(file, { layout: 'broken' }),
  };
  actions[action]();
}

function after(tree: Tree, steps): Tree {
  const edited = JSON.parse(JSON.stringify(tree));
  for (const one of steps) perform(edited, one);
  return edited;
}

function difference(before: Tree, edited: Tree) {
  return Array.from({ length: Math.max(before.length, edited.length) }, (_, at) => [before[at], edited[at]])
    .filter(([old, fresh]) => JSON.stringify(old) !== JSON.stringify(fresh))
    .map(([old, fresh]) => ({ before: old && versionOf(old), after: fresh && versionOf(fresh) }));
}

export const COMMANDS = [
  'git push --force',
  'git push origin',
  'git push --force --dry-run x',
  'git push --force --dry-run=false',
  'git push --force --dry-run false',
  'git push --force --dry-run --no-dry-run',
  'git push --force --no-dry-run --dry-run',
  'git stash push --force',
  'npm run publish',
  'sudo /bin/rm -r -f a',
  'rm -f a',
  'ls | sh -c "rm -fr b"',
  'echo "rm -rf"',
  'env A=1 npm publish:all',
  'git -q reset now hard && rm -rf $(git push x --force)',
];
const MESSAGES = [
  'feat: a cart\n\nSigned-off-by: A\n',
  'WIP wip\n\nfix: for #12, 密码\nMade by wip',
  'fixup! wip',
  'fix: swipe',
];
const WEAKENING = {
  clause: 'demo:REQ-001',
  title: 'Clause',
  pattern: 'guard',
  message: 'Removed.',
  path: 'bank.md',
  line: 3,
};

/** `earlier` is the change as it stood partway, for a baseline to be frozen from. */
export const scenario = fc
  .record({
    tree: fc.uniqueArray(program, { minLength: 1, maxLength: 2, selector: ({ path }) => path }),
    steps: fc.array(step, { minLength: 1, maxLength: 6 }),
    situation: rarely(
      'plain',
      6,
      'edit',
      'edit',
      'merge',
      'merge',
      'command',
      'commit',
      'weakening',
      'frozen',
      'frozen',
      'committed',
      'exempt',
      'verified',
    ),
    command: any(...COMMANDS),
    branch: any(['main'], ['release/1'], ['topic'], ['topic', 'main'], undefined),
    message: fc.record({ text: any(...MESSAGES), commit: any('0a1b', undefined), isPartial: any(false, false, true) }),
    passes: any(true, false, undefined),
  })
  .map(({ tree, steps, situation, command, branch, message, passes }) => {
    const partway = after(tree, steps.slice(0, (steps.length + 1) >> 1));
    const result = after(tree, steps);
    return {
      change: {
        files: difference(situation === 'committed' ? partway : tree, result),
        otherParents: situation === 'merge' ? [difference(after(tree, steps.slice(0, 1)), result)] : undefined,
        isEdit: situation === 'edit',
        command: situation === 'command' ? command : undefined,
        branches: branch === undefined ? undefined : new Map([[0, branch]]),
        messages: situation === 'commit' || situation === 'merge' ? [message] : undefined,
        weakenings: situation === 'weakening' ? [WEAKENING] : undefined,
      },
      earlier: situation === 'frozen' || situation === 'committed' ? difference(tree, partway) : undefined,
      exempt: situation === 'exempt' ? ['demo:REQ-002'] : [],
      haveTestsPassed: situation === 'verified',
      passed: new Map(
        passes === undefined
          ? []
          : [
              ['demo:TC-001', passes],
              ['demo:TC-002', false],
            ],
      ),
    };
  });
