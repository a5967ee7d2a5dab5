import { type Agent, asJson } from './agent.js';
import { fieldsForClaude, readAsClaude } from './claude.js';

export const kimi: Agent = {
  name: 'kimi',
  recognises: (payload) => 'client_type' in payload || 'tool_call_id' in payload,
  read: readAsClaude,
  tellsModel: ['recall'],
  tellsUser: [],
  room: { limit: 10_000, unit: 'characters' },
  asks: false,
  rewrites: () => false,
  isUserLevel: true,
  write(reply) {
    const { event, isByClientName, context, ruling } = reply;
    // Whatever it is given on a prompt is context, so silence is no output at all.
    if (ruling?.kind !== 'deny') return { stdout: context ? `${context}\n` : '' };
    if (event === 'finalize' || isByClientName) return { stdout: '', stderr: `${ruling.reason}\n`, exitCode: 2 };
    return asJson(fieldsForClaude(reply));
  },
};
