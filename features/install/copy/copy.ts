// The project's own copy of reqbank, in `.harness/`. Other tools use that name too, and their files stay.

import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import compare from 'semver/functions/compare.js';
import { sha256 } from '../../../project/system/digest.js';
import { accessFault, readIfPresent } from '../../../project/system/files.js';
import { isWithin, realPath } from '../../../project/system/paths.js';
import { t } from '../../../rules-stdlib/locale/index.js';
import { Fault } from '../../../runtime/fault.js';
import { ManagedBlock } from '../managed-block.js';
import { CLI_PROGRAM, COPY_DIRECTORY, type InstallReport } from '../target.js';
import { TextFile } from '../text-file.js';
import type { Build } from './build.js';
import { MANIFEST_FILE, MANIFEST_FORMAT, type Manifest, readManifest } from './manifest.js';
import { copyFolder, recoverFolder, swapFolder } from './swap.js';

const BLOCK = ManagedBlock.named('reqbank');
const GIT_FILES = ['.gitignore', '.gitattributes'];
const LEGACY_PATHS = ['bin/harness.mjs', 'engine', 'VERSION', 'CHANGELOG.md'];

/** An older reqbank would quietly take a whole team back. */
export function assertNoDowngrade(root: string, { version }: Build): void {
  const installed = readManifest(join(root, COPY_DIRECTORY))?.version;
  if (!installed || compare(installed, version) <= 0) return;
  throw new Fault(
    'installation',
    t('this is reqbank {version}, and the project uses {installed}', { version, installed }),
    t("run the project's own copy: `node {program} init`; to go back to {version}, uninstall first", {
      program: CLI_PROGRAM,
      version,
    }),
  );
}

export function installCopy(build: Build, report: InstallReport): void {
  const folder = realPath(join(report.target.root, COPY_DIRECTORY));
  try {
    recoverFolder(folder);
    const files = contentsOf(build, folder);
    if ([...files].every(([path, content]) => readIfPresent(join(folder, path))?.equals(Buffer.from(content)))) return;

    const existed = existsSync(folder);
    if (installedPaths(folder).length === 0) backUpNamesakes(files, folder, report);
    leave(folder);
    swapFolder(folder, (staged) => {
      if (existed) {
        copyFolder(folder, staged);
        deletePaths(staged, [...installedPaths(folder), ...files.keys()]);
      }
      for (const [path, content] of files) {
        mkdirSync(dirname(join(staged, path)), { recursive: true });
        writeFileSync(join(staged, path), content, { mode: path.startsWith('bin/') ? 0o755 : 0o644 });
      }
    });
    report.record(existed ? 'updated' : 'created', join(report.target.root, COPY_DIRECTORY));
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? accessFault('write', folder, error) : error;
  }
}

/** `known` are the paths to remove where the copy has lost its manifest. */
export function removeCopy(known: readonly string[], report: InstallReport): void {
  const folder = join(report.target.root, COPY_DIRECTORY);
  const paths = installedPaths(folder, known);
  if (paths.length === 0) return;
  leave(folder);
  report.record('removed', folder);
  try {
    deletePaths(folder, paths);
    for (const name of GIT_FILES) {
      const file = new TextFile(join(folder, name));
      const rest = BLOCK.remove(file.text);
      if (rest.trim() === '') rmSync(file.path, { force: true });
      else file.save(rest, report);
    }
    if (readdirSync(folder).length === 0) rmSync(folder, { recursive: true });
    else report.notes.push(t("{folder}/ still holds files that are not reqbank's", { folder: COPY_DIRECTORY }));
  } catch (error) {
    throw accessFault('write', folder, error);
  }
}

function contentsOf({ version, source, files }: Build, folder: string): Map<string, Uint8Array | string> {
  const paths = [...files.keys()].sort();
  const manifest: Manifest = {
    format: MANIFEST_FORMAT,
    name: 'reqbank',
    version,
    source: source.kind === 'local' ? (readManifest(folder)?.source ?? source) : source,
    files: Object.fromEntries(paths.map((path) => [path, sha256(files.get(path) ?? '')])),
  };
  // Git lets these two outrank whatever the folders above say of `bin/`, `*.br`, line ends or large-file filters.
  const ours = [...GIT_FILES, MANIFEST_FILE, ...paths];
  const folders = [...new Set(paths.map(dirname))].filter((path) => path !== '.').map((path) => `${path}/`);
  const unignored = [...folders, ...ours].map((path) => `!/${path}`);
  const verbatim = ours.map((path) => `/${path} -text -filter -ident !working-tree-encoding linguist-generated`);
  const withBlock = (name: string, lines: string[]): [string, string] => [
    name,
    BLOCK.put(new TextFile(join(folder, name)).text, lines),
  ];
  return new Map([
    ...files,
    [MANIFEST_FILE, `${JSON.stringify(manifest, null, 2)}\n`],
    withBlock('.gitignore', unignored),
    withBlock('.gitattributes', verbatim),
  ]);
}

/** In a folder that is another tool's alone. Git's files only gain a block, and lose nothing. */
function backUpNamesakes(files: Build['files'], folder: string, report: InstallReport): void {
  for (const [path, content] of files) {
    const isReplaced = readIfPresent(join(folder, path))?.equals(Buffer.from(content)) === false;
    if (isReplaced && !GIT_FILES.includes(path)) new TextFile(join(folder, path)).backUp(report);
  }
}

function installedPaths(folder: string, known: readonly string[] = []): string[] {
  const manifest = readManifest(folder);
  if (manifest) return [...Object.keys(manifest.files), MANIFEST_FILE];
  if (existsSync(join(folder, 'reqbank.cjs'))) return [...known, MANIFEST_FILE];
  return existsSync(join(folder, 'bin/harness.mjs')) ? LEGACY_PATHS : [];
}

function deletePaths(folder: string, paths: readonly string[]): void {
  for (const path of paths) {
    const parent = realPath(dirname(join(folder, path)));
    if (!isWithin(realPath(folder), parent)) continue;
    rmSync(join(folder, path), { recursive: true, force: true });
    if (path.includes('/') && existsSync(parent) && readdirSync(parent).length === 0) rmdirSync(parent);
  }
}

/** A process cannot stay in a folder that is about to go. */
function leave(folder: string): void {
  if (isWithin(folder, process.cwd())) process.chdir(dirname(folder));
}
