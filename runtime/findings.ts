import { RULE_SECTION } from '../rules-stdlib/bundle-layout.js';
import { BuiltIn } from '../rules-stdlib/layout.js';
import { t } from '../rules-stdlib/locale/index.js';
import { Flaw } from '../rules-stdlib/message-layout.js';
import type { Bundle, BundledRule } from './bundle.js';
import type { Weakening } from './change.js';
import { CAUSES, type Cause, type Finding, isInMessage, type SkippedFile, VERDICTS, type Verdict } from './decision.js';
import type { Trace } from './flow/traces.js';
import { MAX_FINDINGS, tooManyFindings } from './limits.js';
import type { IncomingMessage } from './message.js';
import type { HostReply } from './replies.js';
import { messageFor, skippedFile, wordingByImport } from './wording.js';

/** Where the words for a finding come from. */
export interface Sources {
  bundle: Bundle;
  replies: readonly HostReply[];
  weakenings: readonly Weakening[];
  traces?: readonly (Trace | undefined)[];
  /** The files that were judged only for what they import. */
  untouched?: ReadonlySet<string>;
}

/** In the order of `Suppression`. */
const SUPPRESSIONS = [null, 'ignore', 'baseline'] as const;
/** In the order of `Cancellable`. */
const CANCELLABLE = [null, 'by-move', 'by-companion'] as const;
const SIDES = ['before', 'after'] as const;

/** Joins the kernel's findings with the words that the bundle holds for their rules. */
export function readFindings(message: IncomingMessage, sources: Sources): { verdict: Verdict; findings: Finding[] } {
  const decoded = new Map<number, BundledRule>();
  const verdict = message.choice(VERDICTS);
  const length = message.word();
  if (length > MAX_FINDINGS) throw tooManyFindings(length);
  return {
    verdict,
    findings: Array.from({ length }, (_, at) => readFinding(message, sources, decoded, sources.traces?.[at])),
  };
}

export function readCancellable(message: IncomingMessage | undefined, findings: readonly Finding[]): void {
  for (const finding of findings) {
    const cancellable = message ? message.choice(CANCELLABLE) : cancellableInFirstRelease(finding);
    if (cancellable) finding.trace.cancellable = cancellable;
  }
}

/** `unread` counts the files of which no rule read anything. */
export function readSkipped(message: IncomingMessage | undefined): { skipped: SkippedFile[]; unread: number } {
  const files =
    message?.list(() => ({ path: message.string(), flaw: message.word(), isOnlyBefore: message.word() > 0 })) ?? [];
  return {
    skipped: files.map(skippedFile).sort((left, right) => (left.path < right.path ? -1 : 1)),
    unread: files.filter(
      ({ flaw, isOnlyBefore }) => flaw >= Flaw.TooLargeToRead && flaw <= Flaw.Binary && !isOnlyBefore,
    ).length,
  };
}

/** What the kernel of release 1.0 would say, if it could be asked. */
function cancellableInFirstRelease({ kind, cause }: Finding): (typeof CANCELLABLE)[number] {
  if (kind === 'require-change') return 'by-companion';
  return kind === 'no-negate' || (kind !== 'policy-weakened' && /^(removed|path-)/.test(cause)) ? 'by-move' : null;
}

function readFinding(
  message: IncomingMessage,
  sources: Sources,
  decoded: Map<number, BundledRule>,
  trace?: Trace,
): Finding {
  const index = message.word();
  const origin = message.word();
  const verdict = message.choice(VERDICTS) as Finding['verdict'];
  const cause = message.choice(CAUSES);
  const suppressed = message.choice(SUPPRESSIONS);
  const side = message.choice(SIDES);
  const path = message.string();
  const builtIn = index - sources.bundle.count(RULE_SECTION);
  if (builtIn < 0 && !decoded.has(index)) decoded.set(index, sources.bundle.rule(index));
  const rule = decoded.get(index) ?? builtInRule(builtIn, cause, path, origin, sources);
  const finding: Finding = {
    clause: rule.clause.id,
    title: rule.clause.title,
    clarification: rule.clause.clarification,
    kind: rule.kind,
    pattern: rule.pattern,
    verdict,
    cause,
    path,
    line: message.word(),
    column: message.word(),
    endLine: message.word(),
    endColumn: message.word(),
    side,
    text: message.string(),
    textColumn: message.word(),
    owner: message.string(),
    message: '',
    source: rule.source,
    trace: { ...message.span(), standing: message.word(), statement: message.word().toString(16).padStart(8, '0') },
  };
  if (isInMessage(finding) && path) Object.assign(finding, { path: '', commit: path });
  if (verdict === 'modify') finding.fix = rule.fix;
  if (suppressed) finding.suppressed = suppressed;
  if (trace?.steps.length) finding.steps = trace.steps;
  if (trace) finding.trace.home = trace.home;
  if (trace?.holds) finding.holds = true;
  const isByImport = rule.kind.endsWith('-call') && sources.untouched?.has(path);
  finding.message = messageFor(finding, rule, isByImport ? wordingByImport : trace?.wording);
  return finding;
}

/** A built-in rule is written in no bank, so each of its findings brings its own words. */
function builtInRule(which: BuiltIn, cause: Cause, path: string, origin: number, sources: Sources): BundledRule {
  const { clause, condition = '' } = (which === BuiltIn.Flip && sources.replies[origin]) || {};
  if (clause) return { clause, kind: 'boolean-flip', pattern: condition, message: '', fix: '', source: clause.source };

  const weakening = cause === 'weakened' ? sources.weakenings[origin] : undefined;
  const source = { path, line: weakening?.line ?? 1 };
  return {
    clause: {
      id: weakening?.clause ?? '',
      title: weakening?.title ?? t('The rules guard themselves'),
      clarification: '',
      source,
    },
    kind: 'policy-weakened',
    pattern: weakening?.pattern ?? path,
    message: weakening?.message ?? t('{path} is part of what enforces the rules.', { path }),
    fix: '',
    source,
  };
}
