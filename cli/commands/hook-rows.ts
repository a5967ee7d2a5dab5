import type { CommandRow } from '../program.js';

const HOOKS = ['session-init', 'recall', 'pre-critic', 'critic', 'finalize'];

/** Settings may run a hook as a command. It reads a client's payload, and answers as `hook.cjs auto` does. */
export const HOOK_COMMANDS: CommandRow[] = HOOKS.map((name) => ({
  name,
  summary: `answer an agent's ${name} event`,
  isHidden: true,
  load: async () => {
    const { main } = await import('../../hooks/main.js');
    return { run: () => main(['auto', name]).then(() => 0 as const) };
  },
}));
