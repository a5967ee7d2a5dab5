// Claude Code. Most other clients began as copies of its protocol, so their files start from this one.

import { resolve } from 'node:path';
import { EVENT_NAMES, type EventName, isToolEvent, STANDARD_EVENTS } from '../../features/install/hook-events.js';
import { fieldsOf } from '../../project/system/json.js';
import type { Fields, HookEvent } from '../event.js';
import { textIn } from '../payload.js';
import { readTool } from '../tools.js';
import { type Agent, asJson, type HookResponse } from './agent.js';

export const claude: Agent = {
  name: 'claude',
  title: 'Claude Code',
  settings: ({ home, program }) => ({
    detectedBy: { files: ['.claude', 'CLAUDE.md'], variables: ['CLAUDECODE'] },
    file: '.claude/settings.json',
    mergedFiles: ['.claude/settings.local.json', `${home}/.claude/settings.json`],
    rootVariable: 'CLAUDE_PROJECT_DIR',
    hooks: {
      format: 'json',
      // The variable names the folder whose settings were loaded, so in a monorepo it is the package.
      command: `node "\${CLAUDE_PROJECT_DIR}/${program}"`,
      tools: 'Edit|Write|MultiEdit|NotebookEdit|Bash|PowerShell|Monitor',
      offSwitch: [['disableAllHooks'], true],
      resident: {
        fields: ['session_id', 'prompt_id', 'cwd', 'tool_name', 'tool_input'],
        afterwards: ['tool_response'],
        refusedAt: 'disabledMcpjsonServers',
      },
    },
    mcp: { files: ['.mcp.json'] },
    advice: "start a new session in the project's root and trust the folder; started in a subfolder, it loads no hooks",
  }),
  recognises: (payload) => 'prompt_id' in payload,
  read: readAsClaude,
  contextEvents: ['session-init', 'recall', 'pre-critic', 'critic'],
  noticeEvents: EVENT_NAMES,
  contextLimit: { limit: 10_000, unit: 'characters' },
  canAsk: true,
  canRewrite: () => true,
  write: (response) => asJson(fieldsForClaude(response)),
};

export function readAsClaude(payload: Fields, event: EventName): HookEvent {
  const cwd = resolve(textIn(payload, 'cwd') || '.');
  const response = fieldsOf(payload.tool_response);
  return {
    conversationId: textIn(payload, 'session_id') || undefined,
    turnId: textIn(payload, 'turn_id', 'prompt_id', 'turnId'),
    cwd,
    prompt: promptOf(payload.prompt),
    tool: isToolEvent(event) ? readTool(textIn(payload, 'tool_name'), payload.tool_input, cwd) : undefined,
    original: response.type === 'create' ? null : textIn(response, 'originalFile', 'original_file'),
    timesBlocked: payload.stop_hook_active === true ? 1 : 0,
    isInterrupted: false,
  };
}

/** `permissionDecision: "allow"` is never among them: it would skip the user's own permission prompt. */
export function fieldsForClaude({ event, context, notice, decision }: HookResponse, extra: Fields = {}): Fields {
  if (event === 'finalize') {
    return { ...(decision?.kind === 'deny' && { decision: 'block', reason: decision.reason }), systemMessage: notice };
  }
  const permission =
    decision?.kind === 'rewrite'
      ? { updatedInput: decision.input }
      : decision && { permissionDecision: decision.kind, permissionDecisionReason: decision.reason };
  const specific = { hookEventName: STANDARD_EVENTS[event], ...extra, ...permission, additionalContext: context };
  return { hookSpecificOutput: permission || context ? specific : undefined, systemMessage: notice };
}

/** A prompt with pictures in it is a list of parts. */
function promptOf(prompt: unknown): string | undefined {
  if (Array.isArray(prompt)) return prompt.map((part) => textIn(fieldsOf(part), 'text') ?? '').join('\n');
  return typeof prompt === 'string' ? prompt : undefined;
}
