// Proposes what nearly always goes with a call: a guard before it, and after it an audit call or a release.

import { type Candidate, grouped, type Rule } from './candidate.js';
import { type Cover, coversOf, functionsIn, type Target } from './cover.js';
import { guardExample } from './examples.js';
import { type Guard, type Guards, Weight } from './guards.js';
import { isRelease, isTrail, verbOf } from './names.js';
import { type Program, spellingOf } from './program.js';
import type { CallSite, Routine } from './survey.js';

const LEAST_OF_A_NAME = 3;
/** A call that mostly stands elsewhere keeps these targets company by chance. */
const LEAST_OF_ITS_CALLS = 0.3;
const Following = { Trail: 1, Write: 0.45, Release: 0.5 };
/** A guard matters less before a read. */
const FOR_READS = 0.8;

export function callCandidates(program: Program, guards: Guards): Candidate[] {
  const served = program.routines.filter(({ path, isTopLevel }) => !isTopLevel && !program.views.has(path));
  const targetsIn = (isWanted: (call: CallSite) => boolean, guardsOf: (routine: Routine, call: CallSite) => Guard[]) =>
    served.flatMap((routine) =>
      routine.calls.filter(isWanted).map((call): Target => {
        const { path, line, endLine } = call;
        const names = namesOf(call, program);
        const spelling = names.at(-1) ?? '';
        return { path, line, endLine, whole: routine.whole, spelling, names, guards: guardsOf(routine, call) };
      }),
    );
  const isWrite = (call: CallSite): boolean =>
    program.isWrite(call) && !isTrailCall(call) && call.wrappers === undefined;
  const isRead = (call: CallSite): boolean =>
    verbIsRead(call) && call.places.length > 0 && !guards.isGuard(call) && program.isOwn(call);
  const before = (routine: Routine, { block, start }: CallSite): Guard[] => guards.before(routine, block, start);
  const denying = (routine: Routine, call: CallSite): Guard[] =>
    before(routine, call).filter(({ weight }) => weight >= Weight.Denies);
  const followers = followersIn(program, guards);
  const after = (routine: Routine, { start }: CallSite): Guard[] =>
    routine.calls.flatMap((call) => (call.start > start && followers.get(spellingOf(call))) || []);
  const released = new Set(served.flatMap(({ calls }) => calls.flatMap(releasedBy)).map((call) => call.name.at(-1)));
  const releases = ({ calls }: Routine, taken: CallSite): Guard[] =>
    calls
      .filter((call) => releasedBy(call)[0] === taken)
      .map(({ name }) => follower(`*.${name.at(-1)}`, Following.Release));
  const taking = targetsIn(({ name }) => released.has(name.at(-1)), releases).map((target) => {
    const name = spellingOf({ name: target.spelling.split('.') });
    return { ...target, names: [name] };
  });
  const candidates = (timing: 'before' | 'after', targets: Target[], weight = 1): Candidate[] =>
    coversOf(targets, LEAST_OF_A_NAME)
      .filter(isNoChance)
      .map((cover) => candidateOf(timing, cover, weight));
  return [
    ...candidates('before', targetsIn(isWrite, before)),
    ...candidates('before', targetsIn(isRead, denying), FOR_READS),
    ...candidates('after', targetsIn(isWrite, after)),
    ...candidates('after', taking),
  ];
}

function isNoChance({ guards: [{ weight, callers = 0 }], kept }: Cover): boolean {
  return weight >= Weight.Denies || functionsIn(kept) >= callers * LEAST_OF_ITS_CALLS;
}

/** The widest first, and its own last. */
function namesOf(call: CallSite, program: Program): string[] {
  const [method = '', written] = call.name.toReversed();
  const [receiver, verb] = [call.type ?? written, verbOf(method)?.verb];
  if (!receiver) return verb && verb !== method && program.isOwn(call) ? [`^${verb}*`, method] : [method];
  const own = `${receiver}.${method}`;
  if (!verb || /^(?:save|delete)$/.test(method)) return [`*.${method}`, own];
  return verb === method ? [own] : [`${receiver}.${verb}*`, own];
}

function isTrailCall({ name }: CallSite): boolean {
  return isTrail(name.slice(-2).join('.'));
}

function releasedBy({ name, subject }: CallSite): CallSite[] {
  return subject && isRelease(name.at(-1) ?? '') ? [subject] : [];
}

function follower(name: string, weight: number, rest: Partial<Guard> = {}): Guard {
  return { form: 'call', name, text: name, spelling: name.replace('*', 'input'), weight, ...rest };
}

/** Calls that are made for their effect alone, and so can be forgotten: nothing needs their result. */
function followersIn(program: Program, guards: Guards): Map<string, Guard> {
  const sites = grouped(
    program.routines.flatMap(({ calls }) => calls),
    (call) => [spellingOf(call)],
  );
  const followers = new Map<string, Guard>();
  for (const [name, calls] of sites) {
    const first = calls[0] as CallSite;
    if (calls.filter(({ isUsed, isStatement }) => isUsed || !isStatement).length * 2 > calls.length) continue;
    const isEffect = program.isOwn(first) && program.writes(first) && !guards.isGuard(first);
    const weight = isTrailCall(first) && !verbIsRead(first) ? Following.Trail : isEffect ? Following.Write : 0;
    if (weight > 0)
      followers.set(name, follower(name, weight, { isFallible: first.isFallible, callers: calls.length }));
  }
  return followers;
}

function verbIsRead({ name }: CallSite): boolean {
  return verbOf(name.at(-1) ?? '')?.isWrite === false;
}

function candidateOf(timing: 'before' | 'after', cover: Cover, weight: number): Candidate {
  const { names, glob, sites, kept } = cover;
  // Two audit calls are not each other's stand-ins.
  const guards = timing === 'after' ? cover.guards.slice(0, 1) : cover.guards;
  const [guard] = cover.guards;
  const example = guardExample(kept[0].path, guard, kept[0].spelling, timing);
  const flow: Rule = {
    kind: 'require-guard',
    pattern: guards.map(({ text }) => text).join(', '),
    options: { [timing]: names, in: [glob] },
    sites,
    example,
  };
  const local: Rule = {
    kind: 'require-call',
    pattern: guards.map(({ name }) => name).join(', '),
    options: { [timing === 'after' || guard.form === 'annotation' ? 'with' : 'before']: names, in: [glob] },
    sites: sites.map(({ whole }) => whole),
    example,
  };
  const rules: Candidate['rules'] =
    guard.weight === Following.Release
      ? [local]
      : guard.form === 'call' || guard.form === 'annotation'
        ? [flow, local]
        : [flow];
  const subjects = guards.map(({ name }) => name);
  return {
    form: timing,
    subjects,
    objects: names.map((name) => name.replace('^', '')),
    weight: guard.weight * weight,
    kept,
    rules,
  };
}
