// Finds the rules that a project's code already keeps, for `mine`. The host only proposes candidates. They are compiled
// as one bank, and their examples, exceptions and history are the module's findings.

import type { BankLanguage } from '../../compiler/edit/sections.js';
import { type Clause, clausesOf, type Policy, scopeOf } from '../../compiler/model/policy.js';
import { analyze } from '../../project/rules/compile.js';
import { t } from '../../rules-stdlib/locale/index.js';
import type { Finding } from '../../runtime/decision.js';
import { isFault } from '../../runtime/fault.js';
import { runExamples } from '../authoring/index.js';
import {
  apartFolderOf,
  type Candidate,
  followsCalls,
  grouped,
  LEAST_SHARE,
  LEAST_SITES,
  type Rule,
  type Site,
  type Support,
} from './candidate.js';
import { clauseText, idOf } from './clause.js';
import { type History, historiesOf, type Replaying } from './history.js';
import { findingsOf, stopAfter } from './judge.js';
import { propose } from './propose.js';
import { LEAST_SCORE, ranked } from './rank.js';

export { adopt, saveClause } from './adopt.js';

export interface Habit {
  id: string;
  clause: Clause;
  /** The clause as a `requirements.md` of its own. */
  text: string;
  options: Rule['options'];
  support: Support;
  exceptions: { path: string; line: number; owner: string; message: string }[];
  history: History;
}

export interface Search extends Replaying {
  limit: number;
  language: BankLanguage;
  /** The bank's. */
  clauses: readonly Clause[];
  /** How long the command may work at following calls. */
  seconds?: number;
}

/** One way to state a candidate, compiled. */
interface Trial extends Pick<Habit, 'id' | 'clause' | 'text'> {
  candidate: Candidate;
  rule: Rule;
}

type Tried = Trial & Support & Pick<Habit, 'exceptions'>;

/** Judging refutes some candidates, so this many more than the limit are tried. */
const SPARE_CANDIDATES = 6;
const SECONDS_FOR_CALLS = 15;

/** The best first. */
export async function findHabits(root: string, search: Search): Promise<Habit[]> {
  const { limit, clauses, onStatus, notes, seconds = SECONDS_FOR_CALLS } = search;
  const seen = (await propose(root, onStatus, notes)).map((candidate) => ({
    candidate,
    kept: candidate.kept.length,
    total: candidate.rules[0].sites.length,
  }));
  // What the bank has is ranked too, so that its near-duplicates do not take its place. Judging may raise a score.
  const candidates = ranked(seen, seen.length, LEAST_SCORE * LEAST_SHARE)
    .map(({ candidate }) => candidate)
    .filter(({ rules }) => !rules.some((rule) => isStated(rule, clauses)))
    .slice(0, limit + SPARE_CANDIDATES);
  if (candidates.length === 0) return [];
  onStatus(t('testing {count} candidate {count:rule|rules}', { count: candidates.length }));
  const { policy, trials } = await trialsOf(candidates, search);

  const holding = async (some: Trial[], noteOn: (cause: string) => string, limit?: number): Promise<Tried[]> => {
    try {
      const own = some.map(({ clause }) => clause);
      const findings = own[0] ? await findingsOf(root, policy, own, onStatus, stopAfter(limit)) : [];
      const byClause = grouped(findings, ({ clause, suppressed }) => (suppressed ? [] : [clause]));
      return some
        .map((trial) => ({ ...trial, ...judged(trial.rule, byClause.get(trial.clause.id) ?? []) }))
        .filter(({ kept, total }) => kept >= Math.max(LEAST_SITES, total * LEAST_SHARE));
    } catch (error) {
      if (!isFault(error) || error.code !== 'limit') throw error;
      notes.push(noteOn(error.message));
      return [];
    }
  };
  const followed = await holding(
    trials.filter(({ rule }) => followsCalls(rule)),
    (cause) => t('calls were not followed, so only habits that show within one file are drafted: {cause}', { cause }),
    seconds,
  );
  const local = await holding(
    trials.filter(({ rule, candidate }) => !followsCalls(rule) && !followed.some((it) => it.candidate === candidate)),
    (cause) => t('the habits that show within one file could not be judged: {cause}', { cause }),
  );
  const best = ranked([...followed, ...local], limit);
  if (best.length === 0) return [];
  // Judging may have added to a rule's `except`.
  const final = await compile(best, search.language);
  const habits = final.trials.map((tried) => {
    return { ...tried, paths: new Set([...tried.rule.sites, ...tried.exceptions].map(({ path }) => path)) };
  });
  const histories = await historiesOf(root, final.policy, habits, search);
  return habits.map(({ id, clause, text, rule: { options }, kept, total, exceptions }, at) => {
    return { id, clause, text, options, support: { kept, total }, exceptions, history: histories[at] as History };
  });
}

