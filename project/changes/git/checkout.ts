import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { t } from '../../../rules-stdlib/locale/index.js';
import { Fault } from '../../../runtime/fault.js';
import { ignoreFault } from '../../system/attempt.js';
import { isWithin, realPath } from '../../system/paths.js';
import { type GitLocation, gitFailed, runGit, tryGit } from './run.js';

/** The working tree that holds a project. Git runs at its top, `folder`. */
export interface Checkout extends GitLocation {
  gitFolder: string;
  /** From the top to the project's root: empty, or ending in `/`. */
  prefix: string;
  /** `undefined` before the first commit. */
  head: string | undefined;
  shallow: boolean;
  hash: 'sha1' | 'sha256';
}

/** The first with `rev-parse --show-object-format`. */
const LEAST_GIT = '2.25';
const PATHSPEC_SWITCHES = /^GIT_(LITERAL|GLOB|NOGLOB|ICASE)_PATHSPECS$/;

export async function openCheckout(root: string): Promise<Checkout> {
  const { GIT_DIR, GIT_WORK_TREE, ...inherited } = process.env;
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(Object.entries(inherited).filter(([name]) => !PATHSPEC_SWITCHES.test(name))),
    GIT_OPTIONAL_LOCKS: '0',
    LC_ALL: 'C',
  };
  const found = await probe({ folder: root, env });
  const checkout = GIT_DIR || GIT_WORK_TREE ? await followVariables(root, env, found) : found;
  if (checkout) return checkout;
  throw new Fault(
    'no-repository',
    t('{root} is not in the working tree of a git repository', { root }),
    t('Run this inside a repository, create one with `git init`, or judge a patch with `--diff FILE`.'),
  );
}

/** For work that can do without git. */
export function checkoutIfAny(root: string): Promise<Checkout | undefined> {
  return openCheckout(root).catch(ignoreFault());
}

/**
 * Git starts a hook at the top of the working tree, and GIT_DIR and GIT_WORK_TREE are only right from there:
 * passed on as they are, they would make git take a package's folder for the top.
 */
async function followVariables(
  root: string,
  env: NodeJS.ProcessEnv,
  found: Checkout | undefined,
): Promise<Checkout | undefined> {
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  if (found && GIT_DIR && (GIT_WORK_TREE ?? '.') === '.') {
    const meanings = [resolve(GIT_DIR), resolve(found.folder, GIT_DIR)];
    if (meanings.some((folder) => realPath(folder) === realPath(found.gitFolder))) return found;
  }
  const named = await probe({ folder: process.cwd(), env: { ...env, GIT_DIR, GIT_WORK_TREE } });
  if (named && isWithin(named.folder, realPath(root))) {
    return probe({ folder: root, env: { ...env, GIT_DIR: named.gitFolder, GIT_WORK_TREE: named.folder } });
  }
  // The variables describe some other repository, and so does the index that came with them.
  return found && { ...found, env: { ...env, GIT_INDEX_FILE: undefined } };
}

async function probe(place: GitLocation): Promise<Checkout | undefined> {
  if (!existsSync(place.folder)) return undefined;
  const args = [
    ...['rev-parse', '--show-toplevel', '--absolute-git-dir', '--show-prefix', '--is-shallow-repository'],
    ...['--show-object-format', '--verify', '--quiet', 'HEAD'],
  ];
  const result = await tryGit(place, args);
  if (result.status !== 0 && /not a git repository|must be run in a work tree/.test(result.stderr)) return undefined;
  const [folder, gitFolder, prefix = '', shallow, hash, head] = result.stdout.toString().split('\n');
  // Status 1 only says that HEAD names no commit yet.
  if ((result.status !== 0 && result.status !== 1) || !folder || !gitFolder) throw gitFailed(args, result);
  // An older git prints the flag that it does not know.
  if (hash === '--show-object-format') throw oldGit();
  // Git has no other separator for these answers, and half a prefix would match no file.
  if (shallow !== 'true' && shallow !== 'false') {
    throw new Fault(
      'usage',
      t('{folder} has a line break in it', { folder: JSON.stringify(realPath(place.folder)) }),
      t('rename the folder'),
    );
  }
  return {
    folder,
    env: place.env,
    gitFolder,
    prefix,
    head: head || undefined,
    shallow: shallow === 'true',
    hash: hash === 'sha256' ? 'sha256' : 'sha1',
  };
}

function oldGit(): Fault {
  return new Fault(
    'git-failed',
    t('reqbank needs git {version} or later, and this one is older', { version: LEAST_GIT }),
    t('Update git.'),
  );
}

/** The commit that each name stands for. Names go through standard input, where none is an option or a file. */
export async function resolveCommits(checkout: Checkout, names: string[]): Promise<(string | undefined)[]> {
  if (names.length === 0) return [];
  const input = Buffer.from(names.map((name) => `${name.replace(/[\r\n]/g, ' ')}^{commit}\n`).join(''));
  const lines = (await runGit(checkout, ['cat-file', '--batch-check'], input)).toString().split('\n');
  return names.map((_, index) => /^([0-9a-f]+) commit \d+$/.exec(lines[index] ?? '')?.[1]);
}

/** The closing arguments that confine a git command to the project, or to one of its folders. */
export function pathspec(checkout: Checkout, folder = ''): string[] {
  const path = checkout.prefix + folder;
  return path ? ['--', `:(literal)${path}`] : ['--'];
}
