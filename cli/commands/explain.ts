import { optionLines } from '../../compiler/model/kinds.js';
import { type Assertion, placeOf, type TestCase } from '../../compiler/model/policy.js';
import {
  type ClauseExplanation,
  type ExplainedRule,
  type Explanation,
  explain,
  explainAt,
  type PathExplanation,
} from '../../features/authoring/index.js';
import { describeCitation } from '../../features/evidence/index.js';
import { describeGuards } from '../../features/guards/index.js';
import type { State } from '../../features/status/index.js';
import { findProjectRoot } from '../../project/rules/bank.js';
import { commaList, t } from '../../rules-stdlib/locale/index.js';
import type { BaselineEntry } from '../../runtime/baseline.js';
import { lineText } from '../report/explained-line.js';
import { REPORT_FORMAT } from '../report/json.js';
import { Exit, paint, printable, say, writeJson } from '../terminal/index.js';
import { labelled, phrases, remarked, statements } from '../terminal/words.js';

export async function run({ json }: { json?: boolean }, subject: string, line?: string): Promise<Exit> {
  const [root, from] = [findProjectRoot(), process.cwd()];
  const explanation = await (line === undefined ? explain(root, subject, from) : explainAt(root, subject, line, from));
  if (json) writeJson({ format: REPORT_FORMAT, ...explanation });
  else say(explanation.type === 'line' ? lineText(explanation) : explanationText(explanation));
  return Exit.Passed;
}

/** A heading with no lines is left out. */
type Part = [heading: string, lines: string[]];

function explanationText(explanation: Explanation): string {
  const parts = explanation.type === 'path' ? pathParts(explanation) : clauseParts(explanation);
  return parts
    .filter(([, lines]) => lines.length > 0)
    .map(([heading, lines]) => [paint('message', printable(heading)), ...indented(lines).map(printable)].join('\n'))
    .join('\n\n');
}

function pathParts({ path, modules, rules, excepted, drafts, guards = [] }: PathExplanation): Part[] {
  const paths = modules.flatMap(({ name, paths }) =>
    paths.map(({ glob, strength, tags }) => `${name}: ${glob} [${strength}] ${tags.join(', ')}`.trimEnd()),
  );
  return [
    [t('Modules of {path}', { path }), orNone(paths)],
    [t('Rules that cover it'), orNone(rules.flatMap(ruleLines))],
    [t('Rules that leave it out'), excepted.flatMap(ruleLines)],
    [t('Drafts that would cover it'), drafts.flatMap(ruleLines)],
    [t('Guards nearby'), guards.flatMap(describeGuards)],
  ];
}

function ruleLines(rule: ExplainedRule): string[] {
  const { clause, title, why, source, ...assertion } = rule;
  return [
    labelled(clause, title),
    ...indented([
      ...assertionLines(assertion),
      t('because {why}', { why }),
      t('at {place}', { place: placeOf(source) }),
    ]),
  ];
}

function assertionLines(assertion: Omit<Assertion, 'source'>): string[] {
  return [
    `${assertion.kind} | ${assertion.pattern}`,
    ...optionLines(assertion).map(([name, values]) => `- ${name}: ${values.join(', ')}`),
  ];
}

function clauseParts(clause: ClauseExplanation): Part[] {
  const { id, title, clarification, status, successor, confidence, warnOnly, tags, source } = clause;
  const lifecycle = phrases(
    successor ? t('superseded by {successor}', { successor }) : status,
    confidence,
    warnOnly && t('warn only'),
  );
  const facts = [
    ...(clarification ? [clarification] : []),
    statements(t('status: {lifecycle}', { lifecycle }), status !== 'active' && t('not enforced')),
    ...(clause.state
      ? [t('state: {state}; {reason}', { state: t(clause.state), reason: clause.stateReason ?? '' })]
      : []),
    ...(tags.length > 0 ? [t('tags: {tags}', { tags: commaList(tags) })] : []),
    t('at {place}', { place: placeOf(source) }),
  ];
  const examples = clause.examples.flatMap((example) => [
    [example.expected, example.path, example.title].filter(Boolean).join(' | '),
    ...indented(example.text.split('\n')),
  ]);
  const missing = clause.missingTests.map((test) => t('{test}: not in the bank', { test }));
  const exempt = clause.exempt ? [t('a 0.x baseline exempts the whole clause')] : [];
  return [
    [labelled(id, title), facts],
    [t('Assertions'), orNone(clause.assertions.flatMap(assertionLines))],
    [t('Examples'), examples],
    [
      t('Test cases'),
      orNone([...clause.tests.flatMap((test) => testLines(test, clause.testStates[test.id])), ...missing]),
    ],
    [t('Evidence'), clause.evidence.map(describeCitation)],
    [t('Baseline'), [...exempt, ...clause.baseline.map(baselineLine)]],
  ];
}

function testLines({ id, title, steps }: TestCase, state: State | undefined): string[] {
  const body = steps && [
    t('given {text}', { text: steps.given }),
    t('when {text}', { text: steps.when }),
    t('expect {text}', { text: steps.expect }),
    t('verify {text}', { text: steps.verify }),
  ];
  return [remarked(labelled(id, title), state && t(state)), ...indented(body ?? [])];
}

function baselineLine({ path, owner, count, kind, pattern, reason }: BaselineEntry): string {
  const place = owner ? t('{path}, in {owner}', { path, owner }) : path;
  return remarked(
    t('{place}: {count} {count:finding|findings} of {kind} | {pattern}', { place, count, kind, pattern }),
    reason,
  );
}

function orNone(lines: string[]): string[] {
  return lines.length > 0 ? lines : [t('none')];
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
