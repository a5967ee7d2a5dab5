import { Slice } from '../bytes/slice';
import { SEGMENT_BREAK } from '../layout';

/** Whether any spelling ends with the name's segments or, where `whole` is set, has no others. */
export function endsWithName(spellings: Slice[], name: Slice, whole: bool): bool {
  for (let index = 0; index < spellings.length; index++) {
    const spelling = spellings[index];
    const start = spelling.length - name.length;
    if (!spelling.holdsAt(start, name)) continue;
    if (start === 0 || (!whole && spelling.at(start - 1) === SEGMENT_BREAK)) return true;
  }
  return false;
}
