import { setFlagsFromString } from 'node:v8';
import { type Diagnostic, hasErrors } from '../../compiler/diagnostics/diagnostic.js';
import { activeClauses } from '../../compiler/model/policy.js';
import { BUNDLE_FILE, BUNDLE_PATH, findProjectRoot, readBank } from '../../project/rules/bank.js';
import {
  type Analysis,
  analyze,
  checkBundle,
  type ProjectCompilation,
  watOf,
  withUnread,
  writeBundle,
} from '../../project/rules/compile.js';
import { onBankChanges } from '../../project/rules/watch.js';
import { t } from '../../rules-stdlib/locale/index.js';
import { isFault } from '../../runtime/fault.js';
import { reportFailure } from '../report/failure.js';
import { Exit, say, tellDiagnostics, tellLabelled, writeData, writeJson } from '../terminal/index.js';
import { labelled, phrases, remarked } from '../terminal/words.js';
import { announceWatch } from './flags.js';

interface CompileFlags {
  check?: boolean;
  watch?: boolean;
  emit?: 'policy' | 'wat';
}

export async function run(flags: CompileFlags): Promise<Exit> {
  const root = findProjectRoot();
  // One compile is brief. V8 would keep the process alive to finish optimising binaryen, and would spend more on
  // inlining the compiler's own code than that saves.
  if (!flags.watch) setFlagsFromString('--liftoff-only --no-turbo-inlining');
  if (flags.emit) return emit(root, flags.emit);
  if (flags.watch) return watch(root);
  return flags.check ? reportCheck(await checkBundle(root)) : reportWrite(await writeBundle(root));
}

async function emit(root: string, form: 'policy' | 'wat'): Promise<Exit> {
  const { policy, diagnostics } = await withUnread(root, await analyze(readBank(root)));
  tellDiagnostics(diagnostics);
  if (hasErrors(diagnostics)) return refuse(t('the bank has {tally}', { tally: tally(diagnostics) }));
  if (form === 'policy') writeJson(policy);
  else writeData(await watOf(policy));
  return Exit.Passed;
}

async function watch(root: string): Promise<Exit> {
  for await (const outcome of onBankChanges(root, announceWatch(), () => writeBundle(root))) {
    if (isFault(outcome)) reportFailure(outcome);
    else reportWrite(outcome);
  }
  return Exit.Passed;
}

function reportWrite(compilation: ProjectCompilation): Exit {
  const { diagnostics, found } = compilation;
  tellDiagnostics(diagnostics);
  if (!found)
    return refuse(
      t('the bank has {tally}, so {file} was left as it was', { tally: tally(diagnostics), file: BUNDLE_FILE }),
    );
  const compiled = remarked(t('compiled {path}', { path: BUNDLE_PATH }), found === 'same' && t('unchanged'));
  say(labelled(compiled, contents(compilation)));
  return Exit.Passed;
}

function reportCheck(compilation: ProjectCompilation): Exit {
  const { diagnostics, found } = compilation;
  tellDiagnostics(diagnostics);
  if (!found) return refuse(t('the bank has {tally}', { tally: tally(diagnostics) }));
  const path = BUNDLE_PATH;
  if (found === 'missing') return refuse(t('{path} is missing; run `reqbank compile`', { path }));
  if (found !== 'same') return refuse(t('{path} is stale or altered; run `reqbank compile`', { path }));
  say(labelled(t('{path} is up to date', { path }), contents(compilation)));
  return Exit.Passed;
}

function refuse(reason: string): Exit {
  tellLabelled('error', reason);
  return Exit.Failed;
}

function contents({ policy, diagnostics }: Analysis): string {
  const clauses = activeClauses(policy);
  const assertions = clauses.flatMap((clause) => clause.assertions);
  return phrases(
    t('{count} active {count:clause|clauses}', { count: clauses.length }),
    t('{count} {count:assertion|assertions}', { count: assertions.length }),
    tally(diagnostics),
  );
}

function tally(diagnostics: readonly Diagnostic[]): string {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - errors;
  const tallies = [
    errors > 0 && t('{count} {count:error|errors}', { count: errors }),
    warnings > 0 && t('{count} {count:warning|warnings}', { count: warnings }),
  ];
  const [first = '', second] = tallies.filter((each) => each !== false);
  return second ? t('{errors} and {warnings}', { errors: first, warnings: second }) : first;
}
