import { crc32 } from 'node:zlib';
import {
  BUNDLE_FORMAT,
  CLAUSE_SECTION,
  ORIGIN_SECTION,
  PATH_SECTION,
  RECALL_SECTION,
  RULE_SECTION,
  RuleCard,
  SCOPE_SECTION,
  SEAL_SECTION,
  Seal,
  TEST_SECTION,
} from '../../rules-stdlib/layout.js';
import type { Policy } from '../policy.js';
import { recallIndex } from '../recall/index.js';
import { type Card, clauseCards, pathCards, scopeCards, testCards } from './cards.js';
import { leb128 } from './leb128.js';
import { activeClauses, type Rule, rulesOf } from './rules.js';

const REACH_OPTIONS = ['with', 'before', 'when', 'in', 'except', 'within', 'where', 'on', 'lang'] as const;

/** Appends what the host reads: where the bundle came from, the words for its findings, recall, and the seal. */
export function withSections(module: Uint8Array, bankDigest: string, policy: Policy): Uint8Array {
  const clauses = activeClauses(policy);
  const places = new Map(clauses.map((clause, place) => [clause, place]));
  const origin = { version: REQBANK_VERSION, compiler: COMPILER_FINGERPRINT, bank: bankDigest };
  const bundle = Buffer.concat([
    module,
    section(ORIGIN_SECTION, Buffer.from(JSON.stringify(origin))),
    section(CLAUSE_SECTION, shelf(clauseCards(policy, clauses))),
    section(RULE_SECTION, shelf(rulesOf(policy).map((rule) => ruleCard(rule, places.get(rule.clause) ?? -1)))),
    section(TEST_SECTION, shelf(testCards(policy))),
    section(SCOPE_SECTION, shelf(scopeCards(policy))),
    section(PATH_SECTION, shelf(pathCards(policy))),
    section(RECALL_SECTION, recallIndex(policy)),
    section(SEAL_SECTION, Buffer.alloc(Seal.Words * 4)),
  ]);

  const seal = bundle.length - Seal.Words * 4;
  const checksum = seal + Seal.Checksum * 4;
  bundle.writeUInt32LE(BUNDLE_FORMAT, seal + Seal.Format * 4);
  bundle.writeUInt32LE(crc32(bundle.subarray(0, checksum)), checksum);
  return bundle;
}

function ruleCard({ assertion }: Rule, clause: number): Card {
  const card: Card = [];
  card[RuleCard.Clause] = clause;
  card[RuleCard.Kind] = assertion.kind;
  card[RuleCard.Pattern] = assertion.pattern;
  card[RuleCard.Line] = assertion.source.line;
  card[RuleCard.Message] = assertion.message ?? '';
  card[RuleCard.Fix] = assertion.fix ?? '';
  const reach = REACH_OPTIONS.flatMap((name) =>
    assertion[name] ? `${name}: ${[assertion[name]].flat().join(', ')}` : [],
  );
  if (reach.length > 0) card[RuleCard.Reach] = reach.join('; ');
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
