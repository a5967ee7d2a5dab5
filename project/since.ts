// All that a hook needs git for. The build makes it a file of its own, which a clean edit never loads.

import { dirname } from 'node:path';
import type { FileVersion } from '../runtime/change.js';
import type { Finding } from '../runtime/decision.js';
import { BASELINE_FILE, bankPath } from './bank.js';
import { dependsOnContext, findingsBeyond, isOpen } from './finding-keys.js';
import { byAnother } from './history/authorship.js';
import { aboutCommitted, placeKey } from './history/excuses.js';
import { History } from './history/history.js';
import { checkoutTop, isWithin, type Project, pathIn } from './projects.js';
import type { Workspace } from './workspace.js';

export { withoutExcused } from './history/excuses.js';
export { noteStart } from './history/start.js';

/** What one bank says of all that changed in a conversation. */
export interface Reckoning {
  project: Project;
  /** The conversation's own, suppressed ones included. */
  findings: Finding[];
  /** Uncommitted when it began, and still there. */
  earlier: Finding[];
  /** Written by another conversation. */
  foreign: Finding[];
  isBaselineChanged: boolean;
  files: number;
}

/** Judges from the conversation's start to the working tree, by this bank and by each nested one that is touched. */
export async function judgeSince(workspace: Workspace, outermost: Project): Promise<Reckoning[]> {
  const history = await History.open(workspace, outermost);
  const paths = await history.paths();
  const projects = new Map([[outermost.root, outermost]]);
  for (const folder of new Set(paths.map(dirname))) {
    for (const project of workspace.covering(folder)) {
      if (isWithin(outermost.root, project.root)) projects.set(project.root, project);
    }
  }

  const reckonings: Reckoning[] = [];
  for (const project of projects.values()) {
    const reckoning = await workspace.attempt('the work was not judged', () => reckon(workspace, history, project));
    if (reckoning) reckonings.push(reckoning);
  }
  return reckonings;
}

/** A file as it was when the conversation began. Outside a repository it counts as new. */
export async function versionAtStart(
  workspace: Workspace,
  project: Project,
  path: string,
): Promise<FileVersion | undefined> {
  if (!checkoutTop(project.root)) return undefined;
  const version = await (await History.open(workspace, project)).atStart(project, pathIn(project.root, path));
  return version && { ...version, path };
}

async function reckon(workspace: Workspace, history: History, project: Project): Promise<Reckoning | undefined> {
  const { change, count } = await history.change(project, 'start');
  const decision = await workspace.judge(project, change, count);
  if (!decision) return undefined;
  const { kept, earlier } = await setAgainstCommits(workspace, history, project, decision.findings);
  const isForeign =
    kept.length > 0 && byAnother(workspace.conversationIn(project), project.root, history.start.note.at);
  const foreign = new Set(isForeign ? kept.filter(isForeign) : []);
  return {
    project,
    findings: kept.filter((finding) => !foreign.has(finding)),
    earlier,
    foreign: [...foreign].filter(isOpen),
    isBaselineChanged: await history.hasChanged(bankPath(project.root, BASELINE_FILE)),
    files: decision.files,
  };
}

/** Where files were dirty at the start, the conversation may have left their findings, or finished their moves. */
async function setAgainstCommits(
  workspace: Workspace,
  history: History,
  project: Project,
  findings: Finding[],
): Promise<{ kept: Finding[]; earlier: Finding[] }> {
  if (history.start.dirty.size === 0) return { kept: findings, earlier: [] };
  const { change, count } = await history.change(project, 'origins');
  const whole = (await workspace.judge(project, change, count))?.findings ?? [];
  const unconfirmed = findingsBeyond(findings, whole, placeKey).filter(dependsOnContext);
  const excused = await aboutCommitted(workspace, history, project, history.origins[0], unconfirmed);
  return {
    kept: findings.filter((finding) => !excused.has(finding)),
    earlier: findingsBeyond(whole, findings).filter(isOpen),
  };
}
