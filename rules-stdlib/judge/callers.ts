// The files that wait for the host to say what the names that they import are called elsewhere. A file is first asked
// about its changed calls. Only where a `require-call` is at stake is it asked again, about all its calls.
// So is an importer of a module whose exports changed, which is judged only if the two sides' answers differ.

import { MessageReader, MessageWriter } from '../bytes/message';
import { Slice } from '../bytes/slice';
import { ChangedFile } from '../change/index';
import { hashOfReexports, Reexport } from '../change/reexport';
import { Side } from '../change/side';
import { RuleKind } from '../layout';
import { FileMatches } from '../match/index';
import { pairWithinOwners } from '../match/pairing';
import { Edit } from '../reexports/edit';
import { allCallees, changedCallees, isCovered, mayLoseRequiredCall } from '../reexports/index';
import { Comparison } from './comparison';
import { FileScan } from './file-scan';

export class Caller {
  /** Null for all that it calls. */
  names: Slice[] | null = null;
  /** What was found without them, if it has been judged once. */
  scan: FileScan | null = null;
  isImporter: bool = false;

  constructor(
    readonly file: ChangedFile,
    readonly comparison: Comparison,
  ) {}

  /** Null for a file that can be judged at once. */
  static of(file: ChangedFile, edit: Edit, comparison: Comparison): Caller | null {
    const caller = new Caller(file, comparison);
    file.hasUnfollowedCalls = true;
    if (mayLoseRequiredCall(file, edit)) return caller;
    const names = changedCallees(file, edit);
    caller.names = names;
    return names.length > 0 ? caller : null;
  }

  /** Null for a file that no call rule covers. */
  static ofImporter(file: ChangedFile, comparison: Comparison): Caller | null {
    if (!isCovered(file)) return null;
    const known = file.isUntouched ? file : comparison.fileWithIgnores(file.path);
    const caller = new Caller(known === null ? file : known, comparison);
    caller.isImporter = true;
    return caller;
  }

  get isRerouted(): bool {
    return hashOfReexports(this.file.before.reexports) !== hashOfReexports(this.file.after.reexports);
  }

  /** False where there is nothing to ask. */
  prepare(): bool {
    if (this.names === null) {
      this.names = allCallees(this.file);
      this.file.hasUnfollowedCalls = false;
    }
    return (this.names as Slice[]).length > 0;
  }

  writeRequest(message: MessageWriter): void {
    const names = this.names as Slice[];
    message.word(names.length);
    for (let index = 0; index < names.length; index++) message.string(names[index]);
    writeSide(message, this.file.before);
    writeSide(message, this.file.after);
  }

  /** False where the answer shows that it must be asked about all its calls. */
  readAnswer(message: MessageReader): bool {
    const file = this.file;
    file.before.reexports = readReexports(message);
    file.after.reexports = readReexports(message);
    if (file.before.reexports !== null || file.after.reexports !== null) this.scan = null;
    if (!file.hasUnfollowedCalls || !mayLoseRequiredCall(file, new Edit(file))) return true;
    this.names = null;
    return false;
  }
}

/** The call that a function seems to lack may be there under another name, and so may that of an old gap. */
export function hasNewGap(matches: FileMatches): bool {
  if (matches.rule.kind !== RuleKind.RequireCall) return false;
  pairWithinOwners(matches);
  return matches.after.some((gap) => !gap.isPaired || gap.file.alignment.beforeLines[gap.line] < 0);
}

function writeSide(message: MessageWriter, side: Side): void {
  message.string(side.givenPath);
  message.word(side.text.start as i32);
  message.word(side.isSearched ? side.text.length : 0);
}

function readReexports(message: MessageReader): Reexport[] | null {
  const all: Reexport[] = [];
  for (let left = message.word(); left > 0; left--) all.push(new Reexport(message));
  return all.length > 0 ? all : null;
}
