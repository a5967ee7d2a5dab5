import { IndexRow, MAX_ATOM_BYTES } from '../../rules-stdlib/layout.js';
import { type Atom, writeAutomaton } from './automaton.js';
import type { TableWriter } from './table-writer.js';

/** Collects the atoms that rules need, and writes the tables that find the rules from them. */
export class RuleIndex {
  private readonly atoms = new Map<string, Atom>();
  private readonly triggers: { rule: number; atoms: Atom[] }[] = [];

  /** Text whose ends, where they are letters, touch no others. */
  word(text: string): Atom {
    return this.intern(text, false);
  }

  fragment(text: string): Atom {
    return this.intern(text, true);
  }

  /** Has the rule looked at wherever all these atoms are; everywhere, if there are none. */
  trigger(rule: number, atoms: readonly Atom[]): void {
    this.triggers.push({ rule, atoms: [...new Set(atoms)] });
  }

  write(tables: TableWriter): number {
    if (this.triggers.length === 0) return 0;
    const atoms = [...this.atoms.values()];
    const users = new Map<Atom, number>();
    for (const trigger of this.triggers) for (const atom of trigger.atoms) users.set(atom, (users.get(atom) ?? 0) + 1);

    // A trigger hangs on its least shared atom, or a thousand rules about `console.…` would all trigger at `console`.
    const byRarity = (left: Atom, right: Atom): number =>
      (users.get(left) ?? 0) - (users.get(right) ?? 0) || right.bytes.length - left.bytes.length;
    const byAtom: number[][] = atoms.map(() => []);
    const unconditional: number[] = [];
    for (const trigger of this.triggers) {
      const [rarest, ...others] = trigger.atoms.toSorted(byRarity);
      if (rarest) byAtom[rarest.id]?.push(tables.list([trigger.rule, ...others.map((atom) => atom.id)]));
      else unconditional.push(trigger.rule);
    }

    const row: number[] = [];
    writeAutomaton(atoms, tables, row);
    row[IndexRow.Triggers] = tables.list(byAtom.map((triggers) => tables.list(triggers)));
    row[IndexRow.Unconditional] = tables.list(unconditional);
    return tables.record(row);
  }

  private intern(text: string, isFragment: boolean): Atom {
    const whole = /[^ -~]/.test(text) ? Buffer.from(text).toString('latin1') : text;
    const bytes = whole.slice(0, MAX_ATOM_BYTES);
    const atom = this.atoms.get(bytes) ?? { id: this.atoms.size, bytes, isFragment: false };
    // One state accepts one atom, so the looser need wins. The kinds check the ends of words again.
    atom.isFragment ||= isFragment || bytes !== whole;
    this.atoms.set(bytes, atom);
    return atom;
  }
}
