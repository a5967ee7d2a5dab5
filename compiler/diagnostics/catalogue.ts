import { commaList, t } from '../../rules-stdlib/locale/index.js';

/** What a diagnostic says. The suggestion is required, so that no message leaves its reader without a next step. */
export interface Wording {
  message: string;
  suggestion: string;
  note?: string;
}

function say(message: string, suggestion: string, note?: string): Wording {
  return note === undefined ? { message, suggestion } : { message, suggestion, note };
}

/** Every diagnostic that the compiler gives, by code. Words that a caller passes are in the user's language already. */
export const CATALOGUE = {
  'bad-encoding': () =>
    say(
      t('this file is not UTF-8, or UTF-16 with a byte order mark'),
      t('save it as UTF-8'),
      t('nothing in the file is read until then'),
    ),
  'merge-conflict': () =>
    say(t('this file holds an unresolved merge conflict'), t('resolve it and remove the markers')),
  'unclosed-block': (block: 'comment' | 'fence', closer: string) =>
    say(
      t(block === 'comment' ? 'this comment is never closed' : 'this code fence is never closed'),
      t('close it with {closer}', { closer }),
      t('it hides the rest of the file'),
    ),
  'reserved-module': () =>
    say(t('a module cannot be named "global"'), t('rename its folder, or move its rows to global/')),
  'unknown-section': (name: string, meant?: string) =>
    say(
      t('"{name}" is not a section', { name }),
      meant ? t('did you mean "{meant}"?', { meant }) : t('put prose under "## Notes"'),
    ),

  'malformed-row': (expected: string, form: string) =>
    say(t('this row lacks {expected}', { expected }), t('write it as: {form}', { form })),
  'misplaced-row': (row: string, home: string, note?: string) =>
    say(t('this looks like {row}, but none is read here', { row }), t('put it under {home}', { home }), note),
  'unread-file': (name: string, count: number, home: string) =>
    say(
      count === 1
        ? t('{name} is not a file that the compiler reads, so its assertion is not enforced', { name })
        : t('{name} is not a file that the compiler reads, so its {count} assertions are not enforced', {
            name,
            count,
          }),
      t('move the clauses to {home}', { home }),
      t('only index.md, requirements.md and tests.md are read, in global/ and modules/<name>/'),
    ),
  'joined-rows': () =>
    say(
      t('several rows share this line'),
      t('start a new line here'),
      t('Prettier joins lines unless its proseWrap setting is "preserve"'),
    ),
  'unread-text': (form: string) =>
    say(t('this line is read as prose'), t('if it is a row, write it on one line as: {form}', { form })),
  'unread-column': (name: string) =>
    say(t('the column "{name}" is not read', { name }), t('name it after an option if it is meant as one')),
  'empty-value': (what: string) => say(t('{what} is empty', { what }), t('write it here, or remove the line')),

  'bad-id': (text: string, suggestion: string) =>
    say(text ? t('"{text}" is not an id that belongs here', { text }) : t('this row has no id'), suggestion),
  'duplicate-id': (id: string, what: string, firstLine: number) =>
    say(
      t('{id} already has {what}, on line {line}', { id, what, line: firstLine }),
      t('merge the two, or give this one another id'),
    ),
  'no-index-row': (id: string, form: string) =>
    say(t('{id} has no index row', { id }), t('correct the id, or add under "## Index": {form}', { form })),
  'bad-status': (text: string, suggestion: string) =>
    say(
      t('"{text}" is not a status', { text }),
      suggestion,
      t('a status is active, draft or superseded>REQ-002, then optionally :confirmed, :inferred or :gap, then :warn'),
    ),
  'status-in-title': (text: string) =>
    say(t('"{text}" is read as part of the title', { text }), t('a status goes in the fourth cell, before the title')),

  'unknown-assertion': (kind: string, suggestion: string, id: string) =>
    say(
      t('"{kind}" is not an assertion kind', { kind }),
      suggestion,
      t('{id} cannot be enforced until this is fixed', { id }),
    ),
  'unknown-option': (key: string, suggestion: string) => say(t('"{key}" is not an option', { key }), suggestion),
  'orphan-option': (key: string) =>
    say(t('the option "{key}" belongs to no assertion', { key }), t('put it directly under its row, as a bullet')),
  'repeated-option': (key: string, firstLine: number) =>
    say(t('"{key}" is already set, on line {line}', { key, line: firstLine }), t('keep one of the two')),
  'unused-option': (key: string, kind: string, kinds: readonly string[]) =>
    say(
      t('"{key}" has no effect on {kind}', { key, kind }),
      t('remove it; it applies to {kinds}', { kinds: commaList(kinds) }),
    ),
  'missing-option': (kind: string, options: readonly string[]) =>
    say(
      t('{kind} needs {options}', { kind, options: options.map((name) => t('"{name}"', { name })).join(t(' or ')) }),
      t('add "- {option}: …" under the row', { option: options[0] ?? '' }),
    ),
  'empty-module': (scope: string) =>
    say(
      t('@module stands for nothing, since {scope} lists no paths', { scope }),
      t('list them under "Paths" in its index.md'),
    ),
  'bad-pattern': (problem: string, remedy: string) => say(problem, remedy),
  'bad-value': (text: string, what: string, suggestion: string) =>
    say(t('"{text}" is not {what}', { text, what }), suggestion),
  'bad-glob': (problem: string, remedy: string) => say(problem, remedy),
  'not-a-name': (pattern: string, kind: string) =>
    say(
      t('{kind} takes a name, and "{pattern}" is not one', { kind, pattern }),
      t('write a name such as `client.send`, or use forbid-add'),
      t('it is matched as plain text in code'),
    ),
  'unquoted-pattern': (readAs: string) =>
    say(
      t('this pattern is read as "{readAs}"', { readAs }),
      t('put one code span around exactly the text that you mean'),
    ),
  'invisible-character': () =>
    say(
      t('this pattern holds an invisible character, and matches only text that has it too'),
      t('type the pattern again'),
    ),
  'bad-example': (problem: string) =>
    say(problem, t('write "REQ-001 | verdict | path | title", then a `diff` or `sh` code fence')),

  // Lints, which `compile` does not give. Where one code has several causes, the lint has the words.
  'missing-file': (name: string) =>
    say(
      t('the bank lacks {name}', { name }),
      t('create it; modules/_template/ shows the form, and its sections may be empty'),
    ),
  placeholder: (text: string) => say(t('{text} is left from the template', { text }), t('fill it in, or remove it')),
  'tag-coverage': (id: string, tag: string, suggestion: string) =>
    say(t('the tag "{tag}" of {id} is on none of its module\'s paths', { tag, id }), suggestion),
  'trace-integrity': (problem: string, remedy: string) => say(problem, remedy),
  lifecycle: (problem: string, remedy: string) => say(problem, remedy),
  contradiction: (id: string, other: string, itsWords: string) =>
    say(
      t('{id} contradicts {other}', { id, other }),
      t('supersede one of them, or say when each holds'),
      t('{label}: {text}', { label: other, text: itsWords }),
    ),
  'compile-weak': (id: string, words: string, row: string | undefined) =>
    say(
      t('{id} says "{words}" and has no assertion, so nothing enforces it', { id, words }),
      row ? t('add under "## Assertions": {row}', { row }) : t('add an assertion, if a breach can be seen in code'),
    ),
  'dead-path': (glob: string, loss: string) =>
    say(
      t('{glob} matches no file in the project', { glob }),
      t('correct it if the code has moved, or remove it'),
      loss,
    ),
  'dead-name': (problem: string, remedy: string, loss: string | undefined) => say(problem, remedy, loss),
  'absent-guard': (text: string, isNarrowed: boolean) =>
    say(
      isNarrowed
        ? t('"{text}" is nowhere that this assertion looks, so no-delete protects nothing', { text })
        : t('"{text}" is nowhere in the project, so no-delete protects nothing', { text }),
      t('write it as the code spells it, or restore the code'),
    ),
  'cited-evidence': (problem: string, remedy: string) => say(problem, remedy),
  'stale-bundle': (problem: string, remedy: string) => say(problem, remedy),
  'corrupt-baseline': (problem: string, remedy: string) => say(problem, remedy),
  'asset-checksum': (problem: string, remedy: string) => say(problem, remedy),
} satisfies Record<string, (...details: never[]) => Wording>;

export type DiagnosticCode = keyof typeof CATALOGUE;

export type DetailsOf<Code extends DiagnosticCode> = Parameters<(typeof CATALOGUE)[Code]>;
