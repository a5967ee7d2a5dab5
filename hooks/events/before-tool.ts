import { fixesIn, type Judgement, judgeEdit, reachOf } from '../../project/edits/judge-edit.js';
import { keepOriginals } from '../../project/edits/landed.js';
import { type EditedFile, rebuild } from '../../project/edits/rebuild.js';
import { fixedTexts, leavesFixed } from '../../project/edits/rewrite.js';
import { isBlocking, isOpen } from '../../project/finding-keys.js';
import type { Finding } from '../../runtime/decision.js';
import type { Answer, Fields } from '../event.js';
import { clausesOf, type Occasion, STATE_LOST, verdictOf } from '../occasion.js';
import { described, fitted, gathered } from '../wording.js';
import { markShell, warnings } from './tool.js';

export async function beforeTool(occasion: Occasion): Promise<Answer> {
  const { workspace, event } = occasion;
  const { tool } = event;
  const reach = tool?.edit && reachOf(workspace, tool.edit);
  if (workspace.conversationId !== undefined) await occasion.enter([occasion.here, ...(reach?.projects ?? [])], false);
  if (!tool?.edit || !reach) return markShell(occasion, 'shell-start');

  const files = rebuild(tool.edit, reach.targets);
  const judgements = await judgeEdit(workspace, reach, files, 'before');
  const answer = await answerFor(occasion, files, judgements);
  const isDenied = answer.ruling?.kind === 'deny';
  if (!isDenied) await workspace.attempt(STATE_LOST, () => keepOriginals(workspace, files));
  for (const { project, paths, findings } of judgements) {
    const entry = {
      tool: tool.name,
      decision: answer.ruling?.kind ?? 'allow',
      recall_ids: clausesOf(findings),
      conflict_ids: clausesOf(findings.filter(isBlocking)),
      recall_path_candidates: paths,
    };
    await occasion.log(project, { event: 'PreToolUse', ...entry }, findings);
  }
  return answer;
}

async function answerFor(occasion: Occasion, files: EditedFile[], judgements: Judgement[]): Promise<Answer> {
  const { agent, workspace } = occasion;
  const findings = gathered(occasion.here, judgements).filter(isOpen);
  const verdict = verdictOf(findings);
  if (verdict === 'allow' || verdict === 'warn') return { context: warnings(occasion, findings) };
  if (verdict === 'modify') {
    const input = await workspace.attempt('the fix was not applied', () => rewrite(occasion, files, judgements));
    if (input) return { ruling: { kind: 'rewrite', input }, context: toldOfRewrite(occasion, findings) };
  }

  // A review that also holds a fix is denied: the user's approval would land the text unfixed.
  const isForReview = !findings.some(isBlocking);
  const records = described(findings.toSorted((left, right) => Number(isBlocking(right)) - Number(isBlocking(left))));
  if (isForReview && agent.asks) {
    const reason = fitted(
      ["reqbank: the project's rules want a person to approve this edit."],
      records,
      [],
      agent.room,
    );
    return { ruling: { kind: 'ask', reason }, context: warnings(occasion, findings) };
  }
  const opening = isForReview
    ? "reqbank: this edit was not made, because the project's rules want a person to review it."
    : "reqbank: this edit was not made, because it breaks the project's rules.";
  return {
    ruling: { kind: 'deny', reason: fitted([opening], records, wayForward(findings, isForReview), agent.room) },
  };
}

/** The tool's input with the fixes in it, once that is shown to leave the fixed files and to pass. */
async function rewrite(occasion: Occasion, files: EditedFile[], judgements: Judgement[]): Promise<Fields | undefined> {
  const { agent, workspace, event } = occasion;
  if (event.tool?.kind !== 'edit' || !agent.rewrites(event.tool)) return undefined;
  const fixes = fixesIn(judgements);
  const texts = fixedTexts(event.tool.edit, files, fixes);
  if (!texts) return undefined;
  const { input, edit } = event.tool.withTexts(texts);
  const reach = reachOf(workspace, edit);
  const rewritten = rebuild(edit, reach.targets);
  if (!leavesFixed(rewritten, files, fixes)) return undefined;
  // A bank has tried its own fixes. It has not tried those of another bank that covers the file.
  const again = judgements.length > 1 ? await judgeEdit(workspace, reach, rewritten, 'before') : [];
  const verdict = verdictOf(again.flatMap(({ findings }) => findings));
  return verdict === 'allow' || verdict === 'warn' ? input : undefined;
}

function toldOfRewrite(occasion: Occasion, findings: readonly Finding[]): string[] {
  const opening = "reqbank: your edit was rewritten to keep to the project's rules, so the file has these fixes in it.";
  const room = { ...occasion.agent.room, limit: occasion.agent.room.limit / 2 };
  return [fitted([opening], described(findings.filter(isBlocking)), [], room), ...warnings(occasion, findings)];
}

function wayForward(findings: readonly Finding[], isForReview: boolean): string[] {
  if (isForReview)
    return ['Show the user this edit and ask them to review it and make it. Do not make it by other means.'];
  const isRemoval = findings.some((finding) => isBlocking(finding) && finding.cause === 'removed');
  return [
    'Change the edit so that it keeps to these clauses, and try again.',
    ...(isRemoval ? ['To move code, write it in its new place first, and then take it out here.'] : []),
    'If the task cannot be done within them, stop and ask the user.',
  ];
}
