// The host's part in resolving imports for `forbid-import`: it says where an import leads, and answers the kernel's
// requests about files that the change leaves alone. It never decides what is forbidden, or what is followed.

import type { Facts, Subject } from '../../grammars/facts.js';
import { moduleSystemOf } from '../../grammars/flow/sources.js';
import type { GrammarAssets } from '../../grammars/manifest.js';
import { changesRouting } from '../../grammars/semantic/routing.js';
import { textOf } from '../../grammars/text/encoding.js';
import { AFTER_VERSION } from '../../rules-stdlib/message-layout.js';
import type { FileChange, FileVersion, ProjectFiles } from '../change.js';
import { readTraces, type Trace } from '../flow/traces.js';
import { Version } from '../flow/version.js';
import type { Kernel } from '../kernel.js';
import { OutgoingMessage } from '../message.js';
import { ImportReader, namesToResolve } from './reader.js';
import { Resolution } from './resolution.js';

export interface ImportInputs {
  project: ProjectFiles | undefined;
  /** Changes that the project may lack. */
  edits: readonly FileChange[];
  /** What tells each parent from the project. It is complete by the time that a parent is asked about. */
  parents: readonly (readonly FileChange[])[];
  readAsset: GrammarAssets;
  beforeParsing?: () => Promise<void>;
}

export class ProjectImports {
  private readonly after: Version;
  private readonly resolutions = new Map<number, Resolution>();

  constructor(private readonly inputs: ImportInputs) {
    this.after = Version.after(inputs.edits, inputs.project);
  }

  /**
   * Where the file's imports lead, a line for each. A relative import wakes its rule by its own words and those of the
   * file's path, so it needs no look at the project.
   */
  async targetsOf({ path, content }: FileVersion): Promise<string> {
    const { imports = [] } = moduleSystemOf(path)?.outline(path, textOf(content ?? '')) ?? {};
    const names = imports.filter((name) => !name.startsWith('/'));
    if (names.length === 0) return '';
    const targets = await this.resolution(AFTER_VERSION).with((resolve) => names.map((name) => resolve(path, [name])));
    return targets
      .flatMap(({ resolved }) => resolved)
      .join('\n')
      .normalize();
  }

  async resolveSites(subjects: readonly Subject[], facts: readonly Facts[]): Promise<void> {
    for (const [side, { path, queries }] of subjects.entries()) {
      const version = queries.find(({ topic, depth }) => topic === 'import' && depth)?.depth;
      const answers = facts[side]?.answers.filter((_, at) => queries[at]?.topic === 'import') ?? [];
      const [sites = []] = answers;
      if (!version || sites.length === 0) continue;
      const targets = await this.resolution(version).with((resolve) =>
        sites.map((site) => resolve(path, namesToResolve(path, site))),
      );
      for (const same of answers) for (const [at, site] of same.entries()) site.resolved = targets[at]?.resolved;
    }
  }

  async follow(kernel: Kernel, followsChains: boolean): Promise<void> {
    const { parents, beforeParsing } = this.inputs;
    const rerouted = parents.map((files) => files.some(changesRouting));
    if (!followsChains && !rerouted.includes(true)) return;
    const opening = rerouted.reduce((message, flag) => message.word(Number(flag)), new OutgoingMessage());
    const reader = new ImportReader(this.inputs, (version) => this.resolution(version));
    for (let message = kernel.followImports(opening); message; message = kernel.followImports(opening)) {
      const requests = message.list(() => ({ code: message.word(), version: message.word(), path: message.string() }));
      // A hook checks its deadline here.
      await beforeParsing?.();
      await reader.prepare(requests);
      for (const [index, request] of requests.entries())
        kernel.send('supplyImports', await reader.answer(request, new OutgoingMessage().word(index)));
    }
  }

  traces(kernel: Kernel): (Trace | undefined)[] {
    return readTraces(kernel.receive('traces'));
  }

  private resolution(version: number): Resolution {
    const known = this.resolutions.get(version);
    if (known) return known;
    const files = this.inputs.parents[version - AFTER_VERSION - 1];
    const resolution = new Resolution(files ? this.after.before(files) : this.after);
    this.resolutions.set(version, resolution);
    return resolution;
  }
}
