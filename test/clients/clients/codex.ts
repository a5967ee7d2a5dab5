import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { type Client, DUMMY_KEY, type Turn } from './client.js';

export const codex: Client = {
  name: 'codex',
  title: 'Codex',
  packageName: '@openai/codex',
  version: '0.177.3',
  command: ({ modules, url, root, isCautious }) => ({
    program: process.execPath,
    // The flag stands in for the user who approves each of the project's hooks in `/hooks`.
    args: [join(modules, codex.packageName, 'bin/codex.js'), 'exec', '--json', '--dangerously-bypass-hook-trust'],
    env: { SCRIPT_KEY: DUMMY_KEY },
    settings: {
      '.codex/config.toml': stringify({
        model: 'gpt-5.5',
        model_provider: 'script',
        model_providers: {
          script: { name: 'script', base_url: `${url}/v1`, wire_api: 'responses', env_key: 'SCRIPT_KEY' },
        },
        sandbox_mode: isCautious ? 'read-only' : 'workspace-write',
        projects: { [root]: { trust_level: 'trusted' } },
        check_for_update_on_startup: false,
        analytics: { enabled: false },
        feedback: { enabled: false },
        features: { apps: false, plugins: false, daemon_auto_start: false, daemon_updates: false },
      }),
    },
  }),

  edit: (path, old, fresh) => [applied(`*** Update File: ${path}`, '@@', `-${old}`, `+${fresh}`)],
  write: (path, content) => [applied(`*** Add File: ${path}`, content.trimEnd().replace(/^/gm, '+'))],
  shell: (cmd) => [{ tool: 'exec_command', input: { cmd } }],

  conversation: (path, { input }) => (path === '/v1/responses' ? input : undefined),
  events: (turn, id) => [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item: itemOf(turn, id) },
    { type: 'response.completed', response: { id } },
  ],
};

export function patchOf(...lines: string[]): string {
  return ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n');
}

function applied(...lines: string[]): Turn {
  return { tool: 'apply_patch', input: patchOf(...lines) };
}

function itemOf(turn: Turn, id: string): object {
  if ('say' in turn)
    return { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: turn.say }] };
  const { tool: name, input } = turn;
  return typeof input === 'string'
    ? { type: 'custom_tool_call', call_id: id, name, input }
    : { type: 'function_call', call_id: id, name, arguments: JSON.stringify(input) };
}
