import type { CommandRow } from '../program.js';

const AS_LINES = 'print JSON Lines, as when the output is not a terminal';

export const DRAFTING_COMMANDS: CommandRow[] = [
  {
    name: 'mine',
    summary: 'draft clauses from instruction files, fix commits, TODOs and hotspots',
    flags: [
      { syntax: '--limit <count>', help: 'the most drafts to give; 20 by default' },
      { syntax: '--json', help: AS_LINES },
    ],
    load: async () => (await import('./drafting.js')).mine,
  },
  {
    name: 'reflect',
    summary: "draft from repeated conflicts, uncovered paths and the user's corrections",
    flags: [
      { syntax: '--transcript <file>', help: 'a transcript of Claude Code, Codex or Gemini CLI', repeats: true },
      { syntax: '--min-conflicts <count>', help: 'how often a clause must have been broken; 2 by default' },
      { syntax: '--min-paths <count>', help: 'how often an uncovered folder must have been edited; 3 by default' },
      { syntax: '--json', help: 'print JSON, as when the output is not a terminal' },
    ],
    load: async () => (await import('./drafting.js')).reflect,
  },
  {
    name: 'impact',
    summary: 'list the files that a change to these files may reach',
    operands: { '<files...>': 'files or folders of the project' },
    flags: [{ syntax: '--json', help: AS_LINES }],
    load: async () => (await import('./drafting.js')).impact,
  },
];
