import { hashOf } from '../bytes/hash';
import { MessageReader, MessageWriter } from '../bytes/message';
import { compareSlices } from '../bytes/slice';
import { ChangedFile } from '../change/index';
import { Analysis } from '../flow/index';
import { Chains } from '../imports/index';
import { Header, RuleFlag } from '../layout';
import { compareFindings, Finding } from '../match/finding';
import { AFTER_VERSION, ImportUse, Level, Suppression } from '../message-layout';
import { Edit } from '../reexports/edit';
import { mayChangeExports } from '../reexports/exports';
import { header } from '../tables';
import { Baseline } from './baseline';
import { Caller, hasNewGap } from './callers';
import { Comparison } from './comparison';
import { importUse, SkippedFile, skippedFile } from './coverage';
import { FileScan, Wanted } from './file-scan';
import { FixTrial, planTrials } from './fixes';
import { readReplies, readWeakenings, writeAwaited } from './host';
import { markIgnored } from './ignores';
import { commonFindings } from './merge';

class Question {
  constructor(
    readonly id: i32,
    readonly scan: FileScan,
    readonly comparison: Comparison,
  ) {}
}

/** One change, from its first file to its findings. Any number of questions may be out at once. */
export class Judgement {
  private readonly parents: Comparison[] = [new Comparison()];
  private readonly unasked: Question[] = [];
  private readonly unanswered: Map<i32, Question> = new Map<i32, Question>();
  private callers: Caller[] = [];
  private askedCallers: Caller[] = [];
  /** Their paths are copies, or each would keep its file's text alive. */
  private readonly exporters: MessageWriter = new MessageWriter();
  private exporterCount: i32 = 0;
  private questionCount: i32 = 0;
  private findingsByParent: Finding[][] = [];
  findings: Finding[] | null = null;
  readonly skipped: SkippedFile[] = [];
  analysis: Analysis | null = null;
  chains: Chains | null = null;
  private readonly followsImports: bool = importUse() === ImportUse.Followed;
  private trials: FixTrial[] = [];

  constructor(private readonly isEdit: bool) {}

  add(file: ChangedFile): void {
    const comparison = this.register(file);
    this.enqueue(new FileScan(file, this.inactiveRules), comparison);
  }

  /** As `add`, but the file waits for `followReexports` where its verdict may depend on them. */
  addCaller(file: ChangedFile): void {
    const comparison = this.register(file);
    const edit = new Edit(file);
    if (mayChangeExports(file, edit)) this.noteExporter(file);
    const caller = Caller.of(file, edit, comparison);
    if (caller !== null) this.callers.push(caller);
    else this.enqueue(new FileScan(file, this.inactiveRules), comparison);
  }

  private noteExporter(file: ChangedFile): void {
    this.exporterCount++;
    this.exporters.word(this.parents.length - 1);
    this.exporters.string(file.after.exists ? file.after.givenPath : file.before.givenPath);
  }

  /** Null when there is none. */
  listExporters(): MessageWriter | null {
    if (this.exporterCount === 0) return null;
    const message = new MessageWriter();
    message.word(this.exporterCount);
    message.append(this.exporters.written());
    return message;
  }

  /** A file that may call a name which stands for something else now. A changed one has been judged without that. */
  addImporter(file: ChangedFile, parent: i32): void {
    const caller = Caller.ofImporter(file, this.parents[parent]);
    if (caller !== null) this.callers.push(caller);
  }

  get hasCallers(): bool {
    return this.callers.length > 0;
  }

  /** Null when there is nothing to ask about them. There may be questions then too. */
  followReexports(): MessageWriter | null {
    const waiting = this.callers;
    this.callers = [];
    for (let index = 0; index < waiting.length; index++) {
      if (waiting[index].prepare()) this.askedCallers.push(waiting[index]);
      else this.resume(waiting[index]);
    }
    if (this.askedCallers.length === 0) return null;
    const message = new MessageWriter();
    message.word(this.askedCallers.length);
    for (let index = 0; index < this.askedCallers.length; index++) {
      message.word(this.parents.indexOf(this.askedCallers[index].comparison));
      this.askedCallers[index].writeRequest(message);
    }
    return message;
  }

