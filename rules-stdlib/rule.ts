import { hashIgnoringCase } from './bytes/hash';
import { Slice } from './bytes/slice';
import { Side } from './change/side';
import { Header, RuleFlag, RuleKind, RuleRow } from './layout';
import { matchesWhole } from './search/program';
import { field, header, item, text } from './tables';

/** One row of the rule table. */
export class Rule {
  private readonly row: i32;

  constructor(readonly index: i32) {
    this.row = item(header(Header.Rules), index);
  }

  field(name: RuleRow): i32 {
    return field(this.row, name);
  }

  text(name: RuleRow): Slice {
    return text(this.field(name));
  }

  has(flag: RuleFlag): bool {
    return (this.field(RuleRow.Flags) & flag) !== 0;
  }

  get kind(): RuleKind {
    return this.field(RuleRow.Kind);
  }

  get clause(): u64 {
    return hashIgnoringCase(this.text(RuleRow.Clause));
  }

  coversPath(path: Slice): bool {
    const included = this.field(RuleRow.In);
    const excepted = this.field(RuleRow.Except);
    return (included === 0 || matchesWhole(included, path)) && (excepted === 0 || !matchesWhole(excepted, path));
  }

  coversContent(side: Side): bool {
    return side.isSearched && !(this.has(RuleFlag.SkipsMarkdown) && side.isMarkdown) && this.coversPath(side.path);
  }
}
