import type { CommandRow } from '../program.js';
import { JSON_FLAG, JSON_LINES } from './flags.js';

export const ASKING: CommandRow[] = [
  {
    name: 'scope',
    summary: 'list the clauses that matter for a task',
    operands: { '[task...]': 'what is to be done, with any paths; - is standard input' },
    flags: [{ syntax: '--top <count>', help: 'the most records to give; 3 by default' }, JSON_LINES],
    load: () => import('../commands/scope.js'),
  },
  {
    name: 'explain',
    summary: 'show the rules that cover a file, or all about one clause',
    operands: { '<subject>': 'a path, or a clause such as billing:REQ-001' },
    flags: [JSON_FLAG],
    load: async () => (await import('../commands/authoring.js')).explain,
  },
  {
    name: 'impact',
    summary: 'list the files that a change to these files may reach',
    operands: { '<files...>': 'files or folders of the project' },
    flags: [JSON_LINES],
    load: async () => (await import('../commands/drafting.js')).impact,
  },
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
      JSON_FLAG,
    ],
    load: () => import('../commands/verify.js'),
  },
  {
    name: 'status',
    summary: 'say of each clause whether it is verified, unproven, stale or violated',
    flags: [
      { syntax: '--stale-days <days>', help: 'the age at which a pass goes stale; 30 by default' },
      { syntax: '--scope <name>', help: 'only this module, or global' },
      JSON_FLAG,
    ],
    load: () => import('../commands/status.js'),
  },
  {
    name: 'report',
    summary: 'sum up the log: verdicts, and noisy, dead and ignored rules',
    flags: [
      { syntax: '--days <days>', help: 'look back this far; by default, over the whole log' },
      { syntax: '--html <file>', help: 'write it as one self-contained page' },
      { syntax: '--snapshot', help: 'write the clause matrix to report-snapshot.txt in the bank' },
      { syntax: '--check', help: 'with --snapshot: write nothing; fail if it is missing or differs' },
      JSON_FLAG,
    ],
    load: () => import('../commands/report.js'),
  },
];
