import { encodedLike, textOf } from '../../../grammars/text/encoding.js';
import type { FileChange, FileVersion } from '../../../runtime/change.js';
import { isChanged } from '../compose.js';
import { addedFile, applyChunks } from './chunks.js';
import type { Edit } from './edit.js';
import { MappedText, withLineFeeds } from './mapped-text.js';
import { applyCellEdit } from './notebook.js';
import { applyReplacements } from './replace.js';
import { type EditTarget, versionOnDisk } from './targets.js';

/** By absolute paths. Where the result cannot be told, the after side has no content. */
export interface EditedFile extends FileChange {
  /** The after side with line feeds only. */
  mapped?: MappedText;
}

/** The files as the tool would leave them. Nothing is written. */
export function rebuild(edit: Edit, targets: readonly EditTarget[]): EditedFile[] {
  // By where each file is by now, since a patch may come back to one.
  const files = new Map<string, EditedFile>();
  const fileAt = (path: string): EditedFile => {
    const known = files.get(path);
    if (known) return known;
    const moved = [...files.values()].find(({ before }) => before?.path === path);
    if (moved) {
      // A path that is filled again keeps its earlier side, as in git, and what moved away from it counts as new.
      const { before } = moved;
      moved.before = undefined;
      return { before };
    }
    const version = versionOnDisk(path);
    return { before: version, after: version };
  };
  for (const target of targets) {
    const { path, destination } = target;
    const file = fileAt(path);
    const result = resultOf(target.step ?? edit, target, file);
    const overwritten = destination === path ? undefined : fileAt(destination).before;
    if (overwritten) files.set(path, { before: file.before });
    else files.delete(path);
    files.set(destination, { before: overwritten ?? file.before, ...result });
  }
  return [...files.values()].filter(isChanged);
}

function resultOf(edit: Edit, { destination, section }: EditTarget, file: EditedFile): Omit<EditedFile, 'before'> {
  const version = (content: FileVersion['content']): FileVersion => ({ path: destination, content });
  if (edit.kind === 'delete' || section?.action === 'delete') return {};
  if (section?.action === 'add') {
    const mapped = addedFile(section.chunks);
    return { after: version(mapped.text), mapped };
  }
  if (edit.kind === 'write' && !edit.appends) {
    return { after: version(edit.content), mapped: new MappedText().write(withLineFeeds(edit.content), OWN_TEXT) };
  }

  const saved = file.after?.content ?? '';
  const text = textOf(saved);
  const mapped =
    file.after?.content === null
      ? undefined
      : resultText(edit, section, file.mapped ?? new MappedText(withLineFeeds(text)));
  if (!mapped) return { after: version(null) };
  // The tools match text whatever its line ends, and give a file back the ones that it had.
  const ended = /^[^\n]*\r\n/.test(text) ? mapped.text.replaceAll('\n', '\r\n') : mapped.text;
  return { after: version(encodedLike(saved, ended)), mapped };
}

const OWN_TEXT = { slot: 0, offset: 0 };

function resultText(edit: Edit, section: EditTarget['section'], old: MappedText): MappedText | undefined {
  if (section) return applyChunks(old, section.chunks);
  if (edit.kind === 'replace') return applyReplacements(old, edit.replacements);
  if (edit.kind === 'write') return old.write(withLineFeeds(edit.content), OWN_TEXT);
  const notebook = edit.kind === 'notebook' ? applyCellEdit(old.text, edit.cell) : undefined;
  return notebook === undefined ? undefined : new MappedText(notebook);
}
