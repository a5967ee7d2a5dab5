// GitHub Copilot, as the CLI and as VS Code's agent mode. Both run `.github/hooks/` and Claude Code's settings, and
// each ignores the fields that are the other's, so one response serves both.

import { STANDARD_EVENTS } from '../../features/install/hook-events.js';
import { fieldsOf } from '../../project/system/json.js';
import { keyIn, textIn } from '../payload.js';
import { type Agent, asJson } from './agent.js';
import { claude, fieldsForClaude, readAsClaude } from './claude.js';

const VS_CODE_TOOLS = /^(create_file|\w+_(in|into|notebook)_file|\w+_terminal)$/;

export const copilot: Agent = {
  ...claude,
  name: 'copilot',
  aliases: ['vscode'],
  title: 'GitHub Copilot',
  settings: ({ top, packageSuffix, programFromTop, search }) => ({
    detectedBy: { files: ['.github/hooks', '.github/copilot-instructions.md'], variables: ['COPILOT_CLI'] },
    // Hooks are read only at the repository's top, so each package has a file there.
    file: `${top}/.github/hooks/reqbank${packageSuffix}.json`,
    hooks: {
      format: 'json',
      // A hook that fails denies every edit, and a sparse checkout may well leave one package out.
      command: search(programFromTop, packageSuffix ? 'pass' : 'explain'),
      // The CLI matches its tools by Claude's names for them. VS Code calls a hook for every tool.
      tools: 'Edit|Write|Bash',
      isFlat: true,
      required: [['version'], 1],
      offSwitch: [['disableAllHooks'], true],
    },
    mcp: { files: ['.github/mcp.json'] },
    advice: 'trust the folder, in the CLI and in VS Code',
  }),
  // Claude Code never says when an event happened, and the other clients that do also say their permission mode.
  recognises: (payload) =>
    ('timestamp' in payload && !('permission_mode' in payload)) ||
    VS_CODE_TOOLS.test(textIn(payload, 'tool_name') ?? '') ||
    keyIn(fieldsOf(payload.tool_input), 'file_text', 'old_str') !== undefined,
  read: (payload, event) => readAsClaude({ session_id: payload.sessionId, ...payload }, event),
  contextLimit: { limit: 9500, unit: 'bytes' },
  // The CLI's patch is bare text, and a rewrite must be an object.
  canRewrite: ({ edit }) => edit.kind !== 'patch' && edit.kind !== 'batch',
  runsOthersHooks: true,
  write(response) {
    const { event, context, notice, decision } = response;
    const refusal = event === 'finalize' && decision?.kind === 'deny' && { decision: 'block', reason: decision.reason };
    const { stdout } = asJson({
      ...fieldsForClaude(response),
      ...(refusal && { hookSpecificOutput: { hookEventName: STANDARD_EVENTS[event], ...refusal } }),
      additionalContext: event === 'pre-critic' ? undefined : context,
    });
    // The CLI shows no `systemMessage`, but it shows this line, which would make VS Code drop the whole response.
    const isCli = notice !== undefined && process.env.COPILOT_CLI !== undefined && 'COPILOT_PROJECT_DIR' in process.env;
    return { stdout: (isCli ? asJson({ type: 'progress', message: notice }).stdout : '') + stdout };
  },
};
