import { harmless } from '../../compiler/diagnostics/render.js';
import { paintFor } from '../terminal/colour.js';
import { tellNotes } from '../terminal/messages.js';
import { say, tell } from '../terminal/output.js';
import type { Journal } from './journal.js';

export function tellJournal({ changes, notes, warnings }: Journal): void {
  for (const { action, path } of changes) say(`  ${action} ${harmless(path)}`);
  tellNotes(notes);
  for (const warning of warnings) tell(`${paintFor('stderr')('warning', 'warning')}: ${harmless(warning)}`);
}
