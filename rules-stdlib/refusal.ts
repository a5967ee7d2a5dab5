import { EMPTY, Slice } from './bytes/slice';
import { Refusal } from './layout';

export let refusalCause: Refusal = Refusal.None;
export let refusalPath: Slice = EMPTY;

/** Gives up on the change. A trap cannot be mistaken for a verdict, and no caller can forget to pass it on. */
export function refuse(cause: Refusal, path: Slice): void {
  refusalCause = cause;
  refusalPath = path;
  unreachable();
}
