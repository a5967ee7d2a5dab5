import { isLeftover } from '../../system/files.js';
import { type Checkout, pathspec } from './checkout.js';
import { SUBMODULE } from './content.js';
import { ignoringIndexFlags } from './index-flags.js';
import { type RawPath, readablePath } from './names.js';
import { runGit, tryGit } from './run.js';
import { WorkingTree } from './working-tree.js';

/** Where one side of a file is to be found. */
export interface Version {
  /** From the top of the working tree. */
  path: RawPath;
  /** `undefined` where only the disk can tell. */
  mode?: string;
  /** The object that holds it; `undefined` for what is on disk. */
  id?: string;
}

export interface ListedFile {
  before?: Version;
  after?: Version;
  /** It is a repository of its own, with files that no commit of it holds. */
  isDirty?: boolean;
}

/** By path. */
export type Listing = Map<RawPath, ListedFile>;

const EMPTY_TREE = {
  sha1: '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  sha256: '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
};
const ABSENT = '000000';
const CHANGED = /^1 .. (?<submodule>....) \d+ (?<indexMode>\d+) (?<diskMode>\d+) \w+ (?<id>\w+) (?<path>.*)/s;
const UNMERGED = /^u .. .... \d+ \d+ \d+ (?<diskMode>\d+) \w+ \w+ \w+ (?<path>.*)/s;
const PLAIN = ['-z', '--no-renames', '--ignore-submodules=none'];

/** From a commit, or from nothing, to what `git commit` would record. An unmerged path is taken from disk. */
export function listStaged(checkout: Checkout, base: string | undefined, folder = ''): Promise<Listing> {
  const from = base ?? EMPTY_TREE[checkout.hash];
  return listRaw(checkout, ['diff-index', '--cached', '--ita-invisible-in-index', from], folder);
}

export function listCommitted(
  checkout: Checkout,
  base: string | undefined,
  commit: string,
  folder = '',
): Promise<Listing> {
  return listRaw(checkout, ['diff-tree', '-r', base ?? EMPTY_TREE[checkout.hash], commit], folder);
}

/** From the index to the working tree, untracked files included. */
export function listUnstaged(checkout: Checkout): Promise<Listing> {
  return ignoringIndexFlags(checkout, listStatus);
}

async function listStatus(checkout: Checkout): Promise<Listing> {
  const args = ['status', '--porcelain=v2', '--untracked-files=all', ...PLAIN, ...pathspec(checkout)];
  const listing: Listing = new Map();
  for (const record of await records(checkout, args)) {
    if (record.startsWith('? ')) {
      const isRepository = record.endsWith('/');
      const path = record.slice(2, isRepository ? -1 : undefined);
      if (!isLeftover(path))
        listing.set(path, { after: { path, mode: isRepository ? SUBMODULE : undefined }, isDirty: isRepository });
    } else if (record.startsWith('1 ') && record[3] !== '.') {
      const { submodule = '', indexMode, diskMode, id, path = '' } = CHANGED.exec(record)?.groups ?? {};
      // Of a submodule, three letters tell whether it has moved, has changed files, and has untracked ones.
      const after = version(path, diskMode, submodule.startsWith('S.') && diskMode === SUBMODULE ? id : undefined);
      listing.set(path, { before: version(path, indexMode, id), after, isDirty: /[MU]/.test(submodule) });
    } else if (record.startsWith('u ')) {
      const { diskMode, path = '' } = UNMERGED.exec(record)?.groups ?? {};
      listing.set(path, { after: version(path, diskMode) });
    }
  }
  return listing;
}

/** From a commit to the working tree. Only `git status` sees through a file that was touched but not changed. */
export async function listWorking(
  checkout: Checkout,
  base: string | undefined,
  unstaged: Promise<Listing>,
): Promise<Listing> {
  const from = base ?? EMPTY_TREE[checkout.hash];
  const [listing, later] = await Promise.all([listRaw(checkout, ['diff-index', '--cached', from]), unstaged]);
  if (listing.size === 0) return later;
  for (const [path, file] of later) {
    const earlier = listing.get(path);
    const { before } = earlier ?? file;
    const mayHaveMovedBack = earlier && before?.mode === SUBMODULE && file.after?.mode === SUBMODULE;
    const after = mayHaveMovedBack ? await checkedOutSubmodule(checkout, path) : file.after;
    if (before || after) listing.set(path, { before, after, isDirty: file.isDirty });
    else listing.delete(path);
  }
  return listing;
}

/** Every tracked file as added: from disk, unless a sparse checkout leaves it out. */
export async function listTracked(checkout: Checkout, folder = ''): Promise<Listing> {
  const listing: Listing = new Map();
  const disk = new WorkingTree(checkout.folder);
  for (const record of await records(checkout, ['ls-files', '-z', '--stage', '-t', ...pathspec(checkout, folder)])) {
    const tab = record.indexOf('\t');
    const [tag, mode, id] = record.slice(0, tab).split(' ');
    const path = record.slice(tab + 1);
    listing.set(path, {
      after: (tag === 'S' && !disk.has(path)) || mode === SUBMODULE ? { path, mode, id } : { path },
    });
  }
  return listing;
}

async function listRaw(checkout: Checkout, command: string[], folder = ''): Promise<Listing> {
  const fields = await records(checkout, [...command, '--raw', '--no-abbrev', ...PLAIN, ...pathspec(checkout, folder)]);
  const listing: Listing = new Map();
  for (let index = 0; index + 1 < fields.length; index += 2) {
    const [oldMode, newMode, oldId, newId, status] = (fields[index] ?? '').slice(1).split(' ');
    const path = fields[index + 1] ?? '';
    const after = status === 'U' ? { path } : version(path, newMode, newId);
    listing.set(path, { before: version(path, oldMode, oldId), after });
  }
  return listing;
}

async function checkedOutSubmodule(checkout: Checkout, path: RawPath): Promise<Version> {
  const { status, stdout } = await tryGit(checkout, [`--git-dir=${readablePath(path)}/.git`, 'rev-parse', 'HEAD']);
  return { path, mode: SUBMODULE, id: status === 0 ? stdout.toString().trim() : undefined };
}

async function records(checkout: Checkout, args: string[]): Promise<string[]> {
  return (await runGit(checkout, args)).toString('latin1').split('\0').slice(0, -1);
}

function version(path: RawPath, mode: string | undefined, id?: string): Version | undefined {
  return mode === ABSENT ? undefined : { path, mode, id };
}
