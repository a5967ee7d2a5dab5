// What each kind reports about one set of changed files.

import type { Cause } from '../../../runtime/decision.js';
import {
  type File,
  type Finding,
  inByteOrder,
  type Occurrence,
  pathOf,
  positionOf,
  type Rule,
  type Side,
  shownStartOf,
  textAt,
} from './model.js';
import { occurrencesIn } from './occurrences.js';
import { isDeleted, isOrphan, pairOff } from './pairing.js';
import { matchedName, matchesGlob } from './patterns.js';
import { coversPath, coversText, isAboutFiles, isListed } from './scope.js';
import { comparedConditions } from './variables.js';

export interface Comparison {
  findings: Finding[];
  ignores: Occurrence[];
}

export async function compare(
  rules: Rule[],
  changed: File[],
  counts = (_rule: Rule, _occurrence: Occurrence): boolean => true,
): Promise<Comparison> {
  const files = changed.toSorted((left, right) => inByteOrder(pathOf(left), pathOf(right)));
  const byFile: Occurrence[][][] = [];
  for (const file of files) byFile.push(await occurrencesIn(file, rules));
  const compared = (rule: Rule, found: Occurrence[]): Occurrence[] => {
    const isNamed = ({ site }: Occurrence): boolean =>
      rule.pattern === '*' || matchedName(rule.pattern, site.names) !== undefined;
    return rule.kind.endsWith('-flip') ? comparedConditions(found, isNamed, (one) => isOrphan(rule, one)) : found;
  };
  const byRule = rules.map((rule, at) =>
    byFile.flatMap((found) => compared(rule, found[at])).filter((one) => counts(rule, one)),
  );
  for (const [at, rule] of rules.entries()) if (!isAboutFiles(rule)) pairOff(rule, byRule[at]);

  const lineOf = (finding: Finding): number => positionOf(finding.side, shownStartOf(finding)).line;
  const findings = rules
    .flatMap((rule, at) => findingsOf(rule, files, byRule[at]))
    .filter(
      (finding, _, all) => finding.rule.kind !== 'boolean-flip' || !all.some((other) => assertsFlip(other, finding)),
    )
    .sort(
      (left, right) =>
        inByteOrder(left.side.path, right.side.path) ||
        lineOf(left) - lineOf(right) ||
        inByteOrder(right.side.name, left.side.name) ||
        shownStartOf(left) - shownStartOf(right),
    );
  return { findings, ignores: byRule[rules.findIndex(({ kind }) => kind === 'ignore')] };
}

const assertsFlip = (finding: Finding, flip: Finding): boolean =>
  finding.rule.kind === 'no-flip' && finding.side === flip.side && shownStartOf(finding) === shownStartOf(flip);

