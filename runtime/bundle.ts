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
} from '../rules-stdlib/layout.js';
import { Fault } from './fault.js';

export interface BundleOrigin {
  /** Of the reqbank that compiled it. */
  version: string;
  compiler: string;
  /** The digest of the bank. */
  bank: string;
}

export interface BundledClause {
  id: string;
  title: string;
  clarification: string;
  source: { path: string; line: number };
}

export interface BundledRule {
  clause: BundledClause;
  kind: string;
  pattern: string;
  message: string;
  fix: string;
  source: { path: string; line: number };
}

const MODULE_HEADER_LENGTH = 8;

/** A compiled bank. Opening one checks its seal, and decodes no clause. */
export class Bundle {
  readonly origin: BundleOrigin;
  private readonly bytes: Buffer;
  private readonly sections: Map<string, Buffer>;
  private compiled: WebAssembly.Module | undefined;

  constructor(bytes: Uint8Array) {
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    checkSeal(this.bytes);
    this.sections = customSections(this.bytes);
    this.origin = JSON.parse(this.section(ORIGIN_SECTION).toString());
  }

  get module(): WebAssembly.Module {
    this.compiled ??= new WebAssembly.Module(this.bytes as Uint8Array<ArrayBuffer>);
    return this.compiled;
  }

  clause(place: number): BundledClause {
    const card = this.card(CLAUSE_SECTION, place);
    return {
      id: String(card[ClauseCard.Id]),
      title: String(card[ClauseCard.Title]),
      clarification: String(card[ClauseCard.Clarification]),
      source: { path: String(card[ClauseCard.Path]), line: Number(card[ClauseCard.Line]) },
    };
  }

  rule(place: number): BundledRule {
    const card = this.card(RULE_SECTION, place);
    const clause = this.clause(Number(card[RuleCard.Clause]));
    return {
      clause,
      kind: String(card[RuleCard.Kind]),
      pattern: String(card[RuleCard.Pattern]),
      message: String(card[RuleCard.Message]),
      fix: String(card[RuleCard.Fix]),
      source: { path: clause.source.path, line: Number(card[RuleCard.Line]) },
    };
  }

  /** How many cards a shelf holds. */
  count(section: string): number {
    return this.section(section).readUInt32LE(0);
  }

  card(section: string, place: number): unknown[] {
    const shelf = this.section(section);
    const cards = (shelf.readUInt32LE(0) + 1) * 4;
    const start = place === 0 ? 0 : shelf.readUInt32LE(place * 4);
    return JSON.parse(shelf.toString('utf8', cards + start, cards + shelf.readUInt32LE((place + 1) * 4)));
  }

  section(name: string): Buffer {
    const section = this.sections.get(name);
    if (!section) throw corrupt(`it has no ${name} section`);
    return section;
  }
}

function checkSeal(bytes: Buffer): void {
  const seal = bytes.length - Seal.Words * 4;
  if (seal < MODULE_HEADER_LENGTH || bytes.toString('latin1', seal - SEAL_SECTION.length, seal) !== SEAL_SECTION) {
    throw corrupt('it is cut short, or is not a reqbank bundle');
  }
  const format = bytes.readUInt32LE(seal + Seal.Format * 4);
  if (format > BUNDLE_FORMAT) {
    throw new Fault(
      'newer-format',
      `the bundle has format ${format}, and reqbank ${REQBANK_VERSION} reads up to format ${BUNDLE_FORMAT}`,
      'update reqbank to the version that compiled it',
    );
  }
  const checksum = seal + Seal.Checksum * 4;
  if (crc32(bytes.subarray(0, checksum)) !== bytes.readUInt32LE(checksum)) throw corrupt('its checksum is wrong');
}

/** `WebAssembly.Module.customSections` would copy them, and needs the module compiled first. */
function customSections(bytes: Buffer): Map<string, Buffer> {
  const sections = new Map<string, Buffer>();
  let offset = MODULE_HEADER_LENGTH;
  const leb128 = (): number => {
    const byte = bytes.readUInt8(offset++);
    return byte < 0x80 ? byte : (byte & 0x7f) + leb128() * 0x80;
  };
  while (offset < bytes.length) {
    const isCustom = leb128() === 0;
    const end = leb128() + offset;
    if (isCustom) {
      const nameEnd = leb128() + offset;
      sections.set(bytes.toString('utf8', offset, nameEnd), bytes.subarray(nameEnd, end));
    }
    offset = end;
  }
  return sections;
}

function corrupt(reason: string): Fault {
  return new Fault('corrupt-bundle', `the bundle is corrupt: ${reason}`, 'run `reqbank compile` to build it again');
}
