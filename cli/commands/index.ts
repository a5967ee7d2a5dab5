// The table of commands, which every start reads, so it loads none of them. A new command is a row here and a file
// beside this one, which turns flags into a call to a feature and prints the result.

import { EVENT_NAMES } from '../../features/install/hook-events.js';
import type { PlainMessage } from '../../rules-stdlib/locale/index.js';
import { type CommandRow, HOOK_SUMMARY } from './row.js';
import {
  CHECKING,
  COMMIT_MESSAGE,
  FAIL_ON,
  HISTORY,
  JSON_FLAG,
  JSON_LINES,
  OPTION_FLAGS,
  PATCH,
  SELECTION,
} from './shared-flags.js';

const EVERYDAY: CommandRow[] = [
  {
    name: 'init',
    summary: "install reqbank in this project and in its agents' hooks",
    flags: {
      '--agents <names>':
        'any of claude,codex,gemini,copilot,qwen,cursor,zcode,kimi,grok,opencode,agents-md; by default, those detected',
      '--gate': 'add pre-commit and commit-msg hooks, and a GitHub workflow',
      '--mcp': 'register `reqbank serve` with the agents',
      '--resident': 'keep a judge loaded for the tool hooks of Claude Code, Codex and OpenCode',
      '--no-resident': 'go back to a process for each hook',
      '--lang <language>': {
        help: "the language of reqbank's messages in this project, and of a new bank",
        choices: ['zh', 'en'],
      },
      '--bundle <choice>': { help: 'whether git keeps rules.wasm', choices: ['commit', 'ignore'] },
    },
    load: () => import('./init.js'),
  },
  {
    name: 'compile',
    summary: 'compile the bank to rules.wasm',
    flags: {
      '--check': 'write nothing; fail if the bundle is missing, stale or altered',
      '--watch': { help: 'compile again whenever the bank changes', conflicts: ['check'] },
      '--emit <form>': {
        help: 'print this form, and write no bundle',
        choices: ['policy', 'wat'],
        conflicts: ['check', 'watch'],
      },
    },
    load: () => import('./compile.js'),
  },
  {
    name: 'gate',
    summary: 'judge a change; by default, all that is not committed',
    flags: {
      ...SELECTION,
      ...PATCH,
      ...COMMIT_MESSAGE,
      '--freeze': "accept the change's findings into the baseline",
      '--fix': { help: 'apply the fixes of modify findings', conflicts: ['freeze'] },
      '--verify': 'run the test cases that require-pass asks for',
      '--timeout <seconds>': 'with --verify: the longest that one command may take; 300 by default',
      ...FAIL_ON,
      '--format <format>': {
        help: 'the form of the report',
        choices: ['text', 'json', 'sarif', 'github', 'gitlab', 'junit'],
      },
      '--json': 'the same as --format json',
    },
    load: () => import('./gate.js'),
  },
  {
    name: 'test',
    summary: "run the bank's examples, each against its own clause",
    operands: { '[scope[:id]]': 'only this scope, or this clause' },
    flags: { '--history <count>': HISTORY, '--watch': 'run again whenever the bank changes', ...JSON_FLAG },
    load: () => import('./test.js'),
  },
  {
    name: 'check',
    summary: 'check the bank, and the code and bundle against it',
    flags: CHECKING,
    load: () => import('./check.js'),
  },
];

