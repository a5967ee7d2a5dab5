import type { Agent } from './agent.js';
import { claude, readAsClaude } from './claude.js';

export const zcode: Agent = {
  ...claude,
  name: 'zcode',
  recognises: (payload) => 'turnId' in payload || 'hookEventName' in payload,
  read(payload, event) {
    // It sends Claude's keys, and copies of them in camel case.
    const { sessionId, toolName, toolInput, toolResponse } = payload;
    const copies = { session_id: sessionId, tool_name: toolName, tool_input: toolInput, tool_response: toolResponse };
    return readAsClaude({ ...copies, ...payload }, event);
  },
};
