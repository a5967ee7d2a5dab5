// The resident judge, `reqbank serve --hooks`: an MCP server whose one tool is the hooks before and after a tool. The
// client starts it and ends it. It only passes calls on to the processes in `judges.ts`, so it can answer in time
// whatever they do. It speaks JSON-RPC itself: the SDK would cost as much as a verdict, and closes on a large edit.

import { type EventName, isToolEvent } from '../../features/install/hook-events.js';
import { HEARTBEAT, RESIDENT_SERVER, RESIDENT_TOOL } from '../../features/install/resident-calls.js';
import { findProjectRoot } from '../../project/rules/bank.js';
import { useLanguageOf } from '../../project/rules/language.js';
import { describeError, outOfTime } from '../../project/session/index.js';
import { fieldsOf, parseJson } from '../../project/system/json.js';
import { t } from '../../rules-stdlib/locale/index.js';
import { Fault } from '../../runtime/fault.js';
import { agentFor } from '../agents/index.js';
import { lastMomentOf } from '../deadline.js';
import { deliver } from '../delivery.js';
import { eventNamed, type Fields } from '../event.js';
import { textIn } from '../payload.js';
import { type Failure, Judges } from './judges.js';

/** The newest first. Nothing that this server uses differs between them. */
const PROTOCOLS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'];
const [PARSE_ERROR, NO_METHOD, INVALID_PARAMS] = [-32700, -32601, -32602];

type Outcome = { result: Fields } | { error: { code: number; message: string } };

/** Serves until the client closes standard input, and all that it asked is answered. */
export async function serveHooks(): Promise<void> {
  const judges = new Judges();
  const unanswered = new Set<Promise<unknown>>();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => {
      judges.close();
      process.kill(process.pid, signal);
    });
  }
  // A client that has gone takes no answer.
  process.stdout.on('error', () => process.stdin.destroy());
  await eachLine(process.stdin, (line) => {
    const answering = answer(line, judges).finally(() => unanswered.delete(answering));
    unanswered.add(answering);
  });
  await Promise.all(unanswered);
  judges.close();
}

/** `node:readline` would also end a line at U+2028, which JSON leaves unescaped. */
function eachLine(input: NodeJS.ReadStream, take: (line: string) => void): Promise<void> {
  let begun = '';
  input.setEncoding('utf8').on('data', (text: string) => {
    const lines = text.split('\n');
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? '';
    for (const line of lines) take(line);
  });
  return new Promise((resolve) => {
    const end = (): void => {
      take(begun);
      begun = '';
      resolve();
    };
    input.on('end', end).on('close', end).on('error', end);
  });
}

async function answer(line: string, judges: Judges): Promise<void> {
  if (line.trim() === '') return;
  const message = parseJson(line);
  const { id, method, params } = fieldsOf(message);
  if (message === undefined) send(null, { error: { code: PARSE_ERROR, message: 'Parse error' } });
  else if (id !== undefined && method !== undefined) send(id, await outcomeOf(method, fieldsOf(params), judges));
}

function send(id: unknown, outcome: Outcome): void {
  process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...outcome })}\n`);
}

function outcomeOf(method: unknown, params: Fields, judges: Judges): Outcome | Promise<Outcome> {
  switch (method) {
    case 'initialize': {
      const protocolVersion = PROTOCOLS.find((known) => known === params.protocolVersion) ?? PROTOCOLS[0];
      const serverInfo = { name: RESIDENT_SERVER, version: REQBANK_VERSION };
      return { result: { protocolVersion, capabilities: { tools: {} }, serverInfo } };
    }
    case 'ping':
      return { result: {} };
    case 'tools/list':
      return { result: { tools: [] } };
    case 'tools/call':
      return callHook(params.name, fieldsOf(params.arguments), judges);
    default:
      return { error: { code: NO_METHOD, message: 'Method not found' } };
  }
}

async function callHook(tool: unknown, input: Fields, judges: Judges): Promise<Outcome> {
  const hook = textIn(input, 'hook') ?? '';
  const event = hook === HEARTBEAT ? 'recall' : eventNamed(hook);
  // The hooks that begin and end a conversation's record are never served, so no caller can reset it.
  if (tool !== RESIDENT_TOOL || !event || !(hook === HEARTBEAT || isToolEvent(event))) {
    return { error: { code: INVALID_PARAMS, message: 'Unknown tool or hook' } };
  }
  const startedAt = Date.now();
  const reply = await judges.judge({ input, startedAt }, lastMomentOf(event, startedAt));
  const text = typeof reply === 'string' ? excuse(textIn(input, 'agent') ?? '', event, reply) : reply.stdout;
  return { result: { content: [{ type: 'text', text }] } };
}

/** What a hook says for itself when it fails. */
function excuse(agentName: string, event: EventName, failure: Failure): string {
  useLanguageOf(findProjectRoot);
  const fault =
    failure === 'late'
      ? outOfTime()
      : new Fault('installation', t('the resident judge stopped before it had an answer'), t('run `reqbank doctor`'));
  const agent = agentFor(agentName, {});
  const notice = t('reqbank: the {event} hook judged nothing: {cause}', { event, cause: describeError(fault) });
  const response = deliver(agent, event, { notices: [notice] }, undefined);
  return agent.write({ ...response, isByClientName: false }).stdout;
}
