import { Fault } from '../runtime/fault.js';

/** A flag's value as a number that is not negative, or nothing where the flag was not given. */
export function amountOf(flag: string, text: string | undefined, unit: 'days' | 'seconds'): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new Fault('usage', `${flag} is "${text}", which is not a number of ${unit}`, `give one such as \`${flag} 30\``);
}

export function countOf(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new Fault('usage', `${flag} is "${text}", which is not a count`, 'give a whole number, 1 or more');
}

export function timeoutMsOf(text: string | undefined): number | undefined {
  const seconds = amountOf('--timeout', text, 'seconds');
  if (seconds === 0) throw new Fault('usage', '--timeout is 0, so no command could pass', 'give a number of seconds');
  return seconds && Math.ceil(seconds * 1000);
}
