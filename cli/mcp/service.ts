import type { JSONObject } from '@modelcontextprotocol/server';

/** What a transport serves. */
export interface Service {
  name: string;
  instructions: string;
  tools: readonly Tool[];
  /** The `_meta` of every tool result, errors included. */
  meta?: Record<string, unknown>;
  /** Further members of the document that an HTTP server prints when it stops. */
  identity?: Record<string, string>;
}

/** A tool only reads. */
export interface Tool {
  name: string;
  description: string;
  inputSchema: ClosedSchema;
  /** Gets arguments that fit the schema, and gives the structured result. A Fault becomes an error result. */
  call: (input: Record<string, unknown>) => object | Promise<object>;
}

export type ClosedSchema = {
  type: 'object';
  properties: Record<string, JSONObject>;
  required: string[];
  additionalProperties: false;
};

/** A transport that is running. */
export interface Listener {
  /** Set for HTTP. */
  url?: string;
  /** Fulfilled when the client has left; rejected with a Refusal when the transport fails. */
  ended: Promise<void>;
  close: () => Promise<void>;
}

/** The most that one message may hold, on either transport. */
export const MESSAGE_LIMIT = 4 * 1024 * 1024;
