// Whether a new owner is an old one under another name or in another file: their bodies share at least half their
// tokens. Tokens are names, keywords and numbers. With punctuation counted, any two short bodies would pass.

import { isWordByte, spaceLength } from '../bytes/characters';
import { hashRange, mix } from '../bytes/hash';
import { Slice } from '../bytes/slice';
import { Refusal } from '../layout';
import { refuse } from '../refusal';
import { Occurrence } from './occurrence';
import { pair, pairBy, pairEqualStatements } from './pairing';

/** Rewritten owners are compared each with each. This many steps take about two seconds. */
const MAX_STEPS: i64 = 400000000;

let steps: i64 = 0;

export function pairEqualStatementsOrLikeOwners(gone: Occurrence[], fresh: Occurrence[]): void {
  pairEqualStatements(gone, fresh);
  pairLikeOwners(gone, fresh);
}

export function pairLikeOwners(gone: Occurrence[], fresh: Occurrence[]): void {
  if (gone.length === 0 || fresh.length === 0) return;
  pairBy(gone, fresh, byBodyAtHome);
  pairBy(gone, fresh, byBody);
  steps = 0;
  pairWithLikest(gone, fresh, true);
  pairWithLikest(gone, fresh, false);
}

function pairWithLikest(gone: Occurrence[], fresh: Occurrence[], sameSense: bool): void {
  const candidates = fresh.filter((occurrence) => !occurrence.isPaired);
  for (let index = 0; index < gone.length; index++) {
    const old = gone[index];
    if (old.isPaired) continue;
    const likest = findLikest(old, candidates, sameSense);
    if (likest !== null) pair(old, likest);
    if (steps > MAX_STEPS) refuse(Refusal.TooManyMoves, old.side.path);
  }
}

function findLikest(old: Occurrence, candidates: Occurrence[], sameSense: bool): Occurrence | null {
  let likest: Occurrence | null = null;
  let best: f64 = 0;
  let compared: u64[] | null = null;
  steps += candidates.length;
  for (let index = 0; index < candidates.length; index++) {
    const candidate = candidates[index];
    if (candidate.isPaired || candidate.group !== old.group) continue;
    if (sameSense && candidate.sense !== old.sense) continue;
    // A second occurrence in the same owner can only tie with the first.
    if (tokensOf(candidate) === compared) continue;
    compared = tokensOf(candidate);
    const shared = sharedPart(tokensOf(old), tokensOf(candidate));
    if (shared >= 0.5 && shared > best) {
      best = shared;
      likest = candidate;
    }
  }
  return likest;
}

/** The part of all their tokens that has a twin on the other side. */
function sharedPart(left: u64[], right: u64[]): f64 {
  const total = left.length + right.length;
  if (total === 0) return 1;
  steps += total;
  let twins = 0;
  for (let leftAt = 0, rightAt = 0; leftAt < left.length && rightAt < right.length; ) {
    const leftToken = left[leftAt];
    const rightToken = right[rightAt];
    if (leftToken === rightToken) twins += 2;
    if (leftToken <= rightToken) leftAt++;
    if (rightToken <= leftToken) rightAt++;
  }
  return (twins as f64) / total;
}

function byBody(occurrence: Occurrence): u64 {
  return mix(occurrence.group, occurrence.side.statementHash(occurrence.site.owner.body));
}

function byBodyAtHome(occurrence: Occurrence): u64 {
  return mix(occurrence.home, byBody(occurrence));
}

function tokensOf(occurrence: Occurrence): u64[] {
  const owner = occurrence.site.owner;
  if (owner.tokens === null) {
    const tokens: u64[] = [];
    let start = owner.body.start;
    for (let index = 0; index < owner.comments.length; index++) {
      addTokens(occurrence.side.text, start, owner.comments[index].start, tokens);
      start = owner.comments[index].end;
    }
    addTokens(occurrence.side.text, start, owner.body.end, tokens);
    owner.tokens = tokens.sort();
  }
  return owner.tokens as u64[];
}

function addTokens(text: Slice, from: i32, end: i32, tokens: u64[]): void {
  let offset = from;
  while (offset < end) {
    const start = offset;
    while (offset < end && isTokenByte(text, offset)) offset++;
    if (offset > start) tokens.push(hashRange(text, start, offset));
    else offset += max(1, spaceLength(text, offset));
  }
}

function isTokenByte(text: Slice, offset: i32): bool {
  const byte = text.at(offset);
  return isWordByte(byte) || (byte >= 0x80 && spaceLength(text, offset) === 0);
}
