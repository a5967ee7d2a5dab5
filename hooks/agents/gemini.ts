import { EVENT_NAMES } from '../../features/install/hook-events.js';
import { fieldsOf } from '../../project/system/json.js';
import type { Fields } from '../event.js';
import { textIn } from '../payload.js';
import { type Agent, asJson } from './agent.js';
import { readAsClaude } from './claude.js';

const EVENTS = {
  'session-init': 'SessionStart',
  recall: 'BeforeAgent',
  'pre-critic': 'BeforeTool',
  critic: 'AfterTool',
  finalize: 'AfterAgent',
} as const;

export const gemini: Agent = {
  name: 'gemini',
  title: 'Gemini CLI',
  settings: ({ search }) => ({
    detectedBy: { files: ['.gemini', 'GEMINI.md'], variables: ['GEMINI_CLI'] },
    file: '.gemini/settings.json',
    rootVariable: 'GEMINI_PROJECT_DIR',
    hooks: {
      format: 'json',
      // On Windows it starts PowerShell, where `$GEMINI_PROJECT_DIR` is not the environment's variable.
      command: search(),
      handler: (usual) => ({ ...usual, timeout: usual.timeout * 1000 }),
      events: EVENTS,
      tools: 'replace|write_file|run_shell_command',
      offSwitch: [['hooksConfig', 'enabled'], false],
      readsComments: true,
    },
    mcp: { files: ['.gemini/settings.json'] },
    advice: "start it in the project's root and trust the folder; started in a subfolder, it loads no hooks",
  }),
  recognises: (payload) => /^(Before|After)(Agent|Tool)$/.test(textIn(payload, 'hook_event_name') ?? ''),
  read(payload, event) {
    // Given a path that is not there, `replace` looks for a file of that name, and says afterwards which it took.
    const taken = textIn(displayIn(payload), 'filePath');
    const input = taken ? { ...fieldsOf(payload.tool_input), file_path: taken } : payload.tool_input;
    const common = readAsClaude({ ...payload, tool_input: input }, event);
    return {
      ...common,
      // Headless, the first prompt starts with what our own hook said at the start of the session.
      prompt: common.prompt?.replace(/^(\s*<hook_context>[\s\S]*?<\/hook_context>)+\s*/, ''),
      original: originalIn(payload),
    };
  },
  contextEvents: ['session-init', 'recall', 'critic'],
  noticeEvents: EVENT_NAMES,
  contextLimit: { limit: 10_000, unit: 'characters' },
  // Headless, `ask` hangs, and a payload does not say whether anyone is there.
  canAsk: false,
  canRewrite: () => true,
  write({ event, context, notice, decision }) {
    const input = decision?.kind === 'rewrite' ? decision.input : undefined;
    const specific = { hookEventName: EVENTS[event], tool_input: input, additionalContext: context };
    return asJson({
      ...(decision?.kind === 'deny' && { decision: event === 'finalize' ? 'block' : 'deny', reason: decision.reason }),
      hookSpecificOutput: input || context ? specific : undefined,
      systemMessage: notice,
    });
  },
};

/** What an edited file held before: `null` for a new one. */
export function originalIn(payload: Fields): string | null | undefined {
  const display = displayIn(payload);
  return display.isNewFile === true ? null : textIn(display, 'originalContent');
}

function displayIn(payload: Fields): Fields {
  return fieldsOf(fieldsOf(payload.tool_response).returnDisplay);
}
