import { type Assertion, type Clause, type Policy, placeOf } from '../../compiler/model/policy.js';
import { diskSnapshot } from '../../project/changes/disk.js';
import { type Checkout, openCheckout } from '../../project/changes/git/checkout.js';
import { runGit } from '../../project/changes/git/run.js';
import { GitSnapshots } from '../../project/changes/git/snapshots.js';
import { evaluate } from '../../project/evaluate.js';
import { bundleOf } from '../../project/rules/compile.js';
import { policyOf } from '../../project/rules/policy.js';
import { type Rules, rulesOf } from '../../project/rules/rules.js';
import { t } from '../../rules-stdlib/locale/index.js';
import type { CommitMessage } from '../../runtime/change.js';
import type { Finding, Verdict } from '../../runtime/decision.js';
import { Fault, isFault } from '../../runtime/fault.js';
import type { RuleName } from './examples.js';

interface Commit {
  commit: string;
  parent: string | undefined;
  date: string;
  subject: string;
}

export interface ReplayedCommit extends Omit<Commit, 'parent'> {
  /** Absent where the commit could not be judged, and then `fault` says why. */
  verdict?: Verdict;
  fault?: string;
  /** Gate would have failed. */
  stopped: boolean;
  findings: Finding[];
}

export interface RuleTally extends RuleName {
  /** False for a rule about what a commit does not record. */
  replayed: boolean;
  commits: number;
  findings: number;
}

export interface Replay {
  /** The newest first. */
  commits: ReplayedCommit[];
  rules: RuleTally[];
  notes: string[];
}

/** A commit records no shell line, no test result, and not which tool wrote a file. */
export function isReplayable({ kind, at }: Assertion): boolean {
  return kind !== 'forbid-command' && kind !== 'require-pass' && at !== 'edit';
}

/**
 * Judges the last commits of HEAD's first-parent line by these clauses, each against its first parent, so that a
 * merge counts once, for all that it brought. The baseline is left out: it would hide the noise being measured.
 */
export async function replay(
  root: string,
  policy: Policy,
  clauses: readonly Clause[],
  count: number,
  onProgress?: (done: number, total: number) => void,
): Promise<Replay> {
  const checkout = await openCheckout(root);
  const { listed, notes } = await lastCommits(checkout, count);
  const inForce = rulesOf(await bundleOf(policyOf(policy, clauses)), diskSnapshot(root));
  const commits: ReplayedCommit[] = [];
  for (const commit of listed) {
    commits.push(await judgeCommit(GitSnapshots.of(checkout, root), inForce, commit));
    onProgress?.(commits.length, listed.length);
  }
  const rules = clauses.flatMap(({ id, assertions }) => assertions.map((assertion) => tally(id, assertion, commits)));
  return { commits, rules, notes: [...notes, ...inForce.notes] };
}

async function lastCommits(checkout: Checkout, count: number): Promise<{ listed: Commit[]; notes: string[] }> {
  if (!checkout.head) throw new Fault('unknown-ref', t('there is no commit to replay'), t('leave out --history'));
  const format = ['--encoding=UTF-8', '--format=%H%x00%P%x00%aI%x00%s'];
  const output = await runGit(checkout, ['rev-list', '--first-parent', `-${count}`, ...format, checkout.head, '--']);
  const rows = output.toString().split('\n');
  const listed = rows
    .filter((row) => row.includes('\0'))
    .map((row): Commit => {
      const [commit = '', parents = '', date = '', subject = ''] = row.split('\0');
      return { commit, parent: parents.split(' ')[0] || undefined, date, subject };
    });
  const oldest = listed.at(-1);
  if (oldest && (await isCutOff(checkout, oldest))) {
    const remedy = t('fetch more with `git fetch --unshallow`');
    if (listed.length === 1)
      throw new Fault('unknown-ref', t('this shallow clone has no commit with its parent'), remedy);
    const note = t('this shallow clone lacks the parent of {commit}, so the replay ends there; {remedy}', {
      commit: oldest.commit.slice(0, 8),
      remedy,
    });
    return { listed: listed.slice(0, -1), notes: [note] };
  }
  return {
    listed,
    notes:
      listed.length < count
        ? [t('the history ends after {count} of {total} commits', { count: listed.length, total: count })]
        : [],
  };
}

/** Git shows the edge of a shallow clone as a root commit, which would be blamed for every file in the project. */
async function isCutOff(checkout: Checkout, { commit, parent }: Commit): Promise<boolean> {
  if (parent !== undefined || !checkout.shallow) return false;
  return /^tree \w+\nparent /.test((await runGit(checkout, ['cat-file', 'commit', commit])).toString());
}

async function judgeCommit(git: GitSnapshots, rules: Rules, { parent, ...named }: Commit): Promise<ReplayedCommit> {
  try {
    // With a merge come the commits that it brought.
    const messages = async (): Promise<CommitMessage[]> =>
      (await import('../../project/changes/commits/index.js')).messagesOf(git.checkout, named.commit, parent);
    const options = { comparesRules: false, messages };
    const { decision } = await evaluate(rules, git.commit(parent), git.commit(named.commit), options);
    const { verdict, findings } = decision;
    return { ...named, verdict, stopped: verdict === 'block' || verdict === 'modify', findings };
  } catch (error) {
    if (!isFault(error) || error.code !== 'limit') throw error;
    return { ...named, fault: error.message, stopped: false, findings: [] };
  }
}

function tally(clause: string, assertion: Assertion, commits: readonly ReplayedCommit[]): RuleTally {
  const { kind, pattern, source } = assertion;
  const isOwn = (finding: Finding): boolean => !finding.suppressed && placeOf(finding.source) === placeOf(source);
  const counts = commits.map(({ findings }) => findings.filter(isOwn).length).filter(Boolean);
  const findings = counts.reduce((sum, each) => sum + each, 0);
  return { clause, kind, pattern, source, replayed: isReplayable(assertion), commits: counts.length, findings };
}
