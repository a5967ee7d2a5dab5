// The card by which a launcher discovers a server, and the endpoint that the card names.

import { describe } from './protocol.js';
import type { Service } from './service.js';

export const CARD_PATH = '/.well-known/agent-env.json';
export const AGENTENV_PATH = '/agentenv';
export const MCP_PATH = '/mcp';

export function cardOf({ name, tools }: Service): object {
  return {
    name,
    protocolVersion: '1.0',
    url: AGENTENV_PATH,
    preferredTransport: 'JSONRPC',
    additionalInterfaces: [{ url: MCP_PATH, transport: 'mcp' }],
    // Leaving `operations` out would claim data/reset, data/add and data/get.
    capabilities: { extensions: null, tools: tools.map(describe), operations: [] },
    children_environments: null,
  };
}

export function rpcError(code: number, message: string, id: unknown = null): object {
  return { jsonrpc: '2.0', id, error: { code, message } };
}

export const INVALID_REQUEST = rpcError(-32600, 'invalid request');

/** The status and body for a message or a batch. No operation is offered, so no method is ever found. */
export function answerAgentenv(message: unknown): [status: number, body?: object] {
  const answers = [message].flat().flatMap(answerOne);
  if (answers.length === 0) return [202];
  if (answers.includes(INVALID_REQUEST)) return [400, INVALID_REQUEST];
  return [200, Array.isArray(message) ? answers : answers[0]];
}

function answerOne(message: unknown): object[] {
  const { jsonrpc, method, id } = (message ?? {}) as Record<string, unknown>;
  if (jsonrpc !== '2.0' || typeof method !== 'string') return [INVALID_REQUEST];
  if (id === undefined) return [];
  const isId = id === null || typeof id === 'string' || typeof id === 'number';
  return [isId ? rpcError(-32601, `method not found: ${method}`, id) : INVALID_REQUEST];
}
