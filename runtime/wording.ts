import type { BundledRule } from './bundle.js';
import type { Finding } from './decision.js';

/** What happened, then what to do. The assertion's own `message` replaces the advice. */
export function messageFor(finding: Finding, rule: BundledRule): string {
  const [event, advice] = wordingOf(finding);
  if (rule.message) return `${event}. ${rule.message}`;
  if (finding.fix !== undefined) return `${event}. Write \`${finding.fix}\` in its place.`;
  return `${event}. ${finding.verdict === 'review' ? 'Have a person confirm that this is intended' : advice}.`;
}

function wordingOf({ cause, kind, pattern, owner }: Finding): [event: string, advice: string] {
  const subject = `\`${pattern}\``;
  const inOwner = owner ? ` in \`${owner}\`` : '';
  switch (cause) {
    case 'introduced':
      if (kind === 'forbid-call') return [`${subject} is called${inOwner}`, 'Take the call out'];
      if (kind === 'no-negate') return [`${subject} is negated${inOwner}`, 'Write the condition without negating it'];
      return [`${subject} is added${inOwner}`, 'Take it out'];
    case 'removed':
      return [`${subject} is removed${owner ? ` from \`${owner}\`` : ''}`, 'Put it back'];
    case 'arguments-changed':
      return [`${subject} is given other arguments${inOwner}`, 'Check that it still guards the same thing'];
    case 'negation-dropped':
      return [`${subject} is no longer negated${inOwner}, which turns the check round`, 'Put the negation back'];
    case 'path-added':
      return [`A file is added where ${subject} protects the path`, 'Take the file out of the change'];
    case 'path-modified':
      return [`A file that ${subject} protects is changed`, 'Undo the change to it'];
    case 'path-deleted':
      return [`A file that ${subject} protects is deleted`, 'Restore it'];
    case 'path-renamed':
      return [`A file is moved to or from a path that ${subject} protects`, 'Move it back'];
  }
}
