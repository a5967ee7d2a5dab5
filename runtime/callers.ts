// Keeps the files of a change that a re-export may lead through. The kernel says when a verdict depends on one, and
// only then is `reexports/` loaded and the project looked at.

import { canReexport, isManifest } from '../grammars/text/import-changes.js';
import type { Answers } from './answers.js';
import type { Change, FileChange } from './change.js';
import { fileMessage } from './files.js';
import type { Kernel } from './kernel.js';
import type { Parent, Reexports } from './reexports/index.js';

/** A larger change is taken in batches, so that memory does not grow with it. Each sees the others as already made. */
const BYTES_IN_BATCH = 32 << 20;

export class Callers {
  /** The files that were judged only for what they import. */
  readonly untouched = new Set<string>();
  private readonly parents: Parent[] = [];
  private bytes = 0;
  private hasManifest = false;
  private reexports?: Reexports;

  constructor(
    private readonly kernel: Kernel,
    private readonly change: Change,
  ) {}

  get isFull(): boolean {
    return this.bytes > BYTES_IN_BATCH;
  }

  /** Whether its imports can be followed. */
  note(file: FileChange, parent: number): boolean {
    const { before, after } = file;
    const path = (after ?? before)?.path ?? '';
    const isModule = canReexport(path);
    if (!isModule && !isManifest(path)) return false;
    this.hasManifest ||= !isModule;
    this.parents[parent] ??= { files: [], earlier: [], exporters: new Set() };
    this.parents[parent].files.push(file);
    this.bytes += (before?.content?.length ?? 0) + (after?.content?.length ?? 0);
    return isModule;
  }

  async endBatch(answers: Answers): Promise<void> {
    await this.judgeWaiting(answers);
    this.takeExporters();
    for (const { files, earlier, exporters } of this.parents.filter(Boolean)) {
      for (const file of files.splice(0)) {
        const path = (file.after ?? file.before)?.path ?? '';
        // The project has the text of a new file.
        if (!file.before) earlier.push({ after: { path, content: null } });
        else if (exporters.has(path) || isManifest(path)) earlier.push(file);
      }
    }
    this.bytes = 0;
    this.reexports = undefined;
  }

  /** Ends the last batch, and has the files judged whose imports the change may have given another meaning. */
  async finish(answers: Answers): Promise<void> {
    await this.judgeWaiting(answers);
    if (!this.takeExporters() && !(this.hasManifest && this.kernel.judgesImporters)) return;
    for await (const { file, parent, isUntouched } of (await this.open()).importers(this.kernel)) {
      this.kernel.addImporter(await fileMessage(file), parent, isUntouched);
      if (isUntouched && file.after) this.untouched.add(file.after.path);
      this.bytes += 2 * (file.after?.content?.length ?? 0);
      if (!this.isFull) continue;
      await this.judgeWaiting(answers);
      this.bytes = 0;
    }
    await this.judgeWaiting(answers);
  }

  private async judgeWaiting(answers: Answers): Promise<void> {
    if (this.kernel.hasCallers) await this.supply();
    // A file in which a required call seems to be missing is asked about once it has been parsed.
    await answers.finish();
    if (!this.kernel.hasCallers) return;
    await this.supply();
    await answers.finish();
  }

  /** Whether there are any. */
  private takeExporters(): boolean {
    const message = this.kernel.poll('changedExporters');
    message?.list(() => this.parents[message.word()]?.exporters.add(message.string()));
    return message !== undefined;
  }

  private async supply(): Promise<void> {
    const { kernel } = this;
    for (let message = kernel.poll('followReexports'); message; message = kernel.poll('followReexports'))
      kernel.send('supplyReexports', await (await this.open()).answer(message));
  }

  private async open(): Promise<Reexports> {
    const { Reexports } = await import('./reexports/index.js');
    this.reexports ??= new Reexports(this.change.project, this.parents);
    return this.reexports;
  }
}
