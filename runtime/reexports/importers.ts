// Finds the files that may call a name which stands for something else after a change. The kernel says which names
// matter, and only then is the project listed.

import { type ChangedExport, changedExports } from '../../grammars/reexports/exports.js';
import { Importers } from '../../grammars/reexports/importers.js';
import type { Modules } from '../../grammars/reexports/modules.js';
import { asAnnotation } from '../../grammars/text/names.js';
import { ExportChange } from '../../rules-stdlib/message-layout.js';
import type { FileChange } from '../change.js';
import type { Kernel } from '../kernel.js';
import { OutgoingMessage } from '../message.js';
import { spelled } from './spelling.js';
import type { ProbedVersion } from './version.js';

/** To read the exports of this many files costs more than to list the project. */
const MANY_EXPORTERS = 50;

/** A change, as it is against one parent. */
export interface ExportChanges {
  files: readonly FileChange[];
  /** The paths of those whose exports may have changed. */
  exporters: ReadonlySet<string>;
  /** A manifest says something else about where imports lead. */
  isRerouted: boolean;
  after: ProbedVersion;
  versionsFor(file: string): [Modules, Modules];
}

/** A new file is left out, since all its calls have been followed. */
export async function findImporters(kernel: Kernel, change: ExportChanges): Promise<string[]> {
  const { files, exporters, isRerouted, after, versionsFor } = change;
  const added = new Set(files.flatMap((file) => (file.before ? [] : (file.after?.path ?? []))));
  const hasOldFiles = async (): Promise<boolean> => (await after.modules()).some((path) => !added.has(path));
  if (exporters.size > MANY_EXPORTERS && !(await hasOldFiles())) return [];

  const renamed = files.flatMap(({ before, after }) =>
    before && after && exporters.has(after.path) ? before.path : [],
  );
  const exports = (
    await Promise.all(
      [...new Set([...exporters, ...renamed])].map(async (file) =>
        (await changedExports(file, ...versionsFor(file))).map((each) => ({ ...each, file })),
      ),
    )
  ).flat();
  const weights = kernel.request('weighExports', exportsMessage(exports));
  const weighty = exports.filter(() => weights.word() !== 0);
  if ((weighty.length === 0 && !isRerouted) || !(await hasOldFiles())) return [];

  const importers = new Importers(versionsFor);
  for (const { file, path } of weighty) importers.addExport(file, path);
  const modules = await Promise.all(
    (await after.modules()).map(async (file) => ({ file, text: await after.text(file) })),
  );
  return [...(await importers.among(modules, isRerouted))].filter((path) => !added.has(path)).sort();
}

function exportsMessage(exports: readonly ChangedExport[]): OutgoingMessage {
  const message = new OutgoingMessage();
  return message.list(exports, ({ path, before, after }) => {
    message.string(path.at(-1) ?? '');
    message.word(
      before.length === 0 ? ExportChange.Added : after.length === 0 ? ExportChange.Removed : ExportChange.Rebound,
    );
    for (const spellings of [before, after]) {
      // A caller writes this one itself, after a name of its own choice, whatever the module does.
      const all = [['_', ...path], ...spellings].flatMap((spelling) => [spelling, asAnnotation(spelling)]);
      message.list(all, (spelling) => message.string(spelled(spelling)));
    }
  });
}