function findingsOf(rule: Rule, files: File[], occurrences: Occurrence[]): Finding[] {
  const verdict = rule.clause?.warnOnly ? 'warn' : (rule.verdict ?? 'block');
  const on = (file: File, side: Side, cause: Cause): Finding => {
    return { rule, clause: rule.clause?.id ?? '', file, side, cause, verdict, standing: 0 };
  };
  const at = (found: Occurrence[], cause: Cause): Finding[] =>
    found.map((one) => {
      const beside = occurrences.filter(({ side, owner }) => side === one.side && owner.key === one.owner.key);
      const spelling = ({ side, site, group }: Occurrence): string =>
        rule.kind === 'forbid-match' ? textAt(side, site.span) : group;
      const standing = beside.filter((other) => other.partner && spelling(other) === spelling(one)).length;
      return { ...on(one.file, one.side, cause), at: one, standing };
    });
  const removed = occurrences.filter(({ side, partner }) => side.name === 'before' && !partner);
  const introduced = occurrences.filter(({ side, partner }) => side.name === 'after' && !partner);
  const altered = occurrences.filter(
    ({ side, partner, signature }) => side.name === 'after' && partner && partner.signature !== signature,
  );

  switch (rule.kind) {
    case 'ignore':
      return [];
    case 'no-delete': {
      const wereCalls = altered.filter(({ partner }) => partner?.signature !== undefined);
      const changed = at(wereCalls, 'arguments-changed');
      for (const finding of changed) if (verdict === 'block') finding.verdict = 'review';
      const lost = removed.filter((one) => one.group !== 'owner' && !(rule.while && isDeleted(rule, one, occurrences)));
      return [...at(lost, 'removed'), ...changed];
    }
    case 'no-change': {
      const stays = (old: Occurrence): boolean => old.side.name === 'before' && old.partner?.file === old.file;
      const redefined = introduced.filter(
        ({ site, file, group, owner }) =>
          site.bound &&
          occurrences.some(
            (old) => stays(old) && old.file === file && old.group === group && old.owner.key === owner.key,
          ),
      );
      const calls = introduced.filter(({ site }) => !site.bound);
      return [...at(removed, 'removed'), ...at([...altered, ...redefined], 'changed'), ...at(calls, 'introduced')];
    }
    case 'no-negate': {
      const lost = removed.filter(({ group }) => group === 'negated');
      const dropped = introduced.filter(({ group, file, owner }) => {
        const loss = lost.findIndex((old) => old.file === file && old.owner.key === owner.key);
        return group === 'plain' && loss >= 0 && lost.splice(loss, 1);
      });
      const negated = introduced.filter(({ group }) => group === 'negated');
      return [...at(negated, 'introduced'), ...at([...dropped, ...altered], 'negation-dropped')];
    }
    case 'no-flip':
    case 'boolean-flip':
      return at(
        altered.filter(({ inlined }) => !inlined?.some((source) => altered.includes(source))),
        'flipped',
      );
    case 'require-call':
      return at(introduced, 'missing');
    case 'forbid-command':
      return at(introduced, 'command-run');
    case 'require-text':
      if (rule.within) return at(introduced, 'missing');
      return files.flatMap((file) => {
        if (!coversText(rule, file.after) || introduced.some(({ side }) => side === file.after)) return [];
        if (!coversText(rule, file.before)) return on(file, file.after, 'missing');
        return at(removed.filter(({ side }) => side === file.before).slice(0, 1), 'removed');
      });
    case 'forbid-path':
    case 'policy-weakened':
      return files.flatMap((file) => {
        const ends = endsOf(rule, file, [rule.pattern]);
        const events = eventsOf(file, ends);
        const isWanted = events.some((event) => rule.on?.some((wanted) => wanted === event) ?? true);
        return ends[0] && isWanted ? on(file, ends[0], PATH_CAUSES[events[0]]) : [];
      });
    case 'require-change':
    case 'require-pass': {
      const [first] = files
        .flatMap((file) =>
          endsOf(rule, file, rule.when)
            .slice(0, 1)
            .map((side) => ({ file, side })),
        )
        .sort(
          (left, right) => inByteOrder(left.side.path, right.side.path) || (left.side === left.file.after ? -1 : 1),
        );
      const onCommand = at(introduced.slice(0, 1), 'command-run');
      if (!first) return onCommand;
      if (rule.kind === 'require-pass') return [...onCommand, on(first.file, first.side, 'test-failed')];
      const paths = files.flatMap(({ before, after }) => [before?.path ?? '', after?.path ?? '']);
      return paths.some((path) => path && matchesGlob(rule.pattern, path))
        ? []
        : [on(first.file, first.side, 'missing')];
    }
    default:
      return at(introduced, 'introduced');
  }
}

const PATH_CAUSES = { add: 'path-added', modify: 'path-modified', delete: 'path-deleted', rename: 'path-renamed' };

/** The sides whose paths the globs pick, the after side first. */
function endsOf(rule: Rule, { before, after }: File, globs: string[] | undefined): Side[] {
  const ends = [after, before].filter((side): side is Side => Boolean(side?.path));
  return ends.filter(({ path }) => coversPath(rule, path) && isListed(rule, globs, path));
}

/** What happened to the file, and for a rename what that amounts to at the ends that matter. */
function eventsOf({ before, after }: File, ends: Side[]): string[] {
  if (!before || !after) return [before ? 'delete' : 'add'];
  if (before.path === after.path) return ['modify'];
  if (ends.length === 1) return ['rename', ends[0] === after ? 'add' : 'delete'];
  return before.bytes.equals(after.bytes) ? ['rename'] : ['rename', 'modify'];
}
