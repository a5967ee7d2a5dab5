import { BANK_DIRECTORY } from '../compiler/bank.js';
import { tell } from './terminal/output.js';

/** Says that the bank is being watched, and gives the signal on which to stop. */
export function announceWatch(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
  tell(`watching ${BANK_DIRECTORY}; press Ctrl+C to stop`);
  return stop.signal;
}
