// One project's open files, and the diagnostics that the editor has been given for it.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import {
  analyzeOpenBank,
  BufferJudge,
  type Buffers,
  type Drift,
  driftIn,
  driftOfSavedBank,
  isBankPath,
  type Judgement,
} from '../../features/editor/index.js';
import type { Analysis } from '../../project/rules/compile.js';
import { groupBy } from '../../project/system/group.js';
import { bankDiagnostic, failureDiagnostic, findingDiagnostic, noteDiagnostic, type Placed } from './diagnostics.js';
import { Texts } from './texts.js';

/** How long typing must pause before the work starts. */
const PAUSE_MILLISECONDS = 150;

export class Session {
  readonly judge: BufferJudge;
  private readonly documents = new Map<string, TextDocument>();
  private analyzed?: Promise<Analysis>;
  private judgement?: Judgement;
  /** Kept while it is stale, so that its diagnostics do not flicker at each save. */
  private drift?: Drift;
  private isDriftStale = true;
  private published = new Set<string>();
  /** Files with findings that are not open, which another program may put right. */
  private watched: string[] = [];
  private stamp?: string;
  private work = { done: Promise.resolve(), controller: new AbortController() };

  constructor(
    private readonly root: string,
    private readonly connection: Connection,
  ) {
    this.judge = new BufferJudge(root);
  }

  /** The file has been opened, or typed in. */
  open(path: string, document: TextDocument): void {
    this.documents.set(path, document);
    if (isBankPath(path)) this.analyzed = undefined;
    else this.judgement = undefined;
    this.restart();
  }

  close(path: string): void {
    this.documents.delete(path);
    this.reload();
  }

  /** Something has changed on disk. */
  reload(stamp = this.stamp): void {
    this.forget(stamp);
    this.restart();
  }

  async poll(): Promise<void> {
    if (this.documents.size === 0) return;
    const stamp = await this.judge.stamp(this.watched);
    if (stamp !== this.stamp) this.reload(stamp);
  }

  buffers(): Buffers {
    return new Map(Array.from(this.documents, ([path, document]) => [path, document.getText()]));
  }

  texts(): Texts {
    return new Texts(this.root, this.documents, this.judgement?.changes ?? []);
  }

  analysis(): Promise<Analysis> {
    this.analyzed ??= analyzeOpenBank(this.root, this.buffers());
    return this.analyzed;
  }

  /** The judgement of the text as it is now. Nothing if that could not be judged. */
  async settled(): Promise<Judgement | undefined> {
    const { work } = this;
    await work.done;
    return work === this.work ? this.judgement : this.settled();
  }

  private forget(stamp: string | undefined): void {
    this.stamp = stamp;
    this.analyzed = undefined;
    this.judgement = undefined;
    this.isDriftStale = true;
  }

  /** One piece of work runs at a time, and only the newest publishes. */
  private restart(): void {
    const earlier = this.work;
    earlier.controller.abort();
    const controller = new AbortController();
    const { signal } = controller;
    const refresh = async (): Promise<void> => {
      await earlier.done;
      await sleep(PAUSE_MILLISECONDS, undefined, { signal });
      const placed = this.documents.size > 0 ? await this.diagnose(signal) : [];
      if (signal.aborted) return;
      this.publish([...placed, ...this.driftDiagnostics()]);
      if (!this.isDriftStale || this.openBankFiles().length === 0) return;
      // This reads all the project's code, so the rest does not wait for it.
      this.isDriftStale = false;
      this.drift = await driftOfSavedBank(this.root);
      if (!signal.aborted) this.publish([...placed, ...this.driftDiagnostics()]);
    };
    const done = refresh().catch((error: unknown) => {
      if (!signal.aborted) this.publish([...this.documents.keys()].map((path) => failureDiagnostic(path, error)));
    });
    this.work = { done, controller };
  }

  private async diagnose(signal: AbortSignal): Promise<Placed[]> {
    // Taken first, so that a change during the work is seen by the next poll.
    const stamp = await this.judge.stamp(this.watched);
    if (stamp !== this.stamp) this.forget(stamp);
    const ofBank = (await this.analysis()).diagnostics.map(bankDiagnostic);
    try {
      const judgement = this.judgement ?? (await this.judge.judge(this.buffers(), signal));
      signal.throwIfAborted();
      this.judgement = judgement;
      const texts = this.texts();
      const found = judgement.findings.map((finding) => findingDiagnostic(finding, texts));
      this.watched = [...new Set(found.map(({ path }) => path))].filter((path) => !this.documents.has(path));
      const notes = judgement.notes.filter(({ path }) => !isBankPath(path)).map(noteDiagnostic);
      return [...ofBank, ...found, ...notes];
    } catch (error) {
      const sources = [...this.documents.keys()].filter((path) => !isBankPath(path));
      return [...ofBank, ...sources.map((path) => failureDiagnostic(path, error))];
    }
  }

  private openBankFiles(): string[] {
    return [...this.documents.keys()].filter(isBankPath);
  }

  /** None while no file of the bank is open, since they are not kept current then. */
  private driftDiagnostics(): Placed[] {
    const { drift } = this;
    const paths = this.openBankFiles();
    if (!drift || paths.length === 0) return [];
    const notes = paths.flatMap((path) => drift.notes.map((message) => noteDiagnostic({ path, message })));
    return [...driftIn(this.buffers(), drift).map(bankDiagnostic), ...notes];
  }

  /** Every open file gets an answer, and so does each file that no longer has anything wrong. */
  private publish(placed: readonly Placed[]): void {
    const texts = this.texts();
    const byUri = groupBy(placed, ({ path }) => texts.uriOf(path));
    const versions = new Map(Array.from(this.documents.values(), ({ uri, version }) => [uri, version]));
    for (const uri of new Set([...this.published, ...versions.keys(), ...byUri.keys()])) {
      const diagnostics = byUri.get(uri)?.map(({ diagnostic }) => diagnostic) ?? [];
      void this.connection.sendDiagnostics({ uri, version: versions.get(uri), diagnostics });
    }
    this.published = new Set(byUri.keys());
  }
}
