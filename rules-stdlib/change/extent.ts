import { LINE_FEED } from '../bytes/characters';
import { Slice } from '../bytes/slice';

/** The whole lines of a text from where it first differs from another to where it last does. */
export function differingLines(text: Slice, other: Slice): Slice {
  const shortest = min(text.length, other.length);
  let head = 0;
  while (head + 8 <= shortest && load<u64>(text.start + head) === load<u64>(other.start + head)) head += 8;
  while (head < shortest && text.at(head) === other.at(head)) head++;

  const end = text.start + text.length;
  const otherEnd = other.start + other.length;
  let tail = 0;
  while (head + tail + 8 <= shortest && load<u64>(end - tail - 8) === load<u64>(otherEnd - tail - 8)) tail += 8;
  while (head + tail < shortest && load<u8>(end - tail - 1) === load<u8>(otherEnd - tail - 1)) tail++;

  while (head > 0 && text.at(head - 1) !== LINE_FEED) head--;
  return text.cut(head, text.find(LINE_FEED, text.length - tail, text.length));
}
