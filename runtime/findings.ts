import type { Bundle, BundledRule } from './bundle.js';
import { CAUSES, type Finding, VERDICTS, type Verdict } from './decision.js';
import type { IncomingMessage } from './message.js';
import { messageFor } from './wording.js';

/** In the order of `Suppression`. */
const SUPPRESSIONS = [null, 'ignore', 'baseline'] as const;
const SIDES = ['before', 'after'] as const;

/** Joins the kernel's findings with the words that the bundle holds for their rules. */
export function readFindings(message: IncomingMessage, bundle: Bundle): { verdict: Verdict; findings: Finding[] } {
  const rules = new Map<number, BundledRule>();
  const ruleAt = (place: number): BundledRule => {
    const rule = rules.get(place) ?? bundle.rule(place);
    rules.set(place, rule);
    return rule;
  };
  return {
    verdict: message.choice(VERDICTS),
    findings: message.list(() => readFinding(ruleAt(message.word()), message)),
  };
}

function readFinding(rule: BundledRule, message: IncomingMessage): Finding {
  const verdict = message.choice(VERDICTS) as Finding['verdict'];
  const cause = message.choice(CAUSES);
  const suppressed = message.choice(SUPPRESSIONS);
  const side = message.choice(SIDES);
  const finding: Finding = {
    clause: rule.clause.id,
    title: rule.clause.title,
    clarification: rule.clause.clarification,
    kind: rule.kind,
    pattern: rule.pattern,
    verdict,
    cause,
    path: message.string(),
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
  if (verdict === 'modify') finding.fix = rule.fix;
  if (suppressed) finding.suppressed = suppressed;
  finding.message = messageFor(finding, rule);
  return finding;
}
