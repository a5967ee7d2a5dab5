// Rules that cannot work, because they name what the project's code does not have.

import type { Lints } from '../../compiler/lint/lints.js';
import { isFlowKind } from '../../compiler/model/kinds.js';
import type { Assertion, Rule } from '../../compiler/model/policy.js';
import { readAsset } from '../../project/system/assets.js';
import { sentences, t } from '../../rules-stdlib/locale/index.js';
import { listsOf, type NameList, type Reading } from './named.js';
import type { Spelling } from './spelling.js';
import { folded } from './vocabulary.js';

/** An item of a list with a word that is wrong, and the word to write. */
interface Mistake {
  item: string;
  written: string;
  meant: string;
}

interface DeadName {
  list: NameList;
  /** What to point at. */
  text: string;
  problem: string;
  /** What may have been meant. */
  guess?: string;
  /** Set where the whole assertion cannot work. */
  loss?: string;
}

const ROW_ID = /^[^|]*REQ-\d+\s*\|/;

export function lintDeadNames(rules: readonly Rule[], spelling: Spelling, lints: Lints): void {
  if (rules.length === 0) return;
  const packLines = readPackLines();
  for (const rule of rules) {
    const { assertion, clause } = rule;
    const isFromPack = (list: NameList): boolean => {
      const { path, line } = startOf(assertion, list, lints);
      return packLines.has(lints.linesOf(path)[line - 1]?.replace(ROW_ID, '').trim() ?? '');
    };
    for (const { list, text, problem, guess, loss } of deadNamesIn(rule, spelling, isFromPack)) {
      const place = { ...startOf(assertion, list, lints), text, isBelow: list.option !== undefined };
      const remedy =
        guess ?? t('write it as the code spells it, or make {id} a draft until the code is there', { id: clause.id });
      lints.add('warn', place, 'dead-name', problem, remedy, loss);
    }
  }
}

export function deadNamesIn(
  rule: Omit<Rule, 'scope'>,
  spelling: Spelling,
  isFromPack?: (list: NameList) => boolean,
): DeadName[] {
  if (!spelling.hasCode) return [];
  const { assertion } = rule;
  const checks = listsOf(assertion).map((list) => new ListCheck(list, spelling, isFlowKind(assertion.kind)));
  return checks.flatMap((check) => {
    const { list } = check;
    // A pack lists the names of many frameworks, none misspelt, and its bans wait for code that may never come.
    const isPacked = isFromPack?.(list);
    if (isPacked && assertion.kind === 'forbid-flow') return [];

    // `with` and `before` are one list of targets.
    const isLost = !list.isOptional && checks.every((other) => other.list.role !== list.role || other.isDead);
    const loss = isLost ? lossOf(rule, list) : undefined;
    const mistakes = isPacked ? [] : check.mistakes(isLost);
    const misspelt = mistakes.map(({ item, written, meant }): DeadName => {
      const text = item.includes('{') && item.includes(written) ? written : item;
      const problem =
        meant === `@${written}`
          ? t('"{name}" is only an annotation in the code', { name: written })
          : t('"{name}" is nowhere in the code', { name: written });
      const instead = meant.startsWith('@') ? asGuardRule(assertion, checks) : '';
      return { list, text, problem, guess: sentences(t('did you mean "{name}"?', { name: meant }), instead), loss };
    });
    const rest = [...new Set(list.readings.map(({ text }) => text))].filter((text) =>
      mistakes.every(({ item }) => item !== text),
    );
    if (!isLost || rest[0] === undefined) return misspelt;
    const problem = t('nothing in the code matches the {role} {names}', {
      role: t(list.role),
      names: rest.map((text) => t('"{text}"', { text })).join(t(' or ')),
    });
    return [...misspelt, { list, text: rest[0], problem, loss }];
  });
}

class ListCheck {
  /** No item can match. */
  readonly isDead: boolean;
  private readonly spellings: Set<string>;

  constructor(
    readonly list: NameList,
    private readonly spelling: Spelling,
    private readonly isFlow: boolean,
  ) {
    this.spellings = new Set(list.readings.flatMap(({ segments, fields }) => [...segments.flat(), ...fields]));
    this.isDead = list.readings.every((reading) => this.lacking(reading).length > 0 || this.lacksAt(reading));
  }

  /** Where the rule is lost anyway, any near word is worth naming. */
  mistakes(isLost: boolean): Mistake[] {
    const found = this.list.readings.flatMap((reading) => [...this.inName(reading, isLost), ...this.inFields(reading)]);
    // What the list has too was not meant: `log, LOG` are two names.
    const news = found.filter(
      ({ written, meant }) =>
        ![...this.spellings].some((other) => other !== written && folded(other) === folded(meant)),
    );
    return [...new Map(news.map((mistake) => [`${mistake.item} ${mistake.written}`, mistake])).values()];
  }