  supplyReexports(message: MessageReader): void {
    const asked = this.askedCallers;
    this.askedCallers = [];
    for (let index = 0; index < asked.length; index++) {
      if (asked[index].readAnswer(message)) this.resume(asked[index]);
      else this.callers.push(asked[index]);
    }
  }

  private resume(caller: Caller): void {
    if (caller.isImporter) this.judgeImporter(caller);
    else if (caller.scan !== null) this.finish(caller.scan as FileScan, caller.comparison);
    else this.enqueue(new FileScan(caller.file, this.inactiveRules), caller.comparison);
  }

  private judgeImporter(caller: Caller): void {
    if (!caller.isRerouted) return;
    const file = caller.file;
    if (!file.isUntouched) caller.comparison.forgetCalls(file.path);
    const wanted = file.isUntouched ? Wanted.CallRules | Wanted.Ignores : Wanted.CallRules;
    this.enqueue(new FileScan(file, this.inactiveRules, wanted), caller.comparison);
  }

  private register(file: ChangedFile): Comparison {
    const comparison = this.parents[this.parents.length - 1];
    const hasContent = (file.before.exists && file.before.isSearched) || (file.after.exists && file.after.isSearched);
    if (hasContent && header(Header.FlowRules) !== 0) comparison.files.push(file);
    if (file.importTargets !== null) {
      file.after.version = AFTER_VERSION;
      file.before.version = AFTER_VERSION + this.parents.length;
      // Only a chain of imports needs the file itself again.
      if (file.after.exists) comparison.importers.set(hashOf(file.path), this.followsImports ? file : null);
    }
    return comparison;
  }

  nextParent(): void {
    this.parents.push(new Comparison());
  }

  nextQuestion(): MessageWriter | null {
    if (this.unasked.length === 0) return null;
    const question = this.unasked.pop();
    const message = new MessageWriter();
    message.word(question.id);
    question.scan.writeQuestion(message);
    return message;
  }

  answer(message: MessageReader): void {
    const question = this.unanswered.get(message.word());
    this.unanswered.delete(question.id);
    question.scan.readAnswer(message);
    this.finish(question.scan, question.comparison);
  }

  /** Gives the flow rules a turn. Null once they are done, and then there may be questions. */
  explore(): MessageWriter | null {
    if (this.analysis === null)
      this.analysis = new Analysis(
        this.parents.map<ChangedFile[]>((parent) => parent.files),
        this.isEdit,
      );
    const analysis = this.analysis as Analysis;
    const requests = analysis.explore();
    for (let parent = 0; requests === null && parent < this.parents.length; parent++) {
      const untouched = analysis.reports[parent].untouched.values();
      this.parents[parent].flowFindings = analysis.reports[parent].findings;
      for (let index = 0; index < untouched.length; index++)
        this.enqueue(new FileScan(untouched[index], 0, Wanted.Ignores), this.parents[parent]);
    }
    return requests;
  }

  /** Gives the chains of imports a turn. Null once they are done, and then there may be questions. */
  followImports(message: MessageReader): MessageWriter | null {
    if (this.chains === null) this.chains = new Chains(this.inactiveRules);
    const chains = this.chains as Chains;
    for (let parent = chains.reports.length; parent < this.parents.length; parent++)
      chains.add(this.parents[parent].importers, message.word() !== 0);
    const requests = chains.follow();
    for (let parent = 0; requests === null && parent < this.parents.length; parent++) {
      const untouched = chains.reports[parent].untouched.values();
      this.parents[parent].importFindings = chains.reports[parent].findings;
      for (let index = 0; index < untouched.length; index++)
        this.enqueue(new FileScan(untouched[index], 0, Wanted.Ignores), this.parents[parent]);
    }
    return requests;
  }

