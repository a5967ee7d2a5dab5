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
  {
    name: 'new',
    summary: 'start a module in the bank',
    operands: { '<module>': 'its name' },
    flags: [
      { syntax: '--path <globs>', help: 'the code that it is about; by default, a folder of its name', repeats: true },
      { syntax: '--tags <tags>', help: "the paths' tags; by default, its name", repeats: true },
      { syntax: '--summary <text>', help: 'what it covers, for the root index' },
    ],
    load: async () => (await import('./authoring.js')).newModule,
  },
  {
    name: 'add',
    summary: 'write a clause with its index row, test case and assertions',
    operands: { '<scope>': 'global, or a module', '<title>': 'what must hold' },
    flags: [
      { syntax: '--clarification <text>', help: 'the full text of the clause; by default, the title' },
      { syntax: '--tags <tags>', help: "by default, the first tag of the module's paths", repeats: true },
      { syntax: '--draft', help: 'do not enforce it yet' },
      { syntax: '--inferred', help: 'nobody has confirmed it yet' },
      { syntax: '--warn', help: 'cap it at warn' },
      { syntax: '--given <text>', help: 'test case: the starting state' },
      { syntax: '--action <text>', help: 'test case: what is done' },
      { syntax: '--expect <text>', help: 'test case: the result; by default, the title' },
      { syntax: '--verify <command>', help: 'test case: a command to run; with none it is manual', repeats: true },
      { syntax: '--no-test', help: 'write no test case', conflicts: ['given', 'action', 'expect', 'verify'] },
      JSON_FLAG,
      {
        syntax: '--assert <assertion>',
        help: "'kind | pattern', as for try; the flags below apply to each",
        repeats: true,
      },
      ...OPTION_FLAGS,
    ],
    load: async () => (await import('./authoring.js')).add,
  },
  {
    name: 'confirm',
    summary: 'mark a clause as confirmed by a person',
    operands: { '<clause>': 'such as billing:REQ-001' },
    flags: [{ syntax: '--activate', help: 'make a draft active too' }],
    load: async () => (await import('./authoring.js')).confirm,
  },
  {
    name: 'pack',
    summary: 'list ready-made rules, or copy them into the bank',
    operands: { '<action>': 'list or add', '[packs...]': 'the packs to add' },
    flags: [{ syntax: '--as <module>', help: "add: the module's name; by default, the pack's" }, JSON_FLAG],
    load: async () => (await import('./authoring.js')).pack,
  },
];
