import { t } from '../rules-stdlib/locale/index.js';
import { Fault } from '../runtime/fault.js';
import type { Fields } from './event.js';
import isPayload from './payload.validator.js';

export function parsePayload(text: string): Fields {
  let payload: unknown;
  try {
    // A hook that is run by hand may have no input at all.
    payload = text.trim() === '' ? {} : JSON.parse(text);
  } catch {
    // The parser's message would quote the input, which may be a prompt.
    throw unreadable(t("the client's message is not JSON"));
  }
  if (isPayload(payload)) return payload;
  const [problem] = isPayload.errors ?? [];
  const [field, flaw] = [problem?.instancePath.slice(1), String(problem?.message)];
  throw unreadable(field ? t('{field} {flaw}', { field, flaw }) : t("the client's message {flaw}", { flaw }));
}

export function unreadable(problem: string): Fault {
  return new Fault('usage', problem, t('update reqbank and the client, and run `reqbank gate` meanwhile'));
}

/** The first of these keys that has text. */
export function keyIn(fields: Fields, ...keys: string[]): string | undefined {
  return keys.find((key) => typeof fields[key] === 'string');
}

export function textIn(fields: Fields, ...keys: string[]): string | undefined {
  const key = keyIn(fields, ...keys);
  return key === undefined ? undefined : String(fields[key]);
}