const WRITING: CommandRow[] = [
  {
    name: 'new',
    summary: 'start a module in the bank',
    operands: { '<module>': 'its name' },
    flags: {
      '--path <globs>': { help: 'the code that it is about; by default, a folder of its name', repeats: true },
      '--tags <tags>': { help: "the paths' tags; by default, its name", repeats: true },
      '--summary <text>': 'what it covers, for the root index',
    },
    load: () => import('./new.js'),
  },
  {
    name: 'add',
    summary: 'write a clause with its index row, test case and assertions',
    operands: { '<scope>': 'global, or a module', '<title>': 'what must hold' },
    flags: {
      '--clarification <text>': 'the full text of the clause; by default, the title',
      '--tags <tags>': { help: "by default, the first tag of the module's paths", repeats: true },
      '--draft': 'do not enforce it yet',
      '--inferred': 'nobody has confirmed it yet',
      '--warn': 'cap it at warn',
      '--given <text>': 'test case: the starting state',
      '--action <text>': 'test case: what is done',
      '--expect <text>': 'test case: the result; by default, the title',
      '--verify <command>': { help: 'test case: a command to run; with none it is manual', repeats: true },
      '--no-test': { help: 'write no test case', conflicts: ['given', 'action', 'expect', 'verify'] },
      ...JSON_FLAG,
      '--assert <assertion>': { help: "'kind | pattern', as for try; the flags below apply to each", repeats: true },
      ...OPTION_FLAGS,
    },
    load: () => import('./add.js'),
  },
  {
    name: 'pack',
    summary: 'list ready-made rules, or copy them into the bank',
    operands: { '<action>': 'list or add', '[packs...]': 'the packs to add' },
    flags: { '--as <module>': "add: the module's name; by default, the pack's", ...JSON_FLAG },
    load: () => import('./pack.js'),
  },
  {
    name: 'try',
    summary: 'judge a change by one assertion that is not in the bank',
    operands: { '<assertion...>': "'kind | pattern', then any lines of 'option: value'" },
    flags: {
      ...SELECTION,
      ...PATCH,
      ...COMMIT_MESSAGE,
      '--command <line>': { help: 'judge a shell line', conflicts: ['staged', 'base', 'all', 'diff'] },
      '--history <count>': { help: HISTORY, conflicts: ['staged', 'base', 'all', 'diff', 'command'] },
      '--scope <name>': 'take @module and test cases from this scope of the bank',
      ...FAIL_ON,
      ...JSON_FLAG,
      ...OPTION_FLAGS,
    },
    load: () => import('./try.js'),
  },
  {
    name: 'confirm',
    summary: 'mark a clause as confirmed by a person',
    operands: { '<clause>': 'such as billing:REQ-001' },
    flags: { '--activate': 'make a draft active too' },
    load: () => import('./confirm.js'),
  },
  {
    name: 'diff',
    summary: 'say what a change to the bank adds, tightens and weakens',
    operands: { '[ref]': 'the branch or commit that the work left; HEAD by default' },
    flags: JSON_FLAG,
    load: () => import('./diff.js'),
  },
  {
    name: 'waive',
    summary: "accept one clause's findings in one file",
    operands: { '<clause>': 'such as billing:REQ-001', '<path>': 'the file, which may have been deleted' },
    flags: { '--reason <text>': { help: 'why; it is kept in the baseline', required: true }, ...SELECTION },
    load: () => import('./waive.js'),
  },
  {
    name: 'mine',
    summary: 'draft clauses from habits of the code, instructions, fixes and TODOs',
    flags: {
      '--limit <count>': 'the most drafts to give; 20 by default',
      '--history <count>': 'how many commits to try each habit on, in full; by default up to 20, quickly',
      '--adopt <id>': { help: 'add a habit to the bank, and freeze its exceptions', conflicts: ['limit', 'history'] },
      ...JSON_LINES,
    },
    load: () => import('./mine.js'),
  },
  {
    name: 'reflect',
    summary: "draft from repeated conflicts, uncovered paths and the user's corrections",
    flags: {
      '--transcript <file>': { help: 'a transcript of Claude Code, Codex or Gemini CLI', repeats: true },
      '--min-conflicts <count>': 'how often a clause must have been broken; 2 by default',
      '--min-paths <count>': 'how often an uncovered folder must have been edited; 3 by default',
      '--json': 'print JSON, as when the output is not a terminal',
    },
    load: () => import('./reflect.js'),
  },
];

const ASKING: CommandRow[] = [
  {
    name: 'scope',
    summary: 'list the clauses that matter for a task',
    operands: { '[task...]': 'what is to be done, with any paths; - is standard input' },
    flags: { '--top <count>': 'the most records to give; 3 by default', ...JSON_LINES },
    load: () => import('./scope.js'),
  },
  {
    name: 'explain',
    summary: 'show the rules that cover a file, all about one clause, or why it holds at a line',
    operands: {
      '<subject>': 'a path, or a clause such as billing:REQ-001',
      '[line]': 'after a clause with a flow rule, a line such as src/refund.ts:12',
    },
    flags: JSON_FLAG,
    load: () => import('./explain.js'),
  },
  {
    name: 'impact',
    summary: 'list the files that a change to these files may reach',
    operands: { '<files...>': 'files or folders of the project' },
    flags: JSON_LINES,
    load: () => import('./impact.js'),
  },
  {
    name: 'verify',
    summary: "run the bank's test cases; by default, those of the last turn with recall",
    flags: {
      '--tc <id...>': 'run this test case, such as billing:TC-001; may be repeated',
      '--turn <id>': "run those of the clauses that an agent's turn met",
      '--all': 'run every test case',
      '--timeout <seconds>': 'the longest that one command may take; 300 by default',
      '--record <file>': 'write a verification record, as Markdown and as JSON',
      '--notes <file>': "Markdown for the record's review sections",
      ...JSON_FLAG,
    },
    load: () => import('./verify.js'),
  },
  {
    name: 'status',
    summary: 'say of each clause whether it is verified, unproven, stale or violated',
    flags: {
      '--stale-days <days>': 'the age at which a pass goes stale; 30 by default',
      '--scope <name>': 'only this module, or global',
      ...JSON_FLAG,
    },
    load: () => import('./status.js'),
  },
  {
    name: 'report',
    summary: 'sum up the log: verdicts, and noisy, dead and ignored rules',
    flags: {
      '--days <days>': 'look back this far; by default, over the whole log',
      '--html <file>': 'write it as one self-contained page',
      '--snapshot': 'write the clause matrix to report-snapshot.txt in the bank',
      '--check': 'with --snapshot: write nothing; fail if it is missing or differs',
      ...JSON_FLAG,
    },
    load: () => import('./report.js'),
  },
];