/** The bank has a rule with these guards or this field, perhaps for other targets by now; or this one for this place. */
function isStated({ kind, pattern, options }: Rule, clauses: readonly Clause[]): boolean {
  const isPlaced = kind.startsWith('forbid-');
  return clauses
    .flatMap(({ assertions }) => assertions)
    .some((it) => it.kind === kind && it.pattern === pattern && (!isPlaced || `${it.in}` === `${options.in}`));
}

async function compile<Each extends Pick<Trial, 'candidate' | 'rule'>>(
  all: readonly Each[],
  language: BankLanguage,
): Promise<{ policy: Policy; trials: (Each & Trial)[] }> {
  const written = all.map((each) => ({
    ...each,
    id: idOf(each.rule),
    text: clauseText(each.candidate, each.rule, language),
  }));
  const { policy } = await analyze(new Map(written.map(({ id, text }) => [`modules/${id}/requirements.md`, text])));
  const clauses = clausesOf(policy).filter(({ assertions, examples }) => assertions[0] && examples[0]);
  const trials = written.flatMap((each) => {
    return clauses.filter(({ id }) => scopeOf(id) === each.id).map((clause) => ({ ...each, clause }));
  });
  return { policy, trials };
}

/** Those whose examples pass. A rule that cannot be shown to fire would seem to hold everywhere. */
async function trialsOf(
  candidates: readonly Candidate[],
  { language, notes }: Search,
): Promise<{ policy: Policy; trials: Trial[] }> {
  const ways = candidates.flatMap((candidate) => candidate.rules.map((rule) => ({ candidate, rule })));
  const { policy, trials: compiled } = await compile(ways, language);
  const { examples } = await runExamples(
    policy,
    compiled.map(({ clause }) => clause),
  );
  const failed = new Set(examples.filter(({ outcome }) => outcome !== 'passed').map(({ clause }) => clause));
  const trials = compiled.filter(({ clause }) => !failed.has(clause.id));
  for (const { rules } of candidates.filter((each) => !trials.some(({ candidate }) => candidate === each))) {
    const rule = `${rules[0].kind} | ${rules[0].pattern}`;
    notes.push(t('`{rule}` is left out, since no example could be made for it', { rule }));
  }
  return { policy, trials };
}

/** What it finds in migrations and the like are no exceptions: the rule leaves those folders out. */
function judged(rule: Rule, findings: readonly Finding[]): Pick<Tried, 'rule' | 'kept' | 'total' | 'exceptions'> {
  const foldersOf = ({ path, steps = [] }: Finding): string[] =>
    [path, ...steps.map((step) => step.path)].flatMap((each) => apartFolderOf(each) ?? []);
  const except = [...new Set([...findings.flatMap(foldersOf).sort(), ...(rule.options.except ?? [])])];
  const support = supportOf(
    rule,
    findings.filter((finding) => foldersOf(finding).length === 0),
  );
  return { rule: except[0] ? { ...rule, options: { ...rule.options, except } } : rule, ...support };
}

/** A place counts once, however many paths lead to it. For `require-call` it is a function, and for an import a file. */
function supportOf({ sites, kind }: Rule, findings: readonly Finding[]): Omit<Tried, keyof Trial> {
  const paths = new Set(sites.map(({ path }) => path));
  const places = findings.map((finding) => {
    // What a helper elsewhere does is one exception, at its call.
    const { path, line } = finding.steps?.findLast((step) => paths.has(step.path)) ?? finding.steps?.at(-1) ?? finding;
    return { path, line, owner: finding.owner, message: finding.message };
  });
  const distinct = grouped(places, ({ path, line, owner }) => [
    kind === 'forbid-import' ? path : `${path}:${kind === 'require-call' ? owner : line}`,
  ]);
  const exceptions = [...distinct.values()].flatMap((group) => group.slice(0, 1));
  const isBroken = (site: Site): boolean =>
    places.some(({ path, line }) => path === site.path && line >= site.line && line <= site.endLine);
  const kept = [...new Set(sites)].filter((site) => !isBroken(site)).length;
  return { kept, total: kept + exceptions.length, exceptions };
}
