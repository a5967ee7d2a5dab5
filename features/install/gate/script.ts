// The gate's lines in the script of a git hook.

import { chmodSync, existsSync, lstatSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { BANK_DIRECTORY } from '../../../compiler/model/bank.js';
import { shellWord } from '../../../grammars/shell/quote.js';
import { accessFault, rename } from '../../../project/system/files.js';
import { isWithin, realPath } from '../../../project/system/paths.js';
import { t } from '../../../rules-stdlib/locale/index.js';
import { isUsersScript, startsGate } from '../command-line.js';
import { CLI_PROGRAM, COPY_DIRECTORY, type InstallReport, type InstallTarget, sparseRemedy } from '../target.js';
import { TextFile } from '../text-file.js';
import { type GitHook, gateBlock, gateCommand } from './manager.js';

const SHEBANG = '#!/bin/sh\n';
const SET_ASIDE = '.before-reqbank';
const chainOf = (hook: GitHook): string =>
  `earlier="$(dirname "$0")/${hook}${SET_ASIDE}"\n[ ! -x "$earlier" ] || exec "$earlier" "$@"\n`;
/** As one script that serves every hook does. */
const READS_OWN_NAME = /basename|\$\{0##|argv\[0\]/i;
const SHELL_SHEBANG = /^#!.*[/ ](sh|bash|dash|ash|ksh|zsh)(\s|$)/;
/** Lines that must come first: they put node on the PATH, or start the script again under husky. */
const SET_UP = /^(#!|export (PATH|NVM_DIR)=.*[^\\\s]\s*$|\S.*(_\/husky|nvm)\.sh["']?\s*(#.*)?\s*$)/;
const PLAIN_CALL = /^(\w+=\S* +)*(exec +)?node .*(gate|gate\.mjs"?) --staged( +"\$@")?( *\|\| *exit( +\S+)?)?\s*$/;

/** `isRunByShell`: its manager hands it to `sh`, whatever its first line and its mode. */
export function addToScript(path: string, hook: GitHook, report: InstallReport, isRunByShell = false): void {
  const { target } = report;
  const block = gateBlock(target, hook);
  let file = new TextFile(path);
  let text = hook === 'pre-commit' ? withoutPlainCalls(file.text, target) : file.text;
  if (callsGate(block.remove(text), target, hook)) {
    report.notes.push(
      t('{path} already runs the gate in its own way, and was left as it is', { path: report.name(path) }),
    );
    if (!isRunByShell && !isExecutable(path))
      report.warnings.push(t('git skips {path}: chmod +x it', { path: report.name(path) }));
    return;
  }
  if (file.exists && !isRunByShell && !isEditable(file, target)) {
    if (existsSync(path + SET_ASIDE)) new TextFile(path + SET_ASIDE).backUp(report);
    try {
      rename(path, path + SET_ASIDE);
    } catch (error) {
      throw accessFault('write', path + SET_ASIDE, error);
    }
    report.notes.push(
      t('{path} is now {name}, and the new hook calls it', {
        path: report.name(path),
        name: basename(path) + SET_ASIDE,
      }),
    );
    if (READS_OWN_NAME.test(file.text)) {
      report.warnings.push(
        t('{path} may go by its own file name, which has changed; check that it still does its work', {
          path: report.name(path + SET_ASIDE),
        }),
      );
    }
    file = new TextFile(path);
  }
  // The run that set it aside may be an earlier one, which got no further.
  if (!file.exists && existsSync(path + SET_ASIDE)) text = SHEBANG + chainOf(hook);
  if (text.trim() === '') text = SHEBANG;
  const mode = !file.exists || (!isRunByShell && !isExecutable(path)) ? 0o755 : undefined;
  // Near the top, because the script may end in `exec` or `exit`.
  file.save(block.put(text, gateLines(target, hook, path), endOfSetUp(text)), report, mode);
  // `save` leaves a file alone whose text is right.
  if (mode && !isExecutable(path)) chmodSync(path, mode);
}

export function removeFromScript(path: string, hook: GitHook, report: InstallReport): void {
  const file = new TextFile(path);
  const rest = gateBlock(report.target, hook).remove(file.text);
  const text = hook === 'pre-commit' ? withoutPlainCalls(rest, report.target) : rest;
  if (callsGate(text, report.target, hook)) {
    report.warnings.push(t('{path} runs the gate in its own way; take that out by hand', { path: report.name(path) }));
  }
  if (text === file.text) return;
  if (text === SHEBANG + chainOf(hook) && existsSync(path + SET_ASIDE)) {
    rename(path + SET_ASIDE, path);
    report.record('updated', path);
  } else file.saveOrRemove(/^(#!.*)?\s*$/.test(text) ? '' : text, report);
}

export function callsGate(text: string, target: InstallTarget, hook: GitHook): boolean {
  const calls = usersCommands(text).filter((line) => startsGate(line, target));
  return calls.some((line) => hook === 'pre-commit' || line.includes('--commit-msg'));
}

/** The lines outside every package's block, without those that are comments or only print. */
export function usersCommands(text: string): string[] {
  const lines = text.replace(/^ *# >>> reqbank gate[\s\S]*?^ *# <<< reqbank gate.*$/gm, '').split('\n');
  const onlyPrints = (line: string): boolean => /^\s*(echo|printf)\s/.test(line) && !isUsersScript(line);
  return lines.filter((line) => !line.trimStart().startsWith('#') && !onlyPrints(line));
}

/** Hooks are shared by every branch and worktree, and some of those may be from before reqbank. */
function gateLines(target: InstallTarget, hook: GitHook, path?: string): string[] {
  // A script that is linked from another name may serve several hooks, and only commit-msg is given a message.
  if (path && !basename(realPath(path)).startsWith(hook)) {
    return [`case "\${0##*/}" in ${hook}*)`, ...gateLines(target, hook).map((line) => `  ${line}`), 'esac'];
  }
  const { prefix } = target.checkout;
  const program = shellWord(prefix + CLI_PROGRAM);
  if (hook === 'commit-msg') {
    // An older copy lacks this part, and would refuse the flag. The pre-commit hook speaks of a copy that is missing.
    return [
      `if [ -f ${shellWord(`${prefix}${COPY_DIRECTORY}/commits.cjs`)} ]; then`,
      `  ${gateCommand(target, hook)} || exit`,
      'fi',
    ];
  }
  return [
    `if [ -f ${program} ]; then`,
    `  ${gateCommand(target, hook)} || exit`,
    `elif git --literal-pathspecs ls-files -t -- ${program} | grep -q ^S; then`,
    `  echo ${shellWord(`reqbank: this commit cannot be judged, because the sparse checkout leaves reqbank out; run: ${sparseRemedy(target.checkout)}`)} >&2`,
    '  exit 1',
    `elif [ -d ${shellWord(prefix + BANK_DIRECTORY)} ]; then`,
    `  echo "reqbank: this commit was not judged, for want of" ${program} >&2`,
    'fi',
  ];
}

/** Takes out the call that 0.x wrote, and its comment. Those in our own blocks are indented, and do not match. */
function withoutPlainCalls(text: string, target: InstallTarget): string {
  const lines = text.split(/(?<=\n)/);
  const isCall = (line: string, at: number): boolean =>
    PLAIN_CALL.test(line) &&
    startsGate(line, target) &&
    !/(\\|&&|\||\bthen|\belse|\bdo|\{)\s*$/.test(lines[at - 1] ?? '');
  if (!lines.some(isCall)) return text;
  return lines.filter((line, at) => !isCall(line, at) && !/^#(?! >>>| <<<).*reqbank/.test(line)).join('');
}

/** A hook that is switched off must stay so, and one that is linked from outside is not this repository's. */
function isEditable({ path, text }: TextFile, target: InstallTarget): boolean {
  if (lstatSync(path).isSymbolicLink() && !isWithin(target.checkout.folder, realPath(path))) return false;
  const isShell = text.startsWith('#!') ? SHELL_SHEBANG.test(text) : !text.includes('\0');
  return isShell && (isExecutable(path) || /^(#.*\s*)*$/.test(withoutPlainCalls(text, target).trim()));
}

export function isExecutable(path: string): boolean {
  return process.platform === 'win32' || (statSync(path).mode & 0o100) !== 0;
}

function endOfSetUp(text: string): number {
  let end = 0;
  for (const { 0: line, index } of text.matchAll(/[^\n]*\n|[^\n]+/g)) {
    if (SET_UP.test(line)) end = index + line.length;
    else if (!/^(\s*$|#|set -)/.test(line)) break;
  }
  return end;
}
