import type { CommandRow } from '../program.js';

const EVENTS = ['session-init', 'recall', 'pre-critic', 'critic', 'finalize'];

/** Settings may run a hook as a command. It reads a client's payload, and answers as `hook.cjs auto` does. */
export const HOOKS: CommandRow[] = EVENTS.map((name) => ({
  name,
  summary: `answer an agent's ${name} event`,
  load: async () => {
    const { main } = await import('../../hooks/main.js');
    return { run: () => main(['auto', name]).then(() => 0 as const) };
  },
}));
