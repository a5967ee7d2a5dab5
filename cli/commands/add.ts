import type { ClauseDraft } from '../../compiler/edit/add-clause.js';
import type { OptionInputs } from '../../compiler/edit/assertion-input.js';
import { OPTION_NAMES } from '../../compiler/model/kinds.js';
import { addToBank, findScope } from '../../features/authoring/index.js';
import { findProjectRoot } from '../../project/rules/bank.js';
import { t } from '../../rules-stdlib/locale/index.js';
import { Fault } from '../../runtime/fault.js';
import { sayEdited } from '../report/edited.js';
import { REPORT_FORMAT } from '../report/json.js';
import { Exit, tellDiagnostics, tellNotes, writeJson } from '../terminal/index.js';
import { labelled } from '../terminal/words.js';
import { listed } from './flags.js';

const ASSERTION_FLAGS = [...OPTION_NAMES, 'metavariable'] as const;

interface AddFlags extends OptionInputs {
  clarification?: string;
  tags?: string[];
  assert?: string[];
  draft?: boolean;
  inferred?: boolean;
  warn?: boolean;
  given?: string;
  action?: string;
  expect?: string;
  verify?: string[];
  /** False with `--no-test`. */
  test: boolean;
  json?: boolean;
}

export async function run(flags: AddFlags, scope: string, title: string): Promise<Exit> {
  const assertions = (flags.assert ?? []).map((text) => ({ text, options: flags }));
  const orphan = assertions.length === 0 && ASSERTION_FLAGS.find((name) => flags[name] !== undefined);
  if (orphan)
    throw new Fault(
      'usage',
      t('--{name} is an option of an assertion', { name: orphan }),
      t("give one: --assert 'kind | pattern'"),
    );

  const edited = await addToBank(findProjectRoot(), scope, draftOf(flags, title), assertions);
  const { clause, test, policy, written } = edited;
  const pathTags = findScope(policy, scope).paths.flatMap((path) => path.tags);
  const strays = scope === 'global' ? [] : clause.tags.filter((tag) => !pathTags.includes(tag));
  tellDiagnostics(edited.warnings);
  tellNotes(
    strays.map((tag) =>
      t('no path in the index.md of {scope} has the tag "{tag}"; `reqbank check` wants it on one', { scope, tag }),
    ),
  );
  const added = test
    ? t('added {clause}, with {test}', { clause: clause.id, test: test.id })
    : t('added {clause}', { clause: clause.id });
  if (flags.json) writeJson({ format: REPORT_FORMAT, clause: clause.id, test: test?.id, written });
  else sayEdited(labelled(added, clause.title), edited);
  return Exit.Passed;
}

function draftOf(flags: AddFlags, title: string): ClauseDraft {
  const { clarification, given, action, expect, verify = [] } = flags;
  if (title.trim() === '') throw new Fault('usage', t('the title is empty'), t('say in a sentence what must hold'));
  if (verify.some((command) => !/^[^\r\n]+$/.test(command.trim()))) {
    throw new Fault('usage', t('--verify must be one line, and not empty'), t('repeat the flag for each command'));
  }
  return {
    title,
    clarification,
    tags: listed(flags.tags),
    status: flags.draft ? 'draft' : 'active',
    confidence: flags.inferred ? 'inferred' : 'confirmed',
    warnOnly: flags.warn,
    test: flags.test ? { given, when: action, expect, commands: verify } : undefined,
  };
}
