import { MessageReader, MessageWriter } from '../bytes/message';
import { ChangedFile } from '../change/file';
import { Baseline } from './baseline';
import { Comparison } from './comparison';
import { compareFindings, Finding } from './finding';
import { FixTrial, planTrials } from './fixes';
import { applyIgnores } from './ignores';
import { Inspection } from './inspection';
import { holdingAgainst } from './merge';

class Question {
  constructor(
    readonly id: i32,
    readonly inspection: Inspection,
    readonly comparison: Comparison,
  ) {}
}

/** One change, from its first file to its findings. Any number of questions may be out at once. */
export class Judgement {
  private readonly parents: Comparison[] = [new Comparison()];
  private readonly unasked: Question[] = [];
  private readonly unanswered: Map<i32, Question> = new Map<i32, Question>();
  private questionCount: i32 = 0;
  private findings: Finding[] | null = null;
  private trials: FixTrial[] = [];

  add(file: ChangedFile): void {
    const inspection = new Inspection(file);
    inspection.searchPaths();
    this.inspect(inspection, this.parents[this.parents.length - 1]);
  }

  nextParent(): void {
    this.parents.push(new Comparison());
  }

  nextQuestion(): MessageWriter | null {
    if (this.unasked.length === 0) return null;
    const question = this.unasked.pop();
    const message = new MessageWriter();
    message.word(question.id);
    question.inspection.writeQuestion(message);
    return message;
  }

  answer(message: MessageReader): void {
    const question = this.unanswered.get(message.word());
    this.unanswered.delete(question.id);
    question.inspection.readAnswer(message);
    question.comparison.add(question.inspection.tallies);
  }

  /** Finds and suppresses. Trying the fixes may raise more questions. */
  settle(baseline: Baseline): void {
    this.assertAnswered();
    let findings = findingsOf(this.parents[0]);
    for (let index = 1; index < this.parents.length; index++) {
      findings = holdingAgainst(findings, findingsOf(this.parents[index]));
    }
    baseline.apply(findings);
    this.findings = findings;

    this.trials = planTrials(findings);
    for (let index = 0; index < this.trials.length; index++) {
      this.inspect(new Inspection(this.trials[index].begin()), this.trials[index].comparison);
    }
  }

  conclude(): Finding[] {
    this.assertAnswered();
    for (let index = 0; index < this.trials.length; index++) this.trials[index].conclude();
    return this.findings as Finding[];
  }

  private inspect(inspection: Inspection, comparison: Comparison): void {
    inspection.searchContents();
    if (!inspection.needsFacts) {
      comparison.add(inspection.tallies);
      return;
    }
    const question = new Question(this.questionCount++, inspection, comparison);
    this.unasked.push(question);
    this.unanswered.set(question.id, question);
  }

  /** A host that skipped a question would get a verdict on part of the change. */
  private assertAnswered(): void {
    assert(this.unanswered.size === 0);
  }
}

function findingsOf(comparison: Comparison): Finding[] {
  const findings = comparison.conclude();
  applyIgnores(findings, comparison.ignores);
  return findings.sort(compareFindings);
}
