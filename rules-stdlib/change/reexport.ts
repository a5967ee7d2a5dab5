import { hashOf, mix } from '../bytes/hash';
import { MessageReader } from '../bytes/message';
import { Slice } from '../bytes/slice';

/** What other files call a callee that this one imports. */
export class Reexport {
  /** The callee's last segment, as it is written. */
  readonly word: Slice;
  /** The spellings by which its sites are known. A variable that shadows the import has none of them. */
  readonly imported: Slice[];
  readonly spellings: Slice[];

  constructor(message: MessageReader) {
    this.word = message.string();
    this.imported = message.strings();
    this.spellings = message.strings();
  }
}

export function hashOfReexports(reexports: Reexport[] | null): u64 {
  let sum: u64 = 0;
  for (let index = 0; reexports !== null && index < reexports.length; index++) {
    const names = reexports[index].imported.concat(reexports[index].spellings);
    let hash = hashOf(reexports[index].word);
    for (let at = 0; at < names.length; at++) hash = mix(hash, hashOf(names[at]));
    sum += hash;
  }
  return sum;
}
