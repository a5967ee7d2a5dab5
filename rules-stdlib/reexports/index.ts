// Chooses the imported names whose re-exports the host is to follow before a file is judged. To follow one is to read
// other files, so they are as few as can change a verdict, and for most edits none.

import { CLOSING_PARENTHESIS } from '../bytes/characters';
import { hashOf } from '../bytes/hash';
import { Slice, Span } from '../bytes/slice';
import { ChangedFile } from '../change/index';
import { Side } from '../change/side';
import { Header, RequireCallRow } from '../layout';
import { findName, reexportsNamed } from '../match/name';
import { assertionCount, Rule } from '../match/rule';
import { Presence } from '../message-layout';
import { findAtoms } from '../search/index';
import { count, field, header, item } from '../tables';
import { Bindings, isLoaderAt } from './bindings';
import { callsIn } from './callees';
import { Edit } from './edit';
import { nameAt } from './words';

const NO_NAMES: Slice[] = [];

/** Those that a changed line calls, and those that any line calls and the change has bound to something else. */
export function changedCallees(file: ChangedFile, edit: Edit): Slice[] {
  if (!edit.mayCallOrBind) return NO_NAMES;
  const names = new Callees(file);
  names.addChanged(file.before, edit);
  names.addChanged(file.after, edit);
  if (names.isAnyRebound) names.addRebound();
  return names.found.size > 0 && isCovered(file) ? names.found.values() : NO_NAMES;
}

export function allCallees(file: ChangedFile): Slice[] {
  const names = new Callees(file);
  names.addAll(file.before);
  names.addAll(file.after);
  return names.found.values();
}

/** Whether the changed lines held a call that is required. What needs it may be on any line, under any name. */
export function mayLoseRequiredCall(file: ChangedFile, edit: Edit): bool {
  const rules = header(Header.RequireCallRules);
  const region = edit.regionOf(file.before);
  if (count(rules) === 0 || region.start === region.end || !file.after.isSearched) return false;
  const removed = new Side(false, Presence.Text, file.before.path, file.before.text.cut(region.start, region.end));
  removed.hits = header(Header.ContentIndex) === 0 ? null : findAtoms(header(Header.ContentIndex), removed.text);
  for (let index = 0; index < count(rules); index++) {
    const rule = new Rule(item(rules, index));
    const required = field(rule.pattern, RequireCallRow.Required);
    const isNamed = findName(required, removed).length + reexportsNamed(required, file.before).length > 0;
    if (isNamed && rule.coversContent(file.after)) return true;
  }
  return false;
}

export function isCovered(file: ChangedFile): bool {
  for (let index = 0; index < assertionCount(); index++) {
    const rule = new Rule(index);
    if (rule.followsReexports && (rule.coversContent(file.after) || rule.coversContent(file.before))) return true;
  }
  return false;
}

/** The imported names that callees start with. Both sides follow the same ones, or old calls would seem new. */
class Callees {
  readonly found: Map<u64, Slice> = new Map<u64, Slice>();
  private readonly before: Bindings;
  private readonly after: Bindings;

  constructor(private readonly file: ChangedFile) {
    this.before = new Bindings(file.before);
    this.after = new Bindings(file.after);
  }

  get isAnyRebound(): bool {
    if (!this.file.before.isSearched || !this.file.after.isSearched) return false;
    const before = this.before.origins;
    const after = this.after.origins;
    const names = before.keys();
    for (let index = 0; index < names.length; index++) {
      if (!after.has(names[index]) || after.get(names[index]) !== before.get(names[index])) return true;
    }
    return before.size !== after.size || this.before.wildcard !== this.after.wildcard;
  }

  addChanged(side: Side, edit: Edit): void {
    const calls = callsIn(side.text, edit.regionOf(side));
    for (let index = 0; index < calls.length; index++) {
      if (this.isImported(side, calls[index]) && edit.touches(side, calls[index])) this.add(side, calls[index]);
    }
  }

  /** A call that is on one side only is on a changed line, so the other side need not be read. */
  addRebound(): void {
    const side = this.file.after;
    const calls = callsIn(side.text, side.whole);
    for (let index = 0; index < calls.length; index++) {
      const name = nameAt(side.text, calls[index].start);
      if (this.before.originOf(name) !== this.after.originOf(name)) this.add(side, calls[index]);
    }
  }

  addAll(side: Side): void {
    if (!side.isSearched) return;
    const calls = callsIn(side.text, side.whole);
    for (let index = 0; index < calls.length; index++) {
      if (this.isImported(side, calls[index])) this.add(side, calls[index]);
    }
  }

  private isImported(side: Side, call: Span): bool {
    // As in `require('./shell').run(x)`.
    if (isLoaderAt(side.text, call.start)) return side.text.find(CLOSING_PARENTHESIS, call.start, call.end) < call.end;
    return (side.isAfter ? this.after : this.before).originOf(nameAt(side.text, call.start)) !== 0;
  }

  private add(side: Side, call: Span): void {
    const name = nameAt(side.text, call.start);
    if (name.length > 0) this.found.set(hashOf(name), name);
  }
}
