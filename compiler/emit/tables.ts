import { Header, Level, ModulePathRow, RuleFlag, RuleKind, RuleRow, SEGMENT_BREAK } from '../../rules-stdlib/layout.js';
import { choice } from '../patterns/expression.js';
import { type Glob, globExpression, parseGlob, requiredText } from '../patterns/glob.js';
import { parseName } from '../patterns/name.js';
import type { Assertion, Clause, ScopePath } from '../policy.js';
import { assemble } from './program.js';
import { RuleIndex } from './rule-index.js';
import { TableWriter } from './table-writer.js';

/** An assertion of an active clause. */
export interface Rule {
  clause: Clause;
  assertion: Assertion;
}

export interface Tables {
  bytes: Uint8Array;
  /** The kinds whose code the bundle needs. */
  kinds: ReadonlySet<RuleKind>;
}

const IGNORE_MARKER = 'reqbank-ignore:';
const LEVELS = { warn: Level.Warn, review: Level.Review, block: Level.Block } as const;

export function buildTables(rules: readonly Rule[], modulePaths: readonly ScopePath[]): Tables {
  const builder = new TableBuilder();
  for (const path of modulePaths) builder.addModulePath(path);
  for (const rule of rules) builder.addRule(rule);
  builder.addIgnores();
  return builder.finish();
}

type Row = Int32Array;

class TableBuilder {
  private readonly tables = new TableWriter();
  private readonly header = this.tables.record(new Int32Array(Header.Words));
  private readonly contents = new RuleIndex();
  private readonly paths = new RuleIndex();
  private readonly modules = new RuleIndex();
  private readonly modulePaths: number[] = [];
  private readonly programs = new Map<string, number>();
  private readonly rows: number[] = [];
  private readonly kinds = new Set<RuleKind>();

  addModulePath({ glob, strength }: ScopePath): void {
    const row: number[] = [];
    row[ModulePathRow.Program] = this.program([glob]);
    row[ModulePathRow.IsStrong] = Number(strength === 'strong');
    triggerOnGlob(this.modules, this.modulePaths.length, glob);
    this.modulePaths.push(this.tables.record(row));
  }

  addRule({ clause, assertion }: Rule): void {
    const row = new Int32Array(RuleRow.Words);
    row[RuleRow.Level] = clause.warnOnly ? Level.Warn : LEVELS[assertion.verdict ?? 'block'];
    row[RuleRow.Clause] = this.tables.string(clause.id);
    row[RuleRow.Identity] = this.tables.string(`${assertion.kind} ${assertion.pattern}`);
    if (assertion.in) row[RuleRow.In] = this.program(assertion.in);
    if (assertion.except) row[RuleRow.Except] = this.program(assertion.except);
    if (assertion.fix !== undefined) row[RuleRow.Fix] = this.tables.string(assertion.fix);
    // Documentation has to name what it forbids.
    if (assertion.kind !== 'no-delete' && !assertion.in) raise(row, RuleFlag.SkipsMarkdown);
    this.addRow(row, this.lowerPattern(row, assertion));
  }

  /** Last, so that a rule's number is its place on the shelf. */
  addIgnores(): void {
    const row = new Int32Array(RuleRow.Words);
    this.addRow(row, this.lowerText(row, IGNORE_MARKER, RuleKind.Ignore));
  }

  finish(): Tables {
    const header: number[] = [];
    header[Header.Rules] = this.tables.list(this.rows);
    header[Header.ContentIndex] = this.contents.write(this.tables);
    header[Header.PathIndex] = this.paths.write(this.tables);
    header[Header.ModulePaths] = this.tables.list(this.modulePaths);
    header[Header.ModulePathIndex] = this.modules.write(this.tables);
    this.tables.overwrite(this.header, header);
    return { bytes: this.tables.finish(), kinds: this.kinds };
  }

  private addRow(row: Row, kind: RuleKind): void {
    row[RuleRow.Kind] = kind;
    this.kinds.add(kind);
    this.rows.push(this.tables.record(row));
  }

  private lowerPattern(row: Row, { kind, pattern }: Assertion): RuleKind {
    switch (kind) {
      case 'no-delete':
        return this.lowerText(row, pattern, RuleKind.NoDelete);
      case 'forbid-add':
        return this.lowerText(row, pattern, RuleKind.ForbidAdd);
      case 'forbid-path':
        return this.lowerGlob(row, pattern, RuleKind.ForbidPath);
      case 'forbid-call':
        return this.lowerName(row, pattern, RuleKind.ForbidCall) ?? this.lowerCode(row, pattern);
      case 'no-negate':
        return this.lowerName(row, pattern, RuleKind.NoNegate) ?? this.lowerCode(row, pattern.replace(/^!?/, '!'));
    }
  }

  private lowerText(row: Row, pattern: string, kind: RuleKind): RuleKind {
    const pieces = pattern.trim().split(/\s+/);
    const atoms = pieces.map((piece) => this.contents.word(piece));
    row[RuleRow.Anchor] = atoms[0]?.id ?? 0;
    row[RuleRow.Text] = this.tables.string(pieces.join(' '));
    this.contents.trigger(this.rows.length, atoms);
    return kind;
  }

  private lowerName(row: Row, pattern: string, kind: RuleKind): RuleKind | undefined {
    const name = parseName(pattern);
    if (!name) return undefined;
    const words = name.segments.map((segment) => segment.replace('()', ''));
    const atoms = words.map((word) => this.contents.word(word));
    row[RuleRow.Anchor] = atoms.at(-1)?.id ?? 0;
    row[RuleRow.Text] = this.tables.string(words.at(-1) ?? '');
    row[RuleRow.Pattern] = this.tables.string(name.segments.join(String.fromCharCode(SEGMENT_BREAK)));
    if (name.whole) raise(row, RuleFlag.WholeName);
    this.contents.trigger(this.rows.length, atoms);
    return kind;
  }

  /** 0.x took any text where a name belongs, and such a row must go on blocking what it did. */
  private lowerCode(row: Row, text: string): RuleKind {
    raise(row, RuleFlag.SkipsStrings | RuleFlag.SkipsComments);
    return this.lowerText(row, text, RuleKind.ForbidAdd);
  }

  private lowerGlob(row: Row, pattern: string, kind: RuleKind): RuleKind {
    row[RuleRow.Pattern] = this.program([pattern]);
    triggerOnGlob(this.paths, this.rows.length, pattern);
    return kind;
  }

  private program(globs: readonly string[]): number {
    const key = globs.join('\n');
    const reference =
      this.programs.get(key) ?? this.tables.list(assemble(choice(globs.map(checkedGlob).map(globExpression))));
    this.programs.set(key, reference);
    return reference;
  }
}

function triggerOnGlob(index: RuleIndex, place: number, glob: string): void {
  for (const text of checkedGlob(glob).spellings.map(requiredText)) {
    index.trigger(place, text === '' ? [] : [index.fragment(text)]);
  }
}

function raise(row: Row, flags: number): void {
  row[RuleRow.Flags] = (row[RuleRow.Flags] ?? 0) | flags;
}

function checkedGlob(text: string): Glob {
  const glob = parseGlob(text);
  if ('problem' in glob) throw new Error(`the checker let the glob "${text}" through: ${glob.problem}`);
  return glob;
}
