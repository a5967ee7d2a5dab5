// The clients' tools are a handful of shapes under many spellings.

import { resolve } from 'node:path';
import type { CellEdit, Edit, Replacement } from '../project/changes/edits/edit.js';
import { patchInShellLine } from '../project/changes/edits/shell-patch.js';
import { fieldsOf } from '../project/system/json.js';
import { t } from '../rules-stdlib/locale/index.js';
import type { Fields, ToolCall } from './event.js';
import { keyIn, textIn, unreadable } from './payload.js';

const SHELL_TOOLS = anyOf(
  'bash|powershell|monitor|shell|exec_command',
  'run_shell_command|run_terminal_(command|cmd)|(run_in|send_to)_terminal',
);
const EDIT_TOOLS = anyOf(
  '(multi_?|notebook_?)?edit|(create|edit|write|delete)(_?files?)?|(search_|str_?)?replace(_editor)?|(apply_?)?patch',
  '(multi_)?replace_string_in_file|insert_edit_into_file|edit_notebook_file',
);
/** Claude's tool takes straight quotes for curly ones. Those of Gemini, OpenCode, Qwen and VS Code take any spacing. */
const FORGIVEN: Record<string, Replacement['forgives']> = {
  Edit: 'quotes',
  replace: 'spacing',
  edit: 'spacing',
  replace_string_in_file: 'spacing',
  multi_replace_string_in_file: 'spacing',
};

const PATH = ['file_path', 'filePath', 'path', 'notebook_path', 'target_file', 'file'];
const OLD = ['old_string', 'oldString', 'old_str'];
const NEW = ['new_string', 'newString', 'new_str'];
const CONTENT = ['content', 'contents', 'file_text'];
const PATCH = ['command', 'patchText', 'patch', 'input'];

interface ParsedEdit {
  edit: Edit;
  withTexts(texts: readonly string[]): Fields;
}

/** Nothing for a tool that neither edits nor runs a command. A call with no name is known by its input. */
export function readTool(name: string | undefined, given: unknown, cwd: string): ToolCall | undefined {
  const input = inputOf(given);
  if (name !== undefined && SHELL_TOOLS.test(name.toLowerCase())) return readShell(name, input, cwd);
  if (name !== undefined && !EDIT_TOOLS.test(name.toLowerCase())) return undefined;
  // One tool of Copilot's both shows files and edits them.
  if (input.command === 'view') return undefined;
  const parsed = readEdit(name ?? '', input, cwd);
  if (!parsed && name !== undefined) throw unreadable(t('the input of {name} names no file', { name }));
  if (!parsed) return undefined;
  return {
    kind: 'edit',
    name: name ?? '',
    edit: parsed.edit,
    withTexts(texts) {
      const rewritten = parsed.withTexts(texts);
      return { input: rewritten, edit: (readEdit(name ?? '', rewritten, cwd) ?? parsed).edit };
    },
  };
}

/** A file that a tool writes, where the client has cut its input short. */
export function readCutTool(name: string | undefined, given: unknown, cwd: string): ToolCall | undefined {
  if (name !== undefined && SHELL_TOOLS.test(name.toLowerCase()))
    throw unreadable(t('the client cut the input of {name} short', { name }));
  if (name === undefined || !EDIT_TOOLS.test(name.toLowerCase())) return undefined;
  const literal = /"(?:file_path|filePath|path)"\s*:\s*("(?:[^"\\]|\\.)*")/.exec(String(given))?.[1];
  return readTool(name, { path: literal ? JSON.parse(literal) : textIn(fieldsOf(given), ...PATH) }, cwd);
}

function anyOf(...names: string[]): RegExp {
  return new RegExp(`^(${names.join('|')})$`);
}

/** `String` would throw on an object that has a field named `toString`. */
function spelled(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value ?? null);
}

function inputOf(given: unknown): Fields {
  if (typeof given !== 'string') return fieldsOf(given);
  try {
    return fieldsOf(JSON.parse(given));
  } catch {
    return { command: given };
  }
}

