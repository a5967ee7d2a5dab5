/** What the model does at one request. A string is a tool's whole input, for a tool that takes free text. */
export type Turn = { tool: string; input: object | string } | { say: string };

export interface Launch {
  /** The `node_modules` that holds the clients. */
  modules: string;
  /** The address of the scripted model. */
  url: string;
  root: string;
  /** The user has approved no edit in advance. */
  isCautious: boolean;
}

export interface Command {
  program: string;
  /** The prompt follows these. */
  args: string[];
  env: Record<string, string>;
  /** By paths from HOME. */
  settings: Record<string, string>;
}

/** How to start one client, and how a model talks to it. */
export interface Client {
  name: string;
  title: string;
  packageName: string;
  version: string;
  command(launch: Launch): Command;
  /** `old` and `fresh` are one whole line each. */
  edit(path: string, old: string, fresh: string): Turn[];
  write(path: string, content: string): Turn[];
  shell(line: string): Turn[];
  /** The messages so far, where a request asks for the agent's next turn. */
  conversation(path: string, body: Record<string, unknown>): unknown;
  /** The server-sent events that carry a turn. */
  events(turn: Turn, id: string): { type?: string; [field: string]: unknown }[];
}

export const DUMMY_KEY = 'dummy';