  /** Finds what the change introduced and removed, and lists the findings that wait for the host. */
  compare(): MessageWriter {
    this.assertAnswered();
    this.findingsByParent = this.parents.map<Finding[]>((parent) => parent.conclude().sort(compareFindings));
    return writeAwaited(this.findingsByParent.flat());
  }

  /** Takes the host's replies, and suppresses. Trying the fixes may raise more questions. */
  settle(message: MessageReader): void {
    readReplies(message, this.findingsByParent.flat());
    const haveTestsPassed = message.word() !== 0;
    const weakenings = readWeakenings(message);
    const findings = this.commonToAllParents();
    suppress(findings, new Baseline(message));
    if (haveTestsPassed) lowerBlocks(findings);
    this.findings = findings.concat(weakenings).sort(compareFindings);

    this.trials = planTrials(findings);
    const inactive = RuleFlag.NeverInEdits | RuleFlag.OnStrongPaths | this.inactiveRules;
    for (let index = 0; index < this.trials.length; index++) {
      this.enqueue(new FileScan(this.trials[index].begin(), inactive), this.trials[index].comparison);
    }
  }

  conclude(): Finding[] {
    this.assertAnswered();
    for (let index = 0; index < this.trials.length; index++) this.trials[index].conclude();
    return this.findings as Finding[];
  }

  private commonToAllParents(): Finding[] {
    let common: Finding[] = [];
    for (let index = 0; index < this.parents.length; index++) {
      const findings = this.findingsByParent[index].filter((finding) => !finding.awaitsHost);
      markIgnored(findings, this.parents[index].ignores);
      common = index === 0 ? findings : commonFindings(common, findings);
    }
    return common;
  }

  private enqueue(scan: FileScan, comparison: Comparison): void {
    if (!scan.needsFacts) {
      this.finish(scan, comparison);
      return;
    }
    const question = new Question(this.questionCount++, scan, comparison);
    this.unasked.push(question);
    this.unanswered.set(question.id, question);
  }

  private finish(scan: FileScan, comparison: Comparison): void {
    if (scan.file.hasUnfollowedCalls && scan.matches.some((matches) => hasNewGap(matches))) {
      const caller = new Caller(scan.file, comparison);
      caller.scan = scan;
      this.callers.push(caller);
      return;
    }
    comparison.add(scan.matches);
    const skipped = comparison === this.parents[0] ? skippedFile(scan.file, this.inactiveRules) : null;
    if (skipped !== null && (scan.wanted === Wanted.All || !this.isNoted(skipped))) this.skipped.push(skipped);
  }

  private isNoted(file: SkippedFile): bool {
    for (let index = 0; index < this.skipped.length; index++) {
      if (compareSlices(this.skipped[index].path, file.path) === 0) return true;
    }
    return false;
  }

  private get inactiveRules(): RuleFlag {
    return this.isEdit ? RuleFlag.NeverInEdits : RuleFlag.OnlyInEdits;
  }

  /** A host that skipped a question would get a verdict on part of the change. */
  private assertAnswered(): void {
    assert(this.unanswered.size + this.callers.length + this.askedCallers.length === 0);
  }
}

function suppress(findings: Finding[], baseline: Baseline): void {
  const suppressible = findings.filter((finding) => !finding.rule.has(RuleFlag.GuardsRules));
  for (let index = 0; index < suppressible.length; index++) {
    const finding = suppressible[index];
    if (!finding.isIgnored) continue;
    if (finding.rule.has(RuleFlag.Locked)) finding.level = min(finding.level, Level.Review);
    else finding.suppression = Suppression.Ignore;
  }
  baseline.apply(suppressible);
}

function lowerBlocks(findings: Finding[]): void {
  for (let index = 0; index < findings.length; index++) {
    const finding = findings[index];
    if (!finding.rule.has(RuleFlag.Locked)) finding.level = min(finding.level, Level.Review);
  }
}
