// Hands a changed file to the kernel, with whatever keeps its content from being read in full.

import { grammarFor } from '../grammars/languages/by-path.js';
import type { AddedGrammars } from '../grammars/manifest.js';
import { isUtf16, isValidText, utf8Of } from '../grammars/text/encoding.js';
import { BINARY_PROBE_LENGTH, Flaw, Presence } from '../rules-stdlib/message-layout.js';
import type { FileChange, FileVersion } from './change.js';
import { OutgoingMessage } from './message.js';

interface Side {
  presence: Presence;
  path: string;
  text?: Buffer;
  flaw: Flaw;
}

/** The whole of a file, so that no code can hide below a pointer's first line. */
const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\s+(?:ext-\S+ sha256:\w+\s+)*oid sha256:\w{64}\s+size \d+\s*$/;
const NOT_ASCII = /[\u0080-\uffff]/;
const LARGEST_POINTER = 1024;
const POINTER_START = 'v'.charCodeAt(0);
/** Code in UTF-16 is half NULs, and in UTF-32 three quarters. A stray one in a string is far below this share. */
const MOST_NULS_IN_TEXT = 1 / 4;

/** `targets` are where its imports lead, if they have changed. */
export async function fileMessage(
  file: FileChange,
  targets?: string,
  grammars?: AddedGrammars,
): Promise<OutgoingMessage> {
  let before = sideOf(file.before);
  let after = sideOf(file.after);
  if (before.flaw === Flaw.Binary && (await grammars?.(before.path))) before = sideOf(file.before, true);
  if (after.flaw === Flaw.Binary && (await grammars?.(after.path))) after = sideOf(file.after, true);
  const message = new OutgoingMessage();
  writeContent(message, before);
  writeContent(message, after);
  if (targets === undefined && isPlain(before) && isPlain(after)) return message;
  for (const { path, flaw } of [before, after]) message.string(path.normalize()).word(flaw);
  return targets === undefined ? message : message.string(targets);
}

function writeContent(message: OutgoingMessage, { presence, path, text }: Side): void {
  message.word(presence);
  if (presence !== Presence.Absent) message.string(path);
  if (text) message.string(text);
}

function isPlain({ path, flaw }: Side): boolean {
  return flaw === Flaw.None && !NOT_ASCII.test(path);
}

function sideOf(version: FileVersion | undefined, hasAddedGrammar = false): Side {
  if (!version) return { presence: Presence.Absent, path: '', flaw: Flaw.None };
  const { path, content, unread } = version;
  if (content === null) return { presence: Presence.PathOnly, path, flaw: unread ? Flaw.TooLargeToRead : Flaw.None };

  const text = utf8Of(content);
  const head = text.length > BINARY_PROBE_LENGTH ? text.subarray(0, BINARY_PROBE_LENGTH) : text;
  const hasNul = head.includes(0);
  if (hasNul && !isUtf16(content) && !grammarFor(path) && !hasAddedGrammar) {
    return { presence: Presence.Bytes, path, text, flaw: Flaw.Binary };
  }
  let flaw = isValidText(text) ? Flaw.None : Flaw.NotUtf8;
  if (hasNul && head.filter((byte) => byte === 0).length > head.length * MOST_NULS_IN_TEXT) flaw = Flaw.NotText;
  if (text.length < LARGEST_POINTER && text[0] === POINTER_START && LFS_POINTER.test(text.toString()))
    flaw = Flaw.LfsPointer;
  return { presence: Presence.Text, path, text, flaw };
}
