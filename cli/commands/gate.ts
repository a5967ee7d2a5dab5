import { readFileSync } from 'node:fs';
import { findProjectRoot } from '../../project/bank.js';
import { accessFault } from '../../ledger/files.js';
import { type GateOptions, type GateResult, gate, type Target } from '../../project/gate.js';
import type { Finding } from '../../runtime/decision.js';
import { Fault } from '../../runtime/fault.js';
import { Exit } from '../exit.js';
import { type FailOn, fails, passes, type Report } from '../report/report.js';
import { type SelectionFlags, selectionOf } from '../selection.js';
import { paintFor } from '../terminal/colour.js';
import { tellNotes } from '../terminal/messages.js';
import { say, writeData, writeJson } from '../terminal/output.js';
import { withProgress } from '../terminal/progress.js';

type Format = 'text' | 'json' | 'sarif' | 'github';

interface GateFlags extends SelectionFlags {
  diff?: string;
  freeze?: boolean;
  fix?: boolean;
  failOn?: FailOn;
  format?: Format;
  json?: boolean;
}

const PRINTERS: Record<Format, (report: Report) => Promise<void>> = {
  text: async (report) => say((await import('../report/text.js')).textReport(report, paintFor('stdout'))),
  json: async (report) => writeJson((await import('../report/json.js')).jsonReport(report)),
  sarif: async (report) => writeJson(await (await import('../report/sarif.js')).sarifReport(report)),
  github: async (report) => writeData(await (await import('../report/github.js')).githubReport(report)),
};

export async function run(flags: GateFlags): Promise<Exit> {
  const format = formatOf(flags);
  const { selection, notes } = selectionOf(flags);
  const root = findProjectRoot();
  const target: Target = flags.diff === undefined ? selection : { mode: 'diff', patch: await readPatch(flags.diff) };
  const result = await withProgress((onProgress) => judgeAsAsked(root, target, flags, { onProgress }));

  const failOn = flags.failOn ?? 'block';
  const passed = passes(result.decision.verdict, failOn);
  if (passed && result.decision.findings.some((finding) => fails(finding, failOn))) {
    notes.push('the change passes to review with a finding that is still to be fixed; run `reqbank gate --fix`');
  }
  const report: Report = { ...result, root, target, failOn, passed, notes: [...notes, ...result.notes] };
  tellNotes(report.notes);
  await PRINTERS[format](report);
  return passed ? Exit.Passed : Exit.Failed;
}

function formatOf({ json, format = json ? 'json' : 'text' }: GateFlags): Format {
  if (!json || format === 'json') return format;
  throw new Fault('usage', `--json cannot be used with --format ${format}`, 'give only one of them');
}

async function judgeAsAsked(
  root: string,
  target: Target,
  flags: GateFlags,
  options: GateOptions,
): Promise<GateResult & { fixed?: Finding[]; recorded?: Finding[] }> {
  if (flags.fix) return (await import('../../project/fix.js')).gateAndFix(root, target, options);
  if (flags.freeze) return (await import('../../project/freeze.js')).freeze(root, target, options);
  return gate(root, target, options);
}

async function readPatch(file: string): Promise<Uint8Array> {
  if (file === '-' && process.stdin.isTTY) {
    throw new Fault('usage', '`--diff -` has no input', 'pipe a patch in: `git diff | reqbank gate --diff -`');
  }
  try {
    return file === '-' ? Buffer.concat(await process.stdin.toArray()) : readFileSync(file);
  } catch (error) {
    throw accessFault('read', file === '-' ? 'standard input' : file, error);
  }
}
