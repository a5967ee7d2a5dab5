// Commands with their exemptions and branches, and commits' messages.

import type { Site } from '../../../grammars/facts.js';
import type { CommitMessage } from '../../../runtime/change.js';
import type { Finding, Occurrence, Rule, Side } from './model.js';
import { findRegex, matchesCommand, matchesGlob } from './patterns.js';
import { sideOf } from './scope.js';

export function watchesCommand(rule: Rule, { branches, bytes }: Side, { span, words = [] }: Site): boolean {
  const names = branches?.get(span.start);
  if (rule.branch && names && !rule.branch.some((glob) => names.some((name) => matchesGlob(glob, name)))) return false;
  const has = (word: string): boolean => words.some((each) => each === word || each.startsWith(`${word}=`));
  // The host has sorted `words`, which parts a flag from the word that followed it.
  const written = bytes.toString('utf8', span.start, span.end).split(/\s+/);
  const isOff = (word: string): boolean =>
    has(`${word}=false`) ||
    written.some((each, at) => each === word && written[at + 1] === 'false') ||
    words.lastIndexOf(word.replace(/^(?:--)?/, '--no-')) > words.lastIndexOf(word);
  const isExempt = rule.unless?.some((text) => text.split(' ').every((word) => has(word) && !isOff(word)));
  const commands = rule.kind === 'require-pass' ? (rule.before ?? []) : [rule.pattern];
  return !isExempt && commands.some((command) => matchesCommand(command, words));
}

export function messageFindings(rule: Rule, { text, commit = '', isPartial }: CommitMessage): Finding[] {
  if (!rule.kind.endsWith('-message') || /^(fixup|squash|amend)! /.test(text)) return [];
  const side = sideOf('after', { path: commit, content: text });
  const lineOf = (offset: number): number => side.bytes.toString('utf8', 0, offset).split('\n').length;
  const spans = findRegex(rule.pattern, text);
  const firstOfLines = spans.filter(({ start }, at) => at === 0 || lineOf(spans[at - 1].start) !== lineOf(start));
  const isMet = spans.some(({ start }) => !/^\^[a-z(]/.test(rule.pattern) || lineOf(start) === 1);
  const wrong = rule.kind === 'forbid-message' ? firstOfLines : isMet || isPartial ? [] : [{ start: 0, end: 0 }];
  return wrong.map((span) => ({
    rule,
    clause: rule.clause?.id ?? '',
    file: { after: side },
    side,
    at: { side, site: { span, statement: span }, owner: { key: '' } } as Occurrence,
    cause: rule.kind === 'forbid-message' ? 'introduced' : 'missing',
    verdict: rule.clause?.warnOnly ? 'warn' : (rule.verdict ?? 'block'),
    standing: 0,
  }));
}
