import { shellWord } from '../grammars/shell/quote.js';
import { type PlainMessage, sentences, t } from '../rules-stdlib/locale/index.js';
import { Flaw } from '../rules-stdlib/message-layout.js';
import type { BundledRule } from './bundle.js';
import { type Finding, isInMessage, type SkippedFile } from './decision.js';
import { anyOf } from './lists.js';

const ASK_A_PERSON = 'Have a person confirm that this is intended';
const ANCHORED_KINDS = /-(?:call|import|negate)$/;
/** Or an annotation. What has an open parenthesis is text, which 0.x let stand for a name. */
const SEVERAL_NAMES = /^(?!.*\([^)])(?:@[^/]*$|.*[,*{])/;

export type Wording = [event: string, advice: string];

/** What happened, then what to do. The assertion's own `message` replaces the advice. */
export function messageFor(
  finding: Finding,
  rule: BundledRule,
  wording: (finding: Finding, rule: BundledRule) => Wording = wordingOf,
): string {
  if (finding.kind === 'policy-weakened') return sentences(rule.message, ended(t(ASK_A_PERSON)));
  const [event, advice] = withConditions((isInMessage(finding) ? wordingOfMessage : wording)(finding, rule), rule);
  if (finding.holds) return ended(event);
  if (rule.message) return sentences(ended(event), rule.message);
  if (finding.fix !== undefined) return sentences(ended(event), t('Write `{fix}` in its place.', { fix: finding.fix }));
  return sentences(ended(event), ended(finding.verdict === 'review' ? t(ASK_A_PERSON) : advice));
}

function ended(sentence: string): string {
  return t('{sentence}.', { sentence });
}

/** Adds the function or class in which it happened, if there is one. */
export function inOwner({ owner }: Finding, event: string): string {
  return owner ? t('{event} in `{owner}`', { event, owner }) : event;
}

/** Where the pattern stands for several names, the code says which it is. */
function writtenAt({ text, textColumn, column, endColumn }: Finding): string {
  const characters = [...text];
  const start = column - textColumn;
  return characters.slice(characters[start - 1] === '@' ? start - 1 : start, endColumn - textColumn).join('');
}

function forbiddenCall(finding: Finding): Wording {
  const { clause, pattern } = finding;
  const subject = `\`${writtenAt(finding)}\``;
  if (subject.startsWith('`@')) return [inOwner(finding, t('{subject} is used', { subject })), t('Take it out')];
  const event = inOwner(finding, t('{subject} is called', { subject }));
  return [t('{event}, and matches {names}', { event, names: anyOf(pattern, clause) }), t('Take the call out')];
}

function missingCall({ clause, pattern, owner }: Finding, rule: BundledRule): Wording {
  const names = anyOf(pattern, clause);
  if (/^@[^/]*$/.test(pattern)) {
    const lack = owner
      ? t('`{owner}` needs {names} and lacks it', { owner, names })
      : t('This file needs {names} and lacks it', { names });
    return [lack, t('Add it')];
  }
  const lack = owner
    ? t('`{owner}` needs a call to {names} and lacks it', { owner, names })
    : t('This file needs a call to {names} and lacks it', { names });
  return /(?:^|; )before: /.test(rule.options ?? '')
    ? [t('{lack}, or makes it too late', { lack }), t('Call it first')]
    : [lack, t('Add the call')];
}

function introduced(finding: Finding, rule: BundledRule, subject: string): Wording {
  const { kind, pattern } = finding;
  const here = (event: string): string => inOwner(finding, event);
  if (kind === 'forbid-call' && SEVERAL_NAMES.test(pattern)) return forbiddenCall(finding);
  if (kind === 'forbid-call') return [here(t('{subject} is called', { subject })), t('Take the call out')];
  if (kind === 'no-negate')
    return [here(t('{subject} is negated', { subject })), t('Write the condition without negating it')];
  if (kind === 'forbid-import') return [t('{subject} is imported', { subject }), t('Take the import out')];
  // Where the author has put it in words, a regex or a query would only be in their way.
  if (rule.message && kind === 'forbid-match') return [here(t('Forbidden text is added')), ''];
  if (rule.message && kind === 'forbid-syntax' && /^query\s*[:：]/i.test(pattern))
    return [here(t('Forbidden code is added')), ''];
  if (kind === 'forbid-match') return [here(t('Text that matches {subject} is added', { subject })), t('Take it out')];
  if (kind === 'forbid-syntax') {
    // The code may be old, and have lost what made it right.
    const event = rule.conditions
      ? t('Code of the shape {subject} appears', { subject })
      : t('Code of the shape {subject} is added', { subject });
    return [here(event), t('Write it another way')];
  }
  if (kind === 'no-change')
    return [t('`{name}` is called or written to in a new place', { name: writtenAt(finding) }), t('Take it out')];
  return [here(t('{subject} is added', { subject })), t('Take it out')];
}

function wordingOf(finding: Finding, rule: BundledRule): Wording {
  const { cause, kind, pattern, owner } = finding;
  // Before a name or a module, `^` only says that it is whole.
  const subject = `\`${ANCHORED_KINDS.test(kind) ? pattern.replace(/^\^/, '') : pattern}\``;
  const branches = /(?:^|; )branch: ([^;]*)/.exec(rule.options ?? '')?.[1];
  switch (cause) {
    case 'introduced':
      return introduced(finding, rule, subject);
    case 'changed':
      return [t('`{name}` is changed', { name: writtenAt(finding) }), t('Undo the change to it')];
    case 'removed':
      if (kind === 'no-change')
        return [t('`{name}` is removed or renamed', { name: writtenAt(finding) }), t('Put it back')];
      return [
        owner ? t('{subject} is removed from `{owner}`', { subject, owner }) : t('{subject} is removed', { subject }),
        t('Put it back'),
      ];
    case 'arguments-changed':
      return [
        inOwner(finding, t('{subject} is given other arguments', { subject })),
        t('Check that it still guards the same thing'),
      ];
    case 'negation-dropped': {
      const event = inOwner(finding, t('{subject} is no longer negated', { subject }));
      return [t('{event}, which reverses the check', { event }), t('Put the negation back')];
    }
    case 'path-added':
      return [
        t('A file is added where {subject} protects the path', { subject }),
        t('Take the file out of the change'),
      ];
    case 'path-modified':
      return [t('A file that {subject} protects is changed', { subject }), t('Undo the change to it')];
    case 'path-deleted':
      return [t('A file that {subject} protects is deleted', { subject }), t('Restore it')];
    case 'path-renamed':
      return [t('A file is moved to or from a path that {subject} protects', { subject }), t('Move it back')];
    case 'flipped':
      return [
        owner
          ? t('A condition in `{owner}` keeps its operands and changes its meaning', { owner })
          : t('A condition keeps its operands and changes its meaning'),
        t('Check it against the clause, and undo it if it was not meant'),
      ];
    case 'command-run':
      if (kind === 'require-pass') {
        return [
          t('Test case {pattern} must pass before this command, and has not passed on the files as they are now', {
            pattern,
          }),
          t('Run `reqbank verify --tc {id}` first, as a command of its own', { id: shellWord(pattern) }),
        ];
      }
      if (branches)
        return [
          t('The command runs {subject}, which is forbidden on {branches}', { subject, branches }),
          /\bgit\b.* push\b/.test(pattern)
            ? t('Push from another branch to another branch, and write out its name')
            : t('Switch to another branch'),
        ];
      return [t('The command runs {subject}', { subject }), t('Do the work without it')];
    case 'missing':
      if (kind === 'require-text')
        return [
          owner ? t('`{owner}` lacks {subject}', { owner, subject }) : t('This new file lacks {subject}', { subject }),
          t('Add it'),
        ];
      if (kind === 'require-change')
        return [
          t('This file changed and nothing under {subject} did', { subject }),
          t('Bring that up to date in the same change'),
        ];
      return missingCall(finding, rule);
    case 'test-failed':
      return [
        t('Test case {pattern} must pass when this file changes, and it fails', { pattern }),
        t('Run `reqbank verify --tc {id}` to see why, and fix the code', { id: shellWord(pattern) }),
      ];
    case 'weakened':
      return [t('The rules are weakened'), t(ASK_A_PERSON)];
  }
}

/** The line is as it was, so by itself it would not show what went wrong. */
export function wordingByImport(finding: Finding, rule: BundledRule): Wording {
  const [event] = wordingOf(finding, rule);
  return [
    t('{event}, because the change gives an imported name another meaning', { event }),
    t('Restore the export, or change this file too'),
  ];
}

const CONDITIONS: Record<string, (event: string, code: string) => string> = {
  inside: (event, code) => t('{event}, inside {code}', { event, code }),
  'not-inside': (event, code) => t('{event}, outside {code}', { event, code }),
  has: (event, code) => t('{event}, with {code}', { event, code }),
  lacks: (event, code) => t('{event}, without {code}', { event, code }),
};

/** Adds why this match counts, where another would not. The author's own message says that better. */
function withConditions([event, advice]: Wording, { conditions = [], message }: BundledRule): Wording {
  if (message) return [event, advice];
  const either = (values: readonly string[]): string => values.map((value) => `\`${value}\``).join(t(' or '));
  const whole = conditions.reduce(
    (said, [key = '', ...values]) => CONDITIONS[key]?.(said, either(values)) ?? said,
    event,
  );
  const [remedy, ...values] = conditions.findLast(([key]) => key === 'lacks' || key === 'not-inside') ?? [];
  if (!remedy) return [whole, advice];
  const code = either(values);
  return [whole, remedy === 'lacks' ? t('Give it {code}', { code }) : t('Put it inside {code}', { code })];
}

function wordingOfMessage({ cause, pattern, commit }: Finding, rule: BundledRule): Wording {
  const message = commit
    ? t('The message of commit {commit}', { commit: commit.slice(0, 8) })
    : t('The commit message');
  const isMissing = cause === 'missing';
  // Where the author has put it in words, the regex would only be in their way.
  if (rule.message)
    return [
      isMissing
        ? t('{message} lacks the form that is required', { message })
        : t('{message} has forbidden text', { message }),
      '',
    ];
  return [
    isMissing
      ? t('{message} does not match `{pattern}`', { message, pattern })
      : t('{message} has text that matches `{pattern}`', { message, pattern }),
    commit ? t('Reword it, with `git commit --amend` or `git rebase -i`') : t('Reword it'),
  ];
}

const UNJUDGED = 'its content was not judged';
const SPLIT = "Split it, or leave it out of the rules' scope with `except:`";

/** For each flaw: what the file is, what follows from that, and what to do. */
const FLAWS: Record<
  number,
  [cause: SkippedFile['cause'], state: PlainMessage, effect: PlainMessage, remedy: PlainMessage]
> = {
  [Flaw.NotUtf8]: ['encoding', 'not valid UTF-8', 'a rule with non-ASCII text may miss it', 'Save it as UTF-8'],
  [Flaw.NotText]: [
    'encoding',
    'not UTF-8, or UTF-16 with a byte order mark',
    'the rules may miss what it holds',
    "Save it as UTF-8, or leave it out of the rules' scope with `except:`",
  ],
  [Flaw.TooLargeToParse]: [
    'too-large',
    'too large to parse',
    'it was matched as text, without aliases or functions',
    SPLIT,
  ],
  [Flaw.PartlyParsed]: [
    'language',
    'partly in a language that is not parsed, such as Pug',
    'no element, code pattern or function was found there',
    "Write it in HTML and JavaScript, or leave it out of the rules' scope with `except:`",
  ],
  [Flaw.SyntaxError]: [
    'language',
    'not valid code throughout',
    'a code pattern may be missed where the error is',
    'Correct the syntax error',
  ],
  [Flaw.TooLargeToRead]: ['too-large', 'too large to read', UNJUDGED, SPLIT],
  [Flaw.LfsPointer]: [
    'lfs-pointer',
    'a Git LFS pointer',
    UNJUDGED,
    "Keep it out of LFS, or leave it out of the rules' scope with `except:`",
  ],
  [Flaw.Binary]: [
    'binary',
    'binary (it has a NUL byte)',
    UNJUDGED,
    'If it is meant as text, save it as UTF-8 without NULs',
  ],
};

export function skippedFile({
  path,
  flaw,
  isOnlyBefore,
}: {
  path: string;
  flaw: Flaw;
  isOnlyBefore: boolean;
}): SkippedFile {
  const words = FLAWS[flaw];
  if (!words) throw new Error('the kernel sent a flaw that this runtime does not know');
  const [cause, state, effect, remedy] = words;
  const message = isOnlyBefore
    ? t('{path} was {state} before this change, so what the change removed from it may be missed.', {
        path,
        state: t(state),
      })
    : t('{path} is {state}, so {effect}. {remedy}.', { path, state: t(state), effect: t(effect), remedy: t(remedy) });
  return { path, cause, message };
}
