import { LINE_FEED } from '../bytes/characters';
import { commonHead, commonTail, Slice } from '../bytes/slice';

/** The whole lines of a text from where it first differs from another to where it last does. */
export function differingLines(text: Slice, other: Slice): Slice {
  let head = commonHead(text, other);
  const tail = commonTail(text, other, min(text.length, other.length) - head);
  while (head > 0 && text.at(head - 1) !== LINE_FEED) head--;
  return text.cut(head, text.find(LINE_FEED, text.length - tail, text.length));
}
