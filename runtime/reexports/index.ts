// The host's part in following re-exports for `forbid-call` and `require-call`: it says what other files call the names
// that a file imports. It reads only the files that those imports lead to, as text, and never sees a rule.

import { ReexportReader } from '../../grammars/reexports/index.js';
import type { Modules } from '../../grammars/reexports/modules.js';
import { changesRouting } from '../../grammars/semantic/routing.js';
import type { FileChange, ProjectFiles } from '../change.js';
import { editsTo } from '../edits.js';
import type { Kernel } from '../kernel.js';
import { type IncomingMessage, OutgoingMessage } from '../message.js';
import { findImporters } from './importers.js';
import { ProbedProject, sourceOf } from './project.js';
import { spelled } from './spelling.js';
import { ProbedVersion } from './version.js';

/** What tells one parent of a change from the project after it. */
export interface Parent {
  files: FileChange[];
  /** Of the batches before this one: the new files, without their text, and those that may reroute a name. */
  earlier: FileChange[];
  /** The paths of the files whose exports may have changed. */
  exporters: Set<string>;
}

interface Importer {
  file: FileChange;
  parent: number;
  isUntouched: boolean;
}

export class Reexports {
  private readonly reader = new ReexportReader();
  private readonly after: ProbedVersion;
  private readonly before: ProbedVersion[];
  private readonly project: ProbedProject;

  constructor(
    project: ProjectFiles | undefined,
    private readonly parents: readonly Parent[],
  ) {
    const made = editsTo('after', parents[0]?.files ?? []);
    this.project = new ProbedProject(project);
    this.after = new ProbedVersion(this.project, made);
    this.before = parents.map(({ files, earlier }) => {
      const undone = editsTo('before', [...earlier, ...files]);
      return new ProbedVersion(this.project, new Map([...made, ...undone]));
    });
  }

  async answer(request: IncomingMessage): Promise<OutgoingMessage> {
    const sides = request.list(() => {
      const [parent, names] = [request.word(), request.list(() => request.string())];
      return [this.before[parent] ?? this.after, this.after].map((version) => {
        return { version, names, path: request.string(), text: sourceOf(request.referencedBytes()) };
      });
    });
    await this.project.open();
    const answers = await Promise.all(
      sides.flat().map(({ path, text, names, version }) => this.reader.callees(path, text, names, version)),
    );
    const message = new OutgoingMessage();
    const write = (segments: string[]): void => void message.string(spelled(segments));
    for (const callees of answers) {
      message.list(callees, ({ word, imported, spellings }) =>
        message.string(word).list(imported, write).list(spellings, write),
      );
    }
    return message;
  }

  /** The files that may call a name which the change has given another meaning. */
  async *importers(kernel: Kernel): AsyncGenerator<Importer> {
    const { after, reader } = this;
    for (const [parent, before] of this.before.entries()) {
      const { files: latest = [], earlier = [], exporters = new Set<string>() } = this.parents[parent] ?? {};
      const files = [...earlier, ...latest];
      const isRerouted = files.some(changesRouting);
      if (exporters.size === 0 && !isRerouted) continue;
      await this.project.open();
      const versionsFor = (file: string): [Modules, Modules] => [
        reader.modulesFor(file, before),
        reader.modulesFor(file, after),
      ];
      const changed = new Map(files.map((file) => [file.after?.path, file]));
      for (const path of await findImporters(kernel, { files, exporters, isRerouted, after, versionsFor })) {
        const same = { path, content: await after.text(path) };
        yield { file: changed.get(path) ?? { before: same, after: same }, parent, isUntouched: !changed.has(path) };
      }
    }
  }
}
