import type { CommandRow, FlagRow } from '../program.js';

const JSON_FLAG: FlagRow = { syntax: '--json', help: 'print JSON' };
const HISTORY: FlagRow = {
  syntax: '--history <count>',
  help: 'replay this many commits, and show which would be stopped',
};

/** An assertion's options, as flags. */
const OPTION_FLAGS: FlagRow[] = [
  { syntax: '--in <globs>', help: 'only these files; @tests and @module are sets', repeats: true },
  { syntax: '--except <globs>', help: 'not these files', repeats: true },
  { syntax: '--within <globs>', help: 'only functions with these names', repeats: true },
  { syntax: '--where <sorts>', help: 'any of code, strings, comments', repeats: true },
  { syntax: '--on <events>', help: 'forbid-path: any of add, modify, delete, rename', repeats: true },
  { syntax: '--at <moment>', help: "edit: only an agent's edit tools" },
  { syntax: '--when <globs>', help: 'require-change, require-pass: the files that ask for it', repeats: true },
  { syntax: '--with <names>', help: 'require-call: wherever these are called', repeats: true },
  { syntax: '--before <names>', help: 'require-call: before these are called', repeats: true },
  { syntax: '--lang <languages>', help: "forbid-syntax: the pattern's language", repeats: true },
  { syntax: '--verdict <verdict>', help: 'warn, review or block' },
  { syntax: '--locked', help: 'an inline ignore only lowers it to review' },
  { syntax: '--fix <text>', help: 'what should replace a match' },
  { syntax: '--message <text>', help: 'what to do instead' },
];

export const AUTHORING_COMMANDS: CommandRow[] = [
  {
    name: 'test',
    summary: "run the bank's examples, each against its own clause",
    operands: { '[scope[:id]]': 'only this scope, or this clause' },
    flags: [HISTORY, { syntax: '--watch', help: 'run again whenever the bank changes' }, JSON_FLAG],
    load: async () => (await import('./authoring.js')).test,
  },
  {
    name: 'try',
    summary: 'judge a change by one assertion that is not in the bank',
    operands: { '<assertion...>': "'kind | pattern', then any lines of 'option: value'" },
    flags: [
      { syntax: '--staged', help: "judge git's index" },
      { syntax: '--base <ref>', help: 'judge everything since the work left this branch or commit' },
      { syntax: '--all', help: 'judge every tracked file as new', conflicts: ['base'] },
      { syntax: '--diff <file>', help: 'judge a patch; - is standard input', conflicts: ['staged', 'base', 'all'] },
      { syntax: '--command <line>', help: 'judge a shell line', conflicts: ['staged', 'base', 'all', 'diff'] },
      { ...HISTORY, conflicts: ['staged', 'base', 'all', 'diff', 'command'] },
      { syntax: '--scope <name>', help: 'take @module and test cases from this scope of the bank' },
      { syntax: '--fail-on <verdict>', help: 'the mildest verdict that fails', choices: ['warn', 'review', 'block'] },
      JSON_FLAG,
      ...OPTION_FLAGS,
    ],
    load: async () => (await import('./authoring.js')).trial,
  },
  {
    name: 'explain',
    summary: 'show the rules that cover a file, or all about one clause',
    operands: { '<subject>': 'a path, or a clause such as billing:REQ-001' },
    flags: [JSON_FLAG],
    load: async () => (await import('./authoring.js')).explain,
  },
];
