import { Reply, RULE_SECTION } from '../rules-stdlib/layout.js';
import type { Bundle, BundledClause } from './bundle.js';
import type { IncomingMessage } from './message.js';

/** Takes the ids of test cases, and tells of each whether it passed. One that it leaves out was not run. */
export type TestRunner = (ids: string[]) => Promise<ReadonlyMap<string, boolean>>;

/** What the host knows about a finding that the kernel cannot settle alone. */
export interface HostReply {
  reply: Reply;
  /** For a flip under a strong path: the clause that it is told under, and the condition. */
  clause?: BundledClause;
  condition?: string;
  /** The test case that was not run. */
  unverified?: string;
}

export async function replyTo(message: IncomingMessage, bundle: Bundle, runTests?: TestRunner): Promise<HostReply[]> {
  const awaited = message.list(() => {
    const place = message.word();
    const test = place < bundle.count(RULE_SECTION) ? bundle.rule(place).pattern : undefined;
    return { test, path: message.string(), text: message.string() };
  });
  const tests = [...new Set(awaited.flatMap(({ test }) => test ?? []))];
  const results = tests.length > 0 ? await runTests?.(tests) : undefined;

  const replies: HostReply[] = [];
  for (const { test, path, text } of awaited) {
    replies.push(test === undefined ? await clauseFor(bundle, path, text) : testReply(test, results?.get(test)));
  }
  return replies;
}

function testReply(test: string, hasPassed: boolean | undefined): HostReply {
  if (hasPassed === undefined) return { reply: Reply.Unknown, unverified: test };
  return { reply: hasPassed ? Reply.TestPassed : Reply.TestFailed };
}

async function clauseFor(bundle: Bundle, path: string, condition: string): Promise<HostReply> {
  const { recall } = await import('./recall/recall.js');
  const clause = recall(bundle, { text: condition, paths: [path] }).hits.find((hit) => hit.byStrongPath);
  return clause ? { reply: Reply.Clause, clause, condition } : { reply: Reply.Unknown };
}
