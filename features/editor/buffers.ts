// Open files: which project each is in, and the edits that saving them would make.

import { dirname, join } from 'node:path';
import { type Bank, isBankFile } from '../../compiler/model/bank.js';
import { isValidText, textOf } from '../../grammars/text/encoding.js';
import { diskSnapshot } from '../../project/changes/disk.js';
import { openCheckout } from '../../project/changes/git/checkout.js';
import { gitFailed, tryGit } from '../../project/changes/git/run.js';
import { nearestProject } from '../../project/rules/bank.js';
import { BANK_FOLDER } from '../../project/rules/files.js';
import { checkoutTop, pathIn, realPath } from '../../project/system/paths.js';
import { t } from '../../rules-stdlib/locale/index.js';
import type { FileChange } from '../../runtime/change.js';

/** The text of each open file, by its path from the project's root. */
export type Buffers = ReadonlyMap<string, string>;

export function isBankPath(path: string): boolean {
  return path.startsWith(BANK_FOLDER) && isBankFile(path.slice(BANK_FOLDER.length));
}

export function withBuffers(saved: Bank, buffers: Buffers): Bank {
  const bank = new Map(saved);
  for (const [path, text] of buffers) if (isBankPath(path)) bank.set(path.slice(BANK_FOLDER.length), text);
  return bank;
}

/** The nearest project above a file. Links are followed as a save would, but the bank keeps a file that it links to. */
export function locate(file: string): { root: string; path: string } | undefined {
  const [named, real] = [file, realPath(file)].map((each) => {
    const root = nearestProject(dirname(each));
    return root === undefined ? undefined : { root: realPath(root), path: pathIn(root, each) };
  });
  const place = named && isBankPath(named.path) ? named : real;
  return place?.path.split('/').includes('.git') ? undefined : place;
}

/** `unjudged` has the reason for each buffer that is left out. The rules count as they are saved, so they make no edit. */
export async function editsOf(
  root: string,
  buffers: Buffers,
): Promise<{ edits: FileChange[]; unjudged: Map<string, string> }> {
  const sources = [...buffers].filter(([path]) => !path.startsWith(BANK_FOLDER));
  const paths = sources.map(([path]) => path);
  const [unjudged, saved] = await Promise.all([unseenByGit(root, paths), diskSnapshot(root).read(paths)]);
  const edits: FileChange[] = [];
  for (const [path, text] of sources) {
    const content = saved.get(path) ?? undefined;
    if (unjudged.has(path) || (content !== undefined && isSameText(textOf(content), text))) continue;
    // The editor has decoded it in a way that reqbank cannot, so every line beyond ASCII would look new.
    if (content !== undefined && !isValidText(content)) {
      unjudged.set(path, t('this file is not UTF-8, so it is judged only as it is saved'));
    } else {
      edits.push({ before: content === undefined ? undefined : { path, content }, after: { path, content: text } });
    }
  }
  return { edits, unjudged };
}

/** An editor evens out line ends and adds a last one as it opens a file, and to open a file is not to change it. */
function isSameText(saved: string, open: string): boolean {
  const evened = (text: string): string => text.replace(/\r\n?/g, '\n').replace(/^\ufeff|\n$/g, '');
  return evened(saved) === evened(open);
}

async function unseenByGit(root: string, paths: readonly string[]): Promise<Map<string, string>> {
  const top = checkoutTop(root);
  const nested = paths.filter((path) => checkoutTop(dirname(join(root, path))) !== top);
  const own = paths.filter((path) => !nested.includes(path));
  const args = ['check-ignore', '-z', '--stdin'];
  const input = Buffer.from(own.map((path) => `./${path}\0`).join(''));
  const result = await tryGit({ ...(await openCheckout(root)), folder: root }, args, input);
  // Status 1 only says that none is ignored.
  if (result.status !== 0 && result.status !== 1) throw gitFailed(args, result);
  const ignored = result.stdout.toString().split('\0').slice(0, -1);
  return new Map([
    ...nested.map((path) => [path, t('this file is in a repository of its own, so it is not judged')] as const),
    ...ignored.map((path) => [path.slice('./'.length), t('git ignores this file, so it is not judged')] as const),
  ]);
}
