import { Draft, withLineFeeds } from './draft.js';
import type { Replacement } from './edit.js';

/** Applies the replacements in turn. Gives nothing where the tool would fail, or would have to guess. */
export function applyReplacements(original: Draft, replacements: readonly Replacement[]): Draft | undefined {
  let draft = original;
  for (const [slot, replacement] of replacements.entries()) {
    const old = withLineFeeds(replacement.old);
    const starts = startsOf(old, draft.text);
    if (starts.length === 0 || (starts.length > 1 && !replacement.everywhere)) return undefined;

    const next = new Draft();
    let copied = 0;
    for (const start of starts) {
      next.keep(draft, copied, start).write(withLineFeeds(replacement.new), { slot, offset: 0 });
      copied = start + old.length;
    }
    draft = next.keep(draft, copied);
  }
  return draft;
}

function startsOf(old: string, text: string): number[] {
  // Replacing nothing is how these tools create a file.
  if (old === '') return text.trim() === '' ? [0] : [];
  const starts: number[] = [];
  for (let at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + old.length)) starts.push(at);
  return starts;
}
