// What looks like a call. Each is a span from the name that its callee starts with to the mark that makes it a call.

import {
  AT_SIGN,
  BACKTICK,
  CLOSING_BRACKET,
  CLOSING_PARENTHESIS,
  DOT,
  isNameByte,
  OPENING_PARENTHESIS,
} from '../bytes/characters';
import { Slice, Span } from '../bytes/slice';
import { nameStart, namesIn, openingOf, skipSpaceBack } from './words';

const LONGEST_CALLEE = 1024;

export function callsIn(text: Slice, region: Span): Span[] {
  const calls: Span[] = [];
  for (let mark = region.start; mark < region.end; mark++) {
    const byte = text.at(mark);
    if (byte === AT_SIGN) calls.push(new Span(mark + 1, mark + 1));
    else if (byte === OPENING_PARENTHESIS || (byte === BACKTICK && isNameByte(text.at(mark - 1))))
      addCall(text, mark, calls);
  }
  return calls;
}

/** Walks back over `a.b<T>()?.["c"]!`. */
function addCall(text: Slice, mark: i32, calls: Span[]): void {
  const limit = mark - LONGEST_CALLEE;
  for (let end = skipSpaceBack(text, mark); end > limit; end = skipSpaceBack(text, end)) {
    const byte = text.at(end - 1);
    if (isNameByte(byte)) {
      const start = nameStart(text, end);
      end = skipSpaceBack(text, start);
      if (text.at(end - 1) === DOT && text.at(end - 2) !== DOT) continue;
      calls.push(new Span(start, mark));
      return;
    }
    const closing = --end;
    if (byte === DOT || byte === 0x3f || byte === 0x21) continue;
    if (byte !== CLOSING_PARENTHESIS && byte !== CLOSING_BRACKET && byte !== 0x3e) return;
    end = openingOf(text, closing, limit);
    if (end < 0) return;
    // In `(run as any)(x)` and `(0, shell.run)(x)` the callee is inside.
    if (byte === CLOSING_PARENTHESIS && !isNameByte(text.at(end - 1))) {
      const inner = namesIn(text, end, closing);
      for (let index = 0; index < inner.length; index++) calls.push(new Span(inner[index].start, mark));
    }
  }
}
