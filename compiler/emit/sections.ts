import { crc32 } from 'node:zlib';
import {
  BUNDLE_FORMAT,
  CLAUSE_SECTION,
  ClauseCard,
  ORIGIN_SECTION,
  RULE_SECTION,
  RuleCard,
  SEAL_SECTION,
  Seal,
} from '../../rules-stdlib/layout.js';
import type { Clause } from '../policy.js';
import type { Rule } from './tables.js';

type Card = (string | number)[];

/** Appends what the host reads: where the bundle came from, the words for its findings, and the seal. */
export function withSections(
  module: Uint8Array,
  bankDigest: string,
  clauses: readonly Clause[],
  rules: readonly Rule[],
): Uint8Array {
  const places = new Map(clauses.map((clause, place) => [clause, place]));
  const origin = { version: REQBANK_VERSION, compiler: COMPILER_FINGERPRINT, bank: bankDigest };
  const bundle = Buffer.concat([
    module,
    section(ORIGIN_SECTION, Buffer.from(JSON.stringify(origin))),
    section(CLAUSE_SECTION, shelf(clauses.map(clauseCard))),
    section(RULE_SECTION, shelf(rules.map((rule) => ruleCard(rule, places.get(rule.clause) ?? -1)))),
    section(SEAL_SECTION, Buffer.alloc(Seal.Words * 4)),
  ]);

  const seal = bundle.length - Seal.Words * 4;
  const checksum = seal + Seal.Checksum * 4;
  bundle.writeUInt32LE(BUNDLE_FORMAT, seal + Seal.Format * 4);
  bundle.writeUInt32LE(crc32(bundle.subarray(0, checksum)), checksum);
  return bundle;
}

function clauseCard(clause: Clause): Card {
  const card: Card = [];
  card[ClauseCard.Id] = clause.id;
  card[ClauseCard.Title] = clause.title;
  card[ClauseCard.Clarification] = clause.clarification;
  card[ClauseCard.Path] = clause.source.path;
  card[ClauseCard.Line] = clause.source.line;
  return card;
}

function ruleCard({ assertion }: Rule, clause: number): Card {
  const card: Card = [];
  card[RuleCard.Clause] = clause;
  card[RuleCard.Kind] = assertion.kind;
  card[RuleCard.Pattern] = assertion.pattern;
  card[RuleCard.Line] = assertion.source.line;
  card[RuleCard.Message] = assertion.message ?? '';
  card[RuleCard.Fix] = assertion.fix ?? '';
  return card;
}

function shelf(cards: readonly Card[]): Buffer {
  const texts = cards.map((card) => JSON.stringify(card));
  const index = Buffer.alloc((texts.length + 1) * 4);
  index.writeUInt32LE(texts.length);
  let end = 0;
  texts.forEach((text, place) => {
    end += Buffer.byteLength(text);
    index.writeUInt32LE(end, (place + 1) * 4);
  });
  return Buffer.concat([index, Buffer.from(texts.join(''))]);
}

function section(name: string, payload: Buffer): Buffer {
  const heading = Buffer.from([name.length, ...Buffer.from(name)]);
  return Buffer.concat([Buffer.from([0, ...leb128(heading.length + payload.length)]), heading, payload]);
}

function leb128(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb128(value >>> 7)];
}
