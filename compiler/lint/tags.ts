import { closestName } from '../diagnostics/closest.js';
import { isActive, type RecallSettings, type Scope } from '../policy.js';
import { GENERIC_TAGS } from '../recall/vocabulary.js';
import type { Lints } from './lints.js';

/** A path's tags say which clauses an edit there bears on, so a tag that no path has leads nowhere. */
export function lintTags({ name, paths, clauses }: Scope, { genericTags }: RecallSettings, lints: Lints): void {
  if (name === 'global') return;
  const onPaths = paths.flatMap(({ tags }) => tags);
  const known = new Set([...onPaths, ...(genericTags ?? GENERIC_TAGS)].map((tag) => tag.toLowerCase()));
  for (const { id, tags, source } of clauses.filter(isActive)) {
    for (const tag of tags.filter((each) => !known.has(each.toLowerCase()))) {
      const meant = closestName(tag, onPaths);
      const suggestion = meant ? `did you mean "${meant}"?` : `add it to a path in modules/${name}/index.md`;
      lints.add('error', { ...source, text: tag }, 'tag-coverage', id, tag, suggestion);
    }
  }
}
