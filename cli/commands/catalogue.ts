// Every start reads this file, so it imports nothing but rows. A new command is a file here and a row below.

import type { CommandRow, FlagRow } from '../program.js';
import { AUTHORING_COMMANDS } from './authoring-rows.js';
import { DRAFTING_COMMANDS } from './drafting-rows.js';
import { HOOK_COMMANDS } from './hook-rows.js';

const SELECTION: FlagRow[] = [
  { syntax: '--staged', help: "judge git's index, by the rules in it" },
  { syntax: '--base <ref>', help: 'judge everything since the work left this branch or commit' },
  { syntax: '--all', help: 'judge every tracked file as new', conflicts: ['base'] },
];

const CHECKING: FlagRow[] = [
  { syntax: '--strict', help: 'fail also on gaps, contradictions, unlisted modules and clauses with no test' },
  { syntax: '--vendor', help: 'verify the checksums of .harness/ and of the grammars; doctor always does' },
  { syntax: '--json', help: 'print the result as JSON' },
];

export const COMMANDS: CommandRow[] = [
  {
    name: 'init',
    summary: "install reqbank in this project and in its agents' hooks",
    flags: [
      {
        syntax: '--agents <names>',
        help: 'any of claude,codex,gemini,cursor,zcode,kimi,grok,opencode,agents-md; by default, those detected',
      },
      { syntax: '--gate', help: 'add a pre-commit hook and a GitHub workflow' },
      { syntax: '--mcp', help: 'register `reqbank serve` with the agents' },
      { syntax: '--lang <language>', help: "a new bank's language; by default, the locale's", choices: ['zh', 'en'] },
      { syntax: '--bundle <choice>', help: 'whether git keeps rules.wasm', choices: ['commit', 'ignore'] },
    ],
    load: () => import('./init.js'),
  },
  {
    name: 'compile',
    summary: 'compile the bank to rules.wasm',
    flags: [
      { syntax: '--check', help: 'write nothing; fail if the bundle is missing, stale or altered' },
      { syntax: '--watch', help: 'compile again whenever the bank changes', conflicts: ['check'] },
      {
        syntax: '--emit <form>',
        help: 'print this form, and write no bundle',
        choices: ['policy', 'wat'],
        conflicts: ['check', 'watch'],
      },
    ],
    load: () => import('./compile.js'),
  },
  {
    name: 'gate',
    summary: 'judge a change; by default, all that is not committed',
    flags: [
      ...SELECTION,
      { syntax: '--diff <file>', help: 'judge a patch; - is standard input', conflicts: ['staged', 'base', 'all'] },
      { syntax: '--freeze', help: "accept the change's findings into the baseline" },
      { syntax: '--fix', help: 'apply the fixes of modify findings', conflicts: ['freeze'] },
      { syntax: '--verify', help: 'run the test cases that require-pass asks for' },
      { syntax: '--timeout <seconds>', help: 'with --verify: the longest that one command may take; 300 by default' },
      { syntax: '--fail-on <verdict>', help: 'the mildest verdict that fails', choices: ['warn', 'review', 'block'] },
      { syntax: '--format <format>', help: 'the form of the report', choices: ['text', 'json', 'sarif', 'github'] },
      { syntax: '--json', help: 'the same as --format json' },
    ],
    load: () => import('./gate.js'),
  },
  {
    name: 'waive',
    summary: "accept one clause's findings in one file",
    operands: { '<clause>': 'such as billing:REQ-001', '<path>': 'the file, which may have been deleted' },
    flags: [{ syntax: '--reason <text>', help: 'why; it is kept in the baseline', required: true }, ...SELECTION],
    load: () => import('./waive.js'),
  },
  {
    name: 'diff',
    summary: 'say what a change to the bank adds, tightens and weakens',
    operands: { '[ref]': 'the branch or commit that the work left; HEAD by default' },
    flags: [{ syntax: '--json', help: 'print the differences as JSON' }],
    load: () => import('./diff.js'),
  },
  {
    name: 'scope',
    summary: 'list the clauses that matter for a task',
    operands: { '[task...]': 'what is to be done, with any paths; - is standard input' },
    flags: [
      { syntax: '--top <count>', help: 'the most records to give; 3 by default' },
      { syntax: '--json', help: 'print JSON Lines, as when the output is not a terminal' },
    ],
    load: () => import('./scope.js'),
  },
  ...AUTHORING_COMMANDS,
  ...DRAFTING_COMMANDS,
  {
    name: 'verify',
    summary: "run the bank's test cases; by default, those of the last turn with recall",
    flags: [
      { syntax: '--tc <id...>', help: 'run this test case, such as billing:TC-001; may be repeated' },
      { syntax: '--turn <id>', help: "run those of the clauses that an agent's turn met" },
      { syntax: '--all', help: 'run every test case' },
      { syntax: '--timeout <seconds>', help: 'the longest that one command may take; 300 by default' },
      { syntax: '--record <file>', help: 'write a verification record, as Markdown and as JSON' },
      { syntax: '--notes <file>', help: "Markdown for the record's review sections" },
      { syntax: '--json', help: 'print JSON' },
    ],
    load: () => import('./verify.js'),
  },
  {
    name: 'status',
    summary: 'say of each clause whether it is verified, unproven, stale or violated',
    flags: [
      { syntax: '--stale-days <days>', help: 'the age at which a pass goes stale; 30 by default' },
      { syntax: '--scope <name>', help: 'only this module, or global' },
      { syntax: '--json', help: 'print JSON' },
    ],
    load: () => import('./status.js'),
  },
  {
    name: 'report',
    summary: 'sum up the log: verdicts, and noisy, dead and ignored rules',
    flags: [
      { syntax: '--days <days>', help: 'look back this far; by default, over the whole log' },
      { syntax: '--html <file>', help: 'write it as one self-contained page' },
      { syntax: '--snapshot', help: 'write the clause matrix to report-snapshot.txt in the bank' },
      { syntax: '--check', help: 'with --snapshot: write nothing; fail if it is missing or differs' },
      { syntax: '--json', help: 'print JSON' },
    ],
    load: () => import('./report.js'),
  },
  {
    name: 'evidence',
    summary: 'turn recorded API traffic into Evidence, and that into tools',
    operands: { '<action>': 'capture or manifest', '[file]': 'a HAR file for capture; a capture for manifest' },
    flags: [
      { syntax: '--out <file>', help: 'write it here, not to standard output' },
      { syntax: '--record <ordinal>', help: 'capture: keep only this entry; the first is 0' },
      { syntax: '--mask <field...>', help: 'capture: replace the values of this field; may be repeated' },
      { syntax: '--rule <rule...>', help: 'manifest: add after-uid-literal, opaque-token or sibling-variance' },
      { syntax: '--name <name>', help: "manifest: the server's name; by default, the host" },
      { syntax: '--origin <url>', help: 'manifest: the origin to keep; by default, the one with most JSON' },
    ],
    load: () => import('./evidence.js'),
  },
  {
    name: 'serve',
    summary: 'serve the bank, or recorded API traffic, over MCP',
    operands: { '[manifest]': "replay the tools of this manifest, in place of the bank's" },
    flags: [
      { syntax: '--evidence <capture>', help: 'the capture that the manifest was made from' },
      { syntax: '--port <port>', help: 'speak streamable HTTP, not stdio; 0 is any free port' },
      { syntax: '--host <address>', help: 'listen here, not on 127.0.0.1; off loopback it needs REQBANK_MCP_TOKEN' },
    ],
    load: () => import('./serve.js'),
  },
  {
    name: 'check',
    summary: 'check the bank, and the code and bundle against it',
    flags: CHECKING,
    load: () => import('./check.js'),
  },
  {
    name: 'doctor',
    summary: 'check the bank and the installation, and try each hook',
    flags: CHECKING,
    load: () => import('./doctor.js'),
  },
  { name: 'smoke', summary: 'run the whole chain in a temporary repository', load: () => import('./smoke.js') },
  {
    name: 'uninstall',
    summary: 'remove the hooks, the gate and .harness/, and leave the bank',
    flags: [{ syntax: '--agents <names>', help: "remove only these agents' hooks" }],
    load: () => import('./uninstall.js'),
  },
  {
    name: 'lang',
    summary: 'list, add or remove grammars for more languages',
    operands: { '<action>': 'list, add or remove', '[name]': 'the language, such as kotlin' },
    flags: [
      { syntax: '--ext <endings>', help: 'add: the files that it reads, such as .kt,.kts' },
      { syntax: '--from <source>', help: 'add: an npm package, with or without @version, or a .wasm file' },
    ],
    load: () => import('./lang.js'),
  },
  {
    name: 'update',
    summary: "replace the project's copy of reqbank with the newest release, and recompile",
    flags: [{ syntax: '--git [ref]', help: "take this branch, tag or commit; by default, the repository's head" }],
    load: () => import('./update.js'),
  },
  {
    name: 'changelog',
    summary: 'print what changed in a release; by default, this one',
    operands: { '[version]': 'such as 1.0.0' },
    flags: [{ syntax: '--all', help: 'print every release' }],
    load: () => import('./changelog.js'),
  },
  { name: 'version', summary: 'print the version', load: () => import('./version.js') },
  ...HOOK_COMMANDS,
];
