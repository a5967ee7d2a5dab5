import type { CommandRow } from '../program.js';
import { CHECKING, FAIL_ON, HISTORY, JSON_FLAG, PATCH, SELECTION } from './flags.js';

export const EVERYDAY: CommandRow[] = [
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
    load: () => import('../commands/init.js'),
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
    load: () => import('../commands/compile.js'),
  },
  {
    name: 'gate',
    summary: 'judge a change; by default, all that is not committed',
    flags: [
      ...SELECTION,
      PATCH,
      { syntax: '--freeze', help: "accept the change's findings into the baseline" },
      { syntax: '--fix', help: 'apply the fixes of modify findings', conflicts: ['freeze'] },
      { syntax: '--verify', help: 'run the test cases that require-pass asks for' },
      { syntax: '--timeout <seconds>', help: 'with --verify: the longest that one command may take; 300 by default' },
      FAIL_ON,
      { syntax: '--format <format>', help: 'the form of the report', choices: ['text', 'json', 'sarif', 'github'] },
      { syntax: '--json', help: 'the same as --format json' },
    ],
    load: () => import('../commands/gate.js'),
  },
  {
    name: 'test',
    summary: "run the bank's examples, each against its own clause",
    operands: { '[scope[:id]]': 'only this scope, or this clause' },
    flags: [HISTORY, { syntax: '--watch', help: 'run again whenever the bank changes' }, JSON_FLAG],
    load: async () => (await import('../commands/authoring.js')).test,
  },
  {
    name: 'check',
    summary: 'check the bank, and the code and bundle against it',
    flags: CHECKING,
    load: () => import('../commands/check.js'),
  },
];
