import { crc32 } from 'node:zlib';
import {
  BUNDLE_FORMAT,
  CLAUSE_SECTION,
  GUARD_SECTION,
  KIND_SECTION,
  ORIGIN_SECTION,
  PATH_SECTION,
  PLACED_SECTION,
  RECALL_SECTION,
  RULE_SECTION,
  RuleRecord,
  SCOPE_SECTION,
  SEAL_SECTION,
  Seal,
  TEST_SECTION,
} from '../../rules-stdlib/bundle-layout.js';
import { optionLines, RELATIONS } from '../model/kinds.js';
import { activeClauses, type Policy, type Rule, rulesOf } from '../model/policy.js';
import { relatedTests } from '../recall/entries.js';
import { recallIndex } from '../recall/index.js';
import { leb128 } from '../recall/leb128.js';
import { guardRecords, placedRules } from '../recall/rules.js';
import { type BundleRecord, clauseRecords, pathRecords, scopeRecords, testRecords } from './records.js';

const SCOPE_OPTIONS = [
  'with',
  'before',
  'after',
  'around',
  'at-least',
  'unless',
  'entry',
  'when',
  'in',
  'except',
  'within',
  'where',
  'on',
  'lang',
  'branch',
  'types',
  'through',
  'multiline',
  'while',
] as const;

/** Appends what the host reads: where the bundle came from, the words for its findings, recall, and the seal. */
export function withSections(module: Uint8Array, bankDigest: string, policy: Policy): Uint8Array {
  const clauses = activeClauses(policy);
  const rules = rulesOf(policy);
  const related = relatedTests(policy);
  const indices = new Map(clauses.map((clause, index) => [clause, index]));
  const origin = { version: REQBANK_VERSION, compiler: COMPILER_FINGERPRINT, bank: bankDigest };
  const bundle = Buffer.concat([
    module,
    section(ORIGIN_SECTION, Buffer.from(JSON.stringify(origin))),
    section(KIND_SECTION, Buffer.from(JSON.stringify([...new Set(rules.flatMap(kindMarks))]))),
    section(CLAUSE_SECTION, recordTable(clauseRecords(policy, clauses, related))),
    section(RULE_SECTION, recordTable(rules.map((rule) => ruleRecord(rule, indices.get(rule.clause) ?? -1)))),
    section(TEST_SECTION, recordTable(testRecords(policy))),
    section(SCOPE_SECTION, recordTable(scopeRecords(policy))),
    section(PATH_SECTION, recordTable(pathRecords(policy))),
    section(RECALL_SECTION, recallIndex(policy, related)),
    ...listSection(PLACED_SECTION, placedRules(rules, indices)),
    ...listSection(GUARD_SECTION, guardRecords(rules)),
    section(SEAL_SECTION, Buffer.alloc(Seal.Words * 4)),
  ]);

  const seal = bundle.length - Seal.Words * 4;
  const checksum = seal + Seal.Checksum * 4;
  bundle.writeUInt32LE(BUNDLE_FORMAT, seal + Seal.Format * 4);
  bundle.writeUInt32LE(crc32(bundle.subarray(0, checksum)), checksum);
  return bundle;
}

function kindMarks({ assertion }: Rule): string[] {
  const options = (['before', 'branch'] as const).filter((option) => assertion[option]);
  return [assertion.kind, ...options.map((option) => `${assertion.kind} ${option}`)];
}

function ruleRecord({ assertion }: Rule, clause: number): BundleRecord {
  const record: BundleRecord = [];
  record[RuleRecord.Clause] = clause;
  record[RuleRecord.Kind] = assertion.kind;
  record[RuleRecord.Pattern] = assertion.pattern;
  record[RuleRecord.Line] = assertion.source.line;
  record[RuleRecord.Message] = assertion.message ?? '';
  record[RuleRecord.Fix] = assertion.fix ?? '';
  const lines = optionLines(assertion);
  if (lines.length === 0) return record;
  const conditions = lines.filter(([key]) => Object.hasOwn(RELATIONS, key) || key.startsWith('$'));
  const options = [...SCOPE_OPTIONS.flatMap((name) => lines.filter(([key]) => key === name)), ...conditions];
  if (options.length > 0) {
    record[RuleRecord.Options] = options.map(([key, values]) => `${key}: ${values.join(', ')}`).join('; ');
  }
  if (conditions.length > 0) record[RuleRecord.Conditions] = conditions.map((line) => line.flat());
  return record;
}

function recordTable(records: readonly BundleRecord[]): Buffer {
  const texts = records.map((record) => JSON.stringify(record));
  const offsets = Buffer.alloc((texts.length + 1) * 4);
  offsets.writeUInt32LE(texts.length);
  let end = 0;
  texts.forEach((text, index) => {
    end += Buffer.byteLength(text);
    offsets.writeUInt32LE(end, (index + 1) * 4);
  });
  return Buffer.concat([offsets, Buffer.from(texts.join(''))]);
}

/** Nothing for an empty list, so that a hook can tell without reading it. */
function listSection(name: string, list: readonly unknown[]): Buffer[] {
  return list.length > 0 ? [section(name, Buffer.from(JSON.stringify(list)))] : [];
}

function section(name: string, payload: Buffer): Buffer {
  const heading = Buffer.from([name.length, ...Buffer.from(name)]);
  return Buffer.concat([Buffer.from([0, ...leb128(heading.length + payload.length)]), heading, payload]);
}