function readShell(name: string, input: Fields, sessionCwd: string): ToolCall | undefined {
  const words = Array.isArray(input.command) ? input.command.map(spelled) : undefined;
  const command = words?.map(quoted).join(' ') ?? textIn(input, 'command', 'cmd');
  // A monitor may watch a socket instead.
  if (command === undefined && name.toLowerCase() === 'monitor') return undefined;
  if (command === undefined) throw unreadable(t('the input of {name} holds no command', { name }));
  const cwd = resolve(sessionCwd, textIn(input, 'cwd', 'workdir', 'dir_path', 'directory', 'working_directory') ?? '');
  return { kind: 'shell', name, command, cwd, edit: patchInShellLine(words?.join(' ') ?? command, cwd) };
}

/** So that a word of an argument list is still one word in a shell line. */
function quoted(word: string): string {
  return /^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function readEdit(name: string, input: Fields, cwd: string): ParsedEdit | undefined {
  const withText =
    (key: string): ParsedEdit['withTexts'] =>
    (texts) => ({ ...input, [key]: texts[0] });
  const patchKey = PATCH.find((key) => /\*\*\* (Add|Update|Delete) File: /.test(textIn(input, key) ?? ''));
  if (patchKey) return { edit: { kind: 'patch', cwd, patch: String(input[patchKey]) }, withTexts: withText(patchKey) };

  if (Array.isArray(input.replacements)) return readBatch(name, input, input.replacements.map(fieldsOf), cwd);

  const named = textIn(input, ...PATH);
  if (!named) return undefined;
  const path = /^~[\\/]/.test(named)
    ? resolve(process.env.HOME ?? process.env.USERPROFILE ?? '', named.slice(2))
    : resolve(cwd, named);
  if (name.toLowerCase().startsWith('delete')) return { edit: { kind: 'delete', path }, withTexts: () => input };
  if ('new_source' in input || 'edit_mode' in input) {
    return { edit: { kind: 'notebook', path, cell: cellEditOf(input) }, withTexts: withText('new_source') };
  }
  const contentKey = keyIn(input, ...CONTENT);
  if (contentKey) {
    const edit: Edit = { kind: 'write', path, content: String(input[contentKey]), appends: input.mode === 'append' };
    return { edit, withTexts: withText(contentKey) };
  }
  return (
    readReplacements(name, path, input) ??
    (name ? { edit: { kind: 'opaque', path }, withTexts: () => input } : undefined)
  );
}

/** Each step names a file of its own. No client that has such a tool is given a rewrite of it. */
function readBatch(name: string, input: Fields, steps: Fields[], cwd: string): ParsedEdit | undefined {
  const edits = steps.flatMap((step) => readEdit(name, { ...step, replacements: undefined }, cwd)?.edit ?? []);
  return edits.length < steps.length ? undefined : { edit: { kind: 'batch', edits }, withTexts: () => input };
}

function readReplacements(name: string, path: string, input: Fields): ParsedEdit | undefined {
  const steps = Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input];
  const replacements = steps.map(replacementOf).filter((replacement) => replacement !== undefined);
  if (replacements.length < steps.length) return undefined;
  return {
    edit: { kind: 'replace', path, replacements: replacements.map((each) => ({ ...each, forgives: FORGIVEN[name] })) },
    withTexts(texts) {
      const edits = steps.map((step, index) => ({ ...step, [keyIn(step, ...NEW) ?? '']: texts[index] }));
      return Array.isArray(input.edits) ? { ...input, edits } : { ...edits[0] };
    },
  };
}

function replacementOf(step: Fields): Replacement | undefined {
  const old = textIn(step, ...OLD);
  // Copilot deletes text by giving no new text.
  const fresh = textIn(step, ...NEW) ?? ('old_str' in step && step.new_str === undefined ? '' : undefined);
  const flags = [step.replace_all, step.replaceAll, step.allow_multiple];
  const everywhere =
    flags.some((flag) => flag === true || flag === 'true') || Number(spelled(step.expected_replacements)) > 1;
  return old === undefined || fresh === undefined ? undefined : { old, new: fresh, everywhere };
}

function cellEditOf(input: Fields): CellEdit {
  const id = input.cell_id ?? input.cell_number ?? undefined;
  return {
    mode: input.edit_mode === 'insert' || input.edit_mode === 'delete' ? input.edit_mode : 'replace',
    id: id === undefined ? undefined : spelled(id),
    type: textIn(input, 'cell_type'),
    source: textIn(input, 'new_source') ?? '',
  };
}
