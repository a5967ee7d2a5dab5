import type { EventName } from './event.js';

/** What the clients' settings allow each hook, in seconds. */
export function timeoutSeconds(event: EventName): number {
  return event === 'finalize' ? 120 : 30;
}

/** The share of the client's timeout that a hook may use. The rest is for saying that it ran out of time. */
const USABLE_SHARE = 0.8;

/** When to give up, on the clock of `Date.now`. The client's count began when this process did. */
export function deadlineOf(event: EventName): number {
  const timeout = Number(process.env.HARNESS_HOOK_TIMEOUT_MS) || timeoutSeconds(event) * 1000;
  return Date.now() - process.uptime() * 1000 + timeout * USABLE_SHARE;
}
