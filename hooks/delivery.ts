import type { EventName } from '../features/install/hook-events.js';
import type { Conversation } from '../project/session/conversation.js';
import { unlessFault } from '../project/system/attempt.js';
import { t } from '../rules-stdlib/locale/index.js';
import type { Agent, HookResponse } from './agents/agent.js';
import type { HookResult } from './event.js';
import { printable, sizeOf } from './wording.js';

const GAP = '\n\n';

/** Fits a HookResult to a client. What this event cannot carry is kept in the conversation for one that can. */
export function deliver(
  agent: Agent,
  event: EventName,
  { context = [], notices = [], decision }: HookResult,
  conversation: Conversation | undefined,
): Omit<HookResponse, 'isByClientName'> & { unshown?: string } {
  const notice = printable(notices.join('\n')) || undefined;
  const unshown = agent.noticeEvents.includes(event) ? undefined : notice;
  const words = unshown ? [`${t('Tell the user this.')}\n${unshown}`, ...context] : context;
  const safeDecision =
    decision && 'reason' in decision ? { ...decision, reason: printable(decision.reason) } : decision;
  const response = { event, decision: safeDecision, notice: unshown ? undefined : notice, unshown };
  // Not every client reads context beside a denial.
  if (!agent.contextEvents.includes(event) || decision?.kind === 'deny') {
    // The event has already told of a cache that cannot be written.
    unlessFault(() => conversation?.hold(words));
    return response;
  }

  let left = agent.contextLimit.limit + GAP.length;
  const fits = (text: string): boolean => {
    const size = sizeOf(text, agent.contextLimit) + GAP.length;
    if (size > left) return false;
    left -= size;
    return true;
  };
  const held = unlessFault(() => conversation?.release()) ?? [];
  // The newest words get the room first, and the oldest are said first.
  const kept = new Set([...new Set([...words, ...held.toReversed()])].filter(fits));
  const inOrder = [...held.filter((text) => !words.includes(text)), ...words].filter((text) => kept.delete(text));
  return { ...response, context: printable(inOrder.join(GAP)) || undefined };
}