const SERVING: CommandRow[] = [
  {
    name: 'serve',
    summary: 'serve the bank, or recorded API traffic, over MCP',
    operands: { '[manifest]': "replay the tools of this manifest, in place of the bank's" },
    flags: {
      '--evidence <capture>': 'the capture that the manifest was made from',
      '--port <port>': 'speak streamable HTTP, not stdio; 0 is any free port',
      '--host <address>': 'listen here, not on 127.0.0.1; off loopback it needs REQBANK_MCP_TOKEN',
      '--hooks': {
        help: 'be the resident judge, as `init --resident` has a client start it',
        conflicts: ['evidence', 'port', 'host'],
      },
    },
    load: () => import('./serve.js'),
  },
  {
    name: 'lsp',
    summary: 'show findings in an editor, as a language server',
    flags: { '--stdio': 'speak over standard input and output, as it always does' },
    load: () => import('./lsp.js'),
  },
  {
    name: 'evidence',
    summary: 'turn recorded API traffic into Evidence, and that into tools',
    operands: { '<action>': 'capture or manifest', '[file]': 'a HAR file for capture; a capture for manifest' },
    flags: {
      '--out <file>': 'write it here, not to standard output',
      '--record <ordinal>': 'capture: keep only this entry; the first is 0',
      '--mask <field...>': 'capture: replace the values of this field; may be repeated',
      '--rule <rule...>': 'manifest: add after-uid-literal, opaque-token or sibling-variance',
      '--name <name>': "manifest: the server's name; by default, the host",
      '--origin <url>': 'manifest: the origin to keep; by default, the one with most JSON',
    },
    load: () => import('./evidence.js'),
  },
];

const UPKEEP: CommandRow[] = [
  {
    name: 'doctor',
    summary: 'check the bank and the installation, and try each hook',
    flags: CHECKING,
    load: () => import('./doctor.js'),
  },
  {
    name: 'smoke',
    summary: 'run the whole chain in a temporary repository',
    load: () => import('./smoke.js'),
  },
  {
    name: 'lang',
    summary: 'list, add or remove grammars for more languages',
    operands: { '<action>': 'list, add or remove', '[name]': 'the language, such as ruby' },
    flags: {
      '--ext <endings>': 'add: the files that it reads, such as .rb,.rake',
      '--from <source>': 'add: an npm package, with or without @version, or a .wasm file',
    },
    load: () => import('./lang.js'),
  },
  {
    name: 'update',
    summary: "replace the project's copy of reqbank with the newest release, and recompile",
    flags: { '--git [ref]': "take this branch, tag or commit; by default, the repository's head" },
    load: () => import('./update.js'),
  },
  {
    name: 'changelog',
    summary: 'print what changed in a release; by default, this one',
    operands: { '[version]': 'such as 1.0.0' },
    flags: { '--all': 'print every release' },
    load: () => import('./changelog.js'),
  },
  { name: 'version', summary: 'print the version', load: () => import('./version.js') },
  {
    name: 'uninstall',
    summary: 'remove the hooks, the gate and .harness/, and leave the bank',
    flags: { '--agents <names>': "remove only these agents' hooks" },
    load: () => import('./uninstall.js'),
  },
];

/** Settings may run a hook as a command. It reads a client's payload, and answers as `hook.cjs auto` does. */
const HOOKS: CommandRow[] = EVENT_NAMES.map((name) => ({
  name,
  summary: HOOK_SUMMARY,
  load: async () => {
    const { main } = await import('../../hooks/main.js');
    return { run: () => main(['auto', name]).then(() => 0 as const) };
  },
}));

export const COMMANDS: CommandRow[] = [
  ...under('Every day:', EVERYDAY),
  ...under('Writing rules:', WRITING),
  ...under('Asking the bank:', ASKING),
  ...under('Editors, MCP and API evidence:', SERVING),
  ...under('The installation:', UPKEEP),
  ...HOOKS,
];

function under(heading: PlainMessage, rows: CommandRow[]): CommandRow[] {
  return rows.map((row) => ({ ...row, heading }));
}
