import type { Channel } from './output.js';

const STYLES = {
  allow: '1;32',
  warn: '1;33',
  modify: '1;36',
  review: '1;35',
  block: '1;31',
  error: '1;31',
  warning: '1;33',
  message: '1',
  frame: '1;34',
} as const;

export type Paint = (role: keyof typeof STYLES, text: string) => string;

export const plain: Paint = (_, text) => text;

export function paintFor(channel: Channel): Paint {
  return hasColour(channel) ? (role, text) => `\x1b[${STYLES[role]}m${text}\x1b[0m` : plain;
}

/** Whether a person is watching, on a screen that can rewrite a line. */
export function isTerminal(channel: Channel): boolean {
  return process[channel].isTTY === true && process.env.TERM !== 'dumb';
}

function hasColour(channel: Channel): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' && FORCE_COLOR !== 'false' : isTerminal(channel);
}