  /** The items, as they would be written with each `@` that they lack. */
  get withAnnotations(): string {
    const texts = this.list.readings.map((reading) => (this.lacksAt(reading) ? `@${reading.text}` : reading.text));
    return [...new Set(texts)].join(', ');
  }

  private inName(reading: Reading, isLost: boolean): Mistake[] {
    const { text: item, segments, form } = reading;
    if (this.lacksAt(reading)) return [{ item, written: item, meant: `@${item}` }];
    const lacking = this.lacking(reading);
    // One word put right must be enough to make it match.
    const suspects = lacking.length === 0 ? [...segments.keys()] : lacking.length === 1 ? lacking : [];
    return suspects.flatMap((index) =>
      (segments[index] ?? []).flatMap((written) => {
        if (this.has(reading, index, written)) return [];
        const isLast = index === segments.length - 1;
        const near =
          this.spelling.misspelt(written, isLast || form === 'owner' ? form : 'receiver') ??
          (isLost && lacking.length > 0 ? this.spelling.nearest(written) : undefined);
        if (near === undefined) return [];
        return [
          {
            item,
            written,
            meant: this.lacksAt({ ...reading, segments: segments.with(index, [near]) }) ? `@${near}` : near,
          },
        ];
      }),
    );
  }

  private inFields(reading: Reading): Mistake[] {
    if (this.lacking(reading).length > 0) return [];
    return reading.fields.flatMap((written) => {
      const meant = this.spelling.has(written, 'member', true) ? undefined : this.spelling.misspelt(written, 'member');
      return meant === undefined ? [] : [{ item: reading.text, written, meant }];
    });
  }

  /** The indices of the segments that the code has in no spelling. */
  private lacking(reading: Reading): number[] {
    return reading.segments.flatMap((choice, index) =>
      choice.some((written) => this.has(reading, index, written)) ? [] : [index],
    );
  }

  private has({ form, segments }: Reading, index: number, written: string): boolean {
    const isReceiver = index < segments.length - 1 && form !== 'owner';
    return this.spelling.has(written, isReceiver ? 'member' : form, this.isFlow && form !== 'owner');
  }

  /** It is written without `@`, and the code has it only as an annotation. */
  private lacksAt(reading: Reading): boolean {
    const { role } = this.list;
    const { form, segments, text } = reading;
    // require-guard takes an annotation for its guard either way.
    const needsAt = role === 'guard' ? !this.isFlow : role === 'target' || role === 'entry' || role === 'source';
    if (!needsAt || form === 'annotation' || segments.length !== 1 || !/^[\w*{},]+$/.test(text)) return false;
    const spelled = segments.flat().filter((written) => this.has(reading, 0, written));
    return spelled.length > 0 && spelled.every((written) => this.spelling.isOnlyAnnotation(written, this.isFlow));
  }
}

function lossOf({ clause, assertion }: Omit<Rule, 'scope'>, { role }: NameList): string {
  const isWanted = role === 'guard' || (role === 'source' && assertion.kind === 'require-flow');
  return isWanted
    ? t('this assertion of {id} cannot be met by the code that is there today', { id: clause.id })
    : t('this assertion of {id} cannot fire on the code that is there today', { id: clause.id });
}

/** An annotation also guards from its class, and for its callees. Only require-guard knows that. */
function asGuardRule({ kind }: Assertion, checks: readonly ListCheck[]): string {
  const [guards = '', ...targets] = checks
    .filter(({ list }) => list.role !== 'owner')
    .map((one) => one.withAnnotations);
  if (kind !== 'require-call' || targets.length === 0) return '';
  return t('For annotations, write "require-guard | {guards}" with "- before: {targets}"', {
    guards,
    targets: targets.join(', '),
  });
}

/** The option's line, or else the row, which in a table holds the options too. */
function startOf({ source }: Assertion, { option }: NameList, lints: Lints): { path: string; line: number } {
  const lines = lints.linesOf(source.path);
  const opening = new RegExp(`^\\W*${option}\\W*[:：]`, 'i');
  for (let at = source.line; option && at < lines.length && !ROW_ID.test(lines[at] ?? ''); at++) {
    if (opening.test(lines[at] ?? '')) return { path: source.path, line: at + 1 };
  }
  return source;
}

/** Without the ids, which a team may have changed. */
function readPackLines(): Set<string> {
  const texts: Record<string, string> = JSON.parse(Buffer.from(readAsset('packs.json')).toString());
  return new Set(
    Object.values(texts).flatMap((text) => text.split('\n').map((line) => line.replace(ROW_ID, '').trim())),
  );
}
