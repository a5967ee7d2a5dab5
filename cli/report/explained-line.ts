// What `explain` says of one line: each path through it, as a finding's trace is shown.

import { placeOf } from '../../compiler/model/policy.js';
import type { ExplainedPath, LineExplanation } from '../../features/authoring/index.js';
import { t } from '../../rules-stdlib/locale/index.js';
import { paint, printable } from '../terminal/index.js';
import { labelled } from '../terminal/words.js';
import { traceOf } from './frame.js';

const MOST_FRAMES = 5;
const MOST_NAMES = 10;
const COLOURS = { broken: 'block', unsure: 'review', 'left-out': 'warn', holds: 'warn' } as const;
const OUTCOMES = { broken: 'broken', unsure: 'unsure', 'left-out': 'left-out', holds: 'holds' } as const;

export function lineText({ clause, title, path, line, rules }: LineExplanation): string {
  const parts = rules.flatMap(({ kind, source, paths }) => {
    const nothing = t('No path through {path}:{line} meets what the rule names. Tests and dead code have no paths.', {
      path,
      line,
    });
    return [
      printable(t('{kind}, at {place}', { kind, place: placeOf(source) })),
      ...(paths.length === 0 ? [printable(nothing)] : paths.slice(0, MOST_FRAMES).map(pathText)),
      ...(paths.length > MOST_FRAMES ? [othersText(paths.slice(MOST_FRAMES))] : []),
    ];
  });
  return [paint('message', printable(labelled(clause, title))), parts.join('\n\n')].join('\n');
}

function pathText({ outcome, message, trace }: ExplainedPath): string {
  const margin = ' '.repeat(Math.max(0, ...trace.map(({ line }) => String(line).length)));
  const frames = traceOf({ path: '', verdict: COLOURS[outcome] }, trace, margin, paint);
  return [labelled(paint('message', t(OUTCOMES[outcome])), printable(message)), ...frames].join('\n');
}

function othersText(paths: readonly ExplainedPath[]): string {
  const startOf = (from: string): string => (from ? t('from {entry}', { entry: from }) : t('from top-level code'));
  const names = [...new Set(paths.map(({ outcome, from }) => `  ${labelled(t(OUTCOMES[outcome]), startOf(from))}`))];
  const shown = names.length > MOST_NAMES ? [...names.slice(0, MOST_NAMES), '  ...'] : names;
  const more = t('and {count} more {count:path|paths}; --json has every trace', { count: paths.length });
  return [more, ...shown].map(printable).join('\n');
}
