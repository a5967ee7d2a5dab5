import { dirname, join } from 'node:path';
import type { FileChange, FileVersion } from '../../runtime/change.js';
import { isChanged } from '../changes/compose.js';
import { type EditTarget, versionOnDisk } from '../changes/edits/targets.js';
import { findingKey } from '../findings.js';
import { contentDigest, digestOf } from './conversation.js';
import type { Session } from './index.js';
import type { Judgement } from './judge-edit.js';

/** The first byte of a kept original. */
const [ABSENT, PRESENT] = [0, 1];

/** Keeps what an edit is about to replace. Most clients do not say afterwards. */
export function keepOriginals({ conversation }: Session, files: readonly FileChange[]): void {
  const keep = (path: string, original: Buffer): void => {
    // An edit that is tried again has left its original here, and replacing a file waits for the disk.
    if (!conversation.read(keptName(path))?.equals(original)) conversation.write(keptName(path), original);
  };
  for (const { before, after } of files) {
    if (before?.content) keep(before.path, Buffer.concat([Buffer.of(PRESENT), Buffer.from(before.content)]));
    if (after && after.path !== before?.path) keep(after.path, Buffer.of(ABSENT));
  }
}

/**
 * What an edit did, from the disk. `reported` is the client's word for what its one file held: `null` for a new one.
 * With neither that nor a kept original, the file is compared with the conversation's start.
 */
export async function landedFiles(
  session: Session,
  targets: readonly EditTarget[],
  reported: string | null | undefined,
): Promise<FileChange[]> {
  const originalOf = async (path: string): Promise<FileVersion | undefined> => {
    const kept = await session.attempt('state was not read', () => session.conversation.take(keptName(path)));
    if (reported !== undefined && targets.length === 1)
      return reported === null ? undefined : { path, content: reported };
    if (kept) return kept[0] === PRESENT ? { path, content: kept.subarray(1) } : undefined;
    const [project] = session.covering(dirname(path));
    return project && (await import('./since.js')).versionAtStart(session, project, path);
  };

  // By where each file ended up, the path that it began with.
  const sources = new Map<string, string>();
  for (const { path, destination } of targets) {
    const source = sources.get(path) ?? path;
    sources.delete(path);
    sources.set(destination, source);
  }
  const files: FileChange[] = [];
  for (const [destination, first] of sources) {
    // A path that was filled again keeps its original.
    const source = sources.has(first) ? destination : first;
    const [before, after] = [await originalOf(source), versionOnDisk(destination)];
    const overwritten = source === destination ? undefined : await originalOf(destination);
    if (overwritten) files.push({ before }, { before: overwritten, after });
    else files.push({ before, after });
  }
  return files.filter(isChanged);
}

/** Lets other conversations in this checkout know whose work it is. */
export function recordWrites(session: Session, { project, files, findings }: Judgement): void {
  const conversation = session.conversationIn(project);
  for (const { before, after } of files) {
    for (const path of new Set([before?.path, after?.path].filter((each) => each !== undefined))) {
      conversation.record({
        kind: 'write',
        path: join(project.root, path),
        digest: contentDigest(after?.path === path ? after : undefined),
        findings: findings.filter((finding) => finding.path === path).map((finding) => digestOf(findingKey(finding))),
      });
    }
  }
}

function keptName(path: string): string {
  return `original-${digestOf(path)}`;
}
