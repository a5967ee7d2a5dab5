import type { OptionInputs } from '../../compiler/edit/assertion-input.js';
import {
  findWorkingRoot,
  isReplayable,
  judgeTrial,
  notesOnSilence,
  prepareTrial,
  type Trial,
} from '../../features/authoring/index.js';
import { t } from '../../rules-stdlib/locale/index.js';
import { Fault } from '../../runtime/fault.js';
import { historyJson, historyText, replayWithProgress } from '../report/history.js';
import { type FailOn, passes, type Report } from '../report/index.js';
import { jsonReport, REPORT_FORMAT } from '../report/json.js';
import { textReport } from '../report/text.js';
import { Exit, say, tellDiagnostics, tellNotes, writeJson } from '../terminal/index.js';
import { withProgress } from '../terminal/progress.js';
import { countOf, type SelectionFlags, selectionOf, type TargetFlags, targetOf } from './flags.js';

interface TryFlags extends SelectionFlags, TargetFlags, OptionInputs {
  command?: string;
  history?: string;
  scope?: string;
  failOn?: FailOn;
  json?: boolean;
}

export async function run(flags: TryFlags, lines: string[]): Promise<Exit> {
  const commits = countOf('--history', flags.history);
  const root = await findWorkingRoot();
  const trial = await prepareTrial(root, { text: lines.join('\n'), options: flags }, flags.scope);
  tellDiagnostics(trial.warnings);
  return commits === undefined ? tryChange(root, trial, flags) : tryHistory(root, trial, commits, flags);
}

async function tryChange(root: string, trial: Trial, flags: TryFlags): Promise<Exit> {
  const { command, json, failOn = 'block' } = flags;
  const { selection, notes } = selectionOf(flags);
  const target = await targetOf(flags, selection);
  const subject = command === undefined ? target : { command };
  const result = await withProgress((onProgress) => judgeTrial(root, trial, subject, { onProgress }));

  const passed = passes(result.decision.verdict, failOn);
  const report: Report = { ...result, root, target, failOn, passed, notes: [...notes, ...result.notes] };
  tellNotes(report.notes);
  if (json) writeJson({ ...jsonReport(report), ...(command === undefined ? {} : { mode: 'command' }) });
  else {
    const findings = report.decision.findings.map((finding) => ({ ...finding, path: finding.path || '<command>' }));
    say(textReport({ ...report, decision: { ...report.decision, findings }, isTrial: true }));
  }
  return passed ? Exit.Passed : Exit.Failed;
}

async function tryHistory(root: string, trial: Trial, count: number, flags: TryFlags): Promise<Exit> {
  if (!isReplayable(trial.assertion)) {
    const problem = t('this rule cannot be replayed: a commit records no shell line, test result or edit tool');
    throw new Fault('usage', problem, t('leave out --history'));
  }
  const history = await replayWithProgress(root, trial.policy, [trial.clause], count);
  if (history.rules.every(({ findings }) => findings === 0)) tellNotes(await notesOnSilence(root, trial));
  const hasFailure = history.commits.some(({ verdict }) => verdict && !passes(verdict, flags.failOn ?? 'block'));
  const hasGap = history.commits.some(({ verdict }) => !verdict);
  if (flags.json) writeJson({ format: REPORT_FORMAT, passed: !hasFailure && !hasGap, history: historyJson(history) });
  else say(historyText(history));
  if (hasFailure) return Exit.Failed;
  return hasGap ? Exit.Fault : Exit.Passed;
}
