import { existsSync } from 'node:fs';
import { addPacks, choosePack, findWorkingRoot, type Pack, readPacks } from '../../features/authoring/index.js';
import { bankPath, findProjectRoot } from '../../project/rules/bank.js';
import { commaList, type PlainMessage, t } from '../../rules-stdlib/locale/index.js';
import { Fault } from '../../runtime/fault.js';
import { sayEdited } from '../report/edited.js';
import { REPORT_FORMAT } from '../report/json.js';
import { Exit, say, tellNotes, writeJson } from '../terminal/index.js';

interface PackFlags {
  as?: string;
  json?: boolean;
}

export function run(flags: PackFlags, action: string, names: string[]): Promise<Exit> {
  if (action === 'list' && names.length === 0) return list(flags);
  if (action === 'add' && names.length > 0) return add(flags, names);
  throw new Fault(
    'usage',
    t('pack takes `list`, or `add` and the packs to add'),
    t('such as `reqbank pack add secrets`'),
  );
}

async function list({ json }: PackFlags): Promise<Exit> {
  const root = await findWorkingRoot();
  const all = readPacks();
  const packs = [...new Map(all.map(({ name, summary }) => [name, summary]))].map(([name, summary]) => ({
    name,
    summary,
    variants: all.flatMap((pack) => (pack.name === name && pack.variant) || []),
    added: existsSync(bankPath(root, 'modules', name)),
  }));
  const width = Math.max(...packs.map(({ name }) => name.length));
  const lines = packs.map(({ name, summary, variants, added }) => {
    const remarks = [
      ...(variants.length > 0 ? [`(${variants.join(', ')})`] : []),
      ...(added ? [t('[in the bank]')] : []),
    ];
    // It comes from Markdown, so a test, and not its type, sees to its translation.
    return [`${name.padEnd(width)} `, t(summary as PlainMessage), ...remarks].join(' ');
  });
  if (json) writeJson({ format: REPORT_FORMAT, packs });
  else say(lines.join('\n'));
  return Exit.Passed;
}

async function add({ as, json }: PackFlags, names: readonly string[]): Promise<Exit> {
  if (as !== undefined && names.length > 1)
    throw new Fault('usage', t('--as names one module'), t('add the packs one by one'));
  const root = findProjectRoot();
  const chosen = [...new Set(names)]
    .map((name) => choosePack(root, name))
    .map((pack): [Pack, string] => [pack, as ?? pack.name]);
  const edited = await addPacks(root, chosen);
  const modules = chosen.map(([, module]) => module);
  const labels = chosen.map(([{ variant }, module]) =>
    variant ? t('{module} (for {variant})', { module, variant }) : module,
  );
  if (json) writeJson({ format: REPORT_FORMAT, modules, written: edited.written });
  else sayEdited(t('added {packs} to the bank', { packs: commaList(labels) }), edited);
  tellNotes([
    t('the rules are now yours to edit; `reqbank test {module} --history 100` shows their noise here', {
      module: modules[0] ?? '',
    }),
  ]);
  return Exit.Passed;
}
