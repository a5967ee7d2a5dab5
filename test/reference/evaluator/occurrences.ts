// What each kind matches on one side of a file.

import type { Query, Site, Span } from '../../../grammars/facts.js';
import { describeFiles } from '../../../grammars/index.js';
import { grammarFor } from '../../../grammars/languages/by-path.js';
import { readAsset } from '../../../project/system/assets.js';
import { CallDetail } from '../../../rules-stdlib/message-layout.js';
import { rewrittenLogic } from './alignment.js';
import { watchesCommand } from './commits.js';
import { codeOf, conditionsOf, contains, holds } from './composed.js';
import { isForbidden } from './imports.js';
import { type File, type Occurrence, type Rule, type Side, textAt, unformatted } from './model.js';
import { findNames, findRegex, findRegexAcrossLines, findText, matchedName } from './patterns.js';
import { coversRegion, coversSite, coversText } from './scope.js';

/** Some questions, and how to read the occurrences from their answers. */
interface Search {
  queries: Query[];
  /** Those of the queries whose sites are no matches, and so need not be in the rule's scope. */
  context?: Query[];
  read(...answers: Occurrence[][]): Occurrence[];
}

/** The occurrences of each rule, on both sides. */
export async function occurrencesIn(file: File, rules: Rule[]): Promise<Occurrence[][]> {
  const sides = [file.before, file.after].filter((side): side is Side => side?.text !== undefined);
  const searches = await Promise.all(
    sides.map((side) => Promise.all(rules.map((rule) => searchFor(rule, file, side)))),
  );
  const isAskedAbout = searches.flat().some((search) => search?.queries.some(({ spans }) => spans.length > 0));
  if (!isAskedAbout) return rules.map(() => []);
  const subjects = sides.map((side, at) => {
    const queries = searches[at].flatMap((search) => search?.queries ?? []);
    if (side.path !== '') queries.push({ topic: 'owner', spans: [{ start: 0, end: side.bytes.length }] });
    return { path: side.path, text: side.bytes, queries };
  });
  const described = await describeFiles(subjects, readAsset);
  for (const [at, side] of sides.entries()) side.facts = described[at];

  return rules.map((rule, place) =>
    sides.flatMap((side, at) => {
      const { owners, answers } = described[at];
      const search = searches[at][place];
      const answerTo = (query: Query): Occurrence[] =>
        answers[subjects[at].queries.indexOf(query)]
          .map((site) => ({ file, side, site, owner: owners[site.owner], group: '' }))
          .filter(({ site }) => query.topic === 'owner' || coversRegion(rule, site))
          .filter(({ site, owner }) => search?.context?.includes(query) || coversSite(rule, side, site, owner));
      return search?.read(...search.queries.map(answerTo)) ?? [];
    }),
  );
}

async function searchFor(rule: Rule, file: File, side: Side): Promise<Search | undefined> {
  if (!coversText(rule, side)) return undefined;
  const { pattern } = rule;
  const text = side.text ?? '';
  const whole = [{ start: 0, end: side.bytes.length }];
  const spansOfName = (name: string): Query['spans'] => findNames(name, text);
  const callsOf = (names: string, details = 0): Query => ({
    topic: 'call',
    spans: spansOfName(names),
    depth: details | CallDetail.Types | (names.includes('@') ? CallDetail.Annotations : 0),
  });
  const search = (query: Query, read: (found: Occurrence) => Partial<Occurrence> | false | undefined): Search => ({
    queries: [query],
    read: (answer) => answer.flatMap((found) => [read(found)].flatMap((more) => (more ? { ...found, ...more } : []))),
  });
  const exempt = (rule.unless ?? []).flatMap((allowed) => findText(allowed, text));
  const unlessExempt = (spans: Span[]): Span[] => spans.filter((span) => !exempt.some((one) => contains(one, span)));
  const grammar = grammarFor(side.path)?.name ?? '';
  const composed = async (plain: Search, own?: Awaited<ReturnType<typeof codeOf>>): Promise<Search> => {
    const conditions = await conditionsOf(rule, grammar, side);
    const context = conditions.flatMap(({ codes }) => codes.map(({ query }) => query));
    const read = (found: Occurrence[], ...answers: Occurrence[][]): Occurrence[] => {
      const sitesOf = (query: Query): Site[] => answers[context.indexOf(query)].map(({ site }) => site);
      return plain.read(found).filter(({ site }) => holds(rule, side, { own, site, conditions }, sitesOf));
    };
    return { queries: [...plain.queries, ...context], context, read };
  };

  switch (rule.kind) {
    case 'require-text':
      if (rule.within) {
        const texts: Query = { topic: 'text', spans: findText(pattern, text) };
        return {
          queries: [texts, { topic: 'owner', spans: whole }],
          context: [texts],
          read: (found, owners) => ownersWithout(rule, file, side, found, owners),
        };
      }
      // It is the file's text, unless `where` has the file parsed.
      return search({ topic: 'text', spans: findText(pattern, text) }, ({ site }) =>
        rule.where ? {} : { owner: side.facts?.owners[0], site: { ...site, statement: site.span } },
      );
    case 'forbid-add':
      return search({ topic: 'text', spans: unlessExempt(findText(pattern, text)) }, () => ({ isReplaceable: true }));
    case 'forbid-match': {
      const spans = unlessExempt((rule.multiline ? findRegexAcrossLines : findRegex)(pattern, text));
      return search({ topic: 'text', spans }, ({ site }) => ({
        group: unformatted(textAt(side, site.span)),
        isReplaceable: true,
      }));
    }
    case 'no-delete': {
      const context: Query[] = rule.while ? [{ topic: 'owner', spans: whole, depth: 1 }] : [];
      return {
        queries: [{ topic: 'guard', spans: findText(pattern, text) }, ...context],
        context,
        read: (answer, owners = []) => [...guards(side, answer), ...owners.map((one) => ({ ...one, group: 'owner' }))],
      };
    }
    case 'no-change':
      return {
        queries: [callsOf(pattern, CallDetail.Arguments), { topic: 'definition', spans: spansOfName(pattern) }],
        read: (...answers) =>
          answers.flat().flatMap((one) => {
            const { names, namesByType, bound, arguments: signature } = one.site;
            const name = matchedName(pattern, names) ?? matchedName(pattern, namesByType);
            return name
              ? { ...one, group: `${bound ? 'definition' : 'call'} ${name}`, signature, focus: focusOf(one) }
              : [];
          }),
      };
    case 'forbid-call': {
      const calls = search(callsOf(pattern, rule.lang ? CallDetail.Extent : 0), (call) => {
        const spelled = matchedName(pattern, call.site.names);
        const group = spelled ?? matchedName(pattern, call.site.namesByType);
        const isReplaceable = spelled !== undefined && call.site.replaceable;
        return group !== undefined && { group, isReplaceable, focus: focusOf(call) };
      });
      return composed(calls);
    }
    case 'no-negate':
      return search(
        { topic: 'use', spans: spansOfName(pattern) },
        ({ site }) => matchedName(pattern, site.names) !== undefined && { group: site.negated ? 'negated' : 'plain' },
      );
    case 'no-flip':
    case 'boolean-flip': {
      const everywhere = rule.kind === 'no-flip' ? whole : rewrittenLogic(file, side);
      const query = pattern === '*' ? { spans: everywhere } : { spans: spansOfName(pattern), depth: 1 };
      return search({ topic: 'condition', ...query }, () => ({}));
    }
    case 'forbid-import':
      return { queries: [{ topic: 'import', spans: whole }], read: (answer) => imports(rule, answer) };
    case 'forbid-command':
    case 'require-pass':
      return search({ topic: 'command', spans: whole, depth: 1 }, ({ site }) => watchesCommand(rule, side, site) && {});
    case 'forbid-syntax': {
      const own = await codeOf(pattern, 'shape', grammar, side);
      const nodes = search(own.query, (found) => ({ isReplaceable: true, focus: linkOf(pattern, found) }));
      return composed(nodes, own);
    }
    case 'require-call': {
      const names = [pattern, ...(rule.with ?? []), ...(rule.before ?? [])];
      const queries = names.map((name) => callsOf(name));
      if (names.length === 1) queries.push({ topic: 'owner', spans: whole });
      const named = (answer: Occurrence[], at: number): Occurrence[] =>
        answer.filter(({ site }) => !names[at] || matchedName(names[at], [...site.names, ...(site.namesByType ?? [])]));
      return { queries, read: (...answers) => gaps(rule, answers.map(named)) };
    }
    case 'ignore':
      return { queries: [{ topic: 'directive', spans: findRegex(pattern, text) }], read: ignores };
    default:
      return undefined;
  }
}

/** For a file and a rule, the keys of the owners that held the text outside comments. The old side is read first. */
const heldLive = new WeakMap<File, Map<Rule, string[]>>();

function ownersWithout(rule: Rule, file: File, side: Side, texts: Occurrence[], owners: Occurrence[]): Occurrence[] {
  const holds = ({ owner }: Occurrence, among: Occurrence[]): boolean =>
    among.some(({ site }) => contains(owner.span, site.span));
  const live = texts.filter(({ site }) => site.region !== 'comment');
  const had = (side.name === 'after' && heldLive.get(file)?.get(rule)) || [];
  const has = owners.filter((one) => holds(one, live)).map(({ owner }) => owner.key);
  if (side.name === 'before') heldLive.set(file, (heldLive.get(file) ?? new Map()).set(rule, has));
  return owners.filter((one) => !holds(one, had.includes(one.owner.key) ? live : texts));
}

function guards(side: Side, matches: Occurrence[]): Occurrence[] {
  const all = matches
    .filter(({ site }) => !site.bound)
    .map((match) => ({ ...match, group: match.site.region, signature: match.site.arguments }));
  const live = all.filter(({ group }) => group !== 'comment');
  return side.name === 'before' && live.length > 0 ? live : all;
}

function imports(rule: Rule, all: Occurrence[]): Occurrence[] {
  const { pattern } = rule;
  const matching = all.filter(({ side, site }) => isForbidden(rule, side, site));
  const holds = ({ covers }: Site, { span }: Site): boolean => covers !== undefined && span.start < covers.end;
  return matching
    .filter(({ site }, at) => !matching.slice(0, at).some((earlier) => holds(earlier.site, site)))
    .map((one) => ({ ...one, isReplaceable: textAt(one.side, one.site.span) === pattern.replace(/^\^/, '') }));
}

/** The first place in each owner that needs the call and lacks it. */
function gaps(rule: Rule, [calls, ...needs]: Occurrence[][]): Occurrence[] {
  const unmet = needs.flatMap((answer, at) => {
    const mustPrecede = rule.before && at >= (rule.with?.length ?? 0);
    const meets = (call: Occurrence, need: Occurrence): boolean =>
      call.owner === need.owner && (!mustPrecede || call.site.span.end < need.site.span.end);
    return answer.filter((need) => !calls.some((call) => meets(call, need)));
  });
  unmet.sort((left, right) => left.site.span.start - right.site.span.start);
  return unmet
    .filter((gap) => unmet.find(({ owner }) => owner === gap.owner) === gap)
    .map((gap) => (gap.site.names ? { ...gap, focus: focusOf(gap) } : gap));
}

/** A pattern such as `$X.exec($$$)` is reported at its method, in a chain that runs over several lines. */
function linkOf(pattern: string, { side, site: { span } }: Occurrence): number | undefined {
  const method = /^\$\w+(\.\w+)/.exec(pattern)?.[1];
  const receiver = method && textAt(side, span).slice(0, Math.max(textAt(side, span).lastIndexOf(method), 0));
  return receiver?.includes('\n') ? span.start + Buffer.byteLength(receiver) + 1 : undefined;
}

/** A callee that runs over several lines is reported at its last word. */
function focusOf({ side, site: { span } }: Occurrence): number | undefined {
  const callee = textAt(side, span);
  return callee.includes('\n') ? span.end - callee.replace(/^.*\W/s, '').length : undefined;
}

function ignores(directives: Occurrence[]): Occurrence[] {
  return directives.flatMap((directive) => {
    const { side, site } = directive;
    const rest = textAt(side, { start: site.span.end, end: side.bytes.length });
    const ids = /^(?:[ ,;、]*[\w-]+: *[a-z]+-\d+)+/i.exec(rest.normalize('NFKC'))?.[0].match(/[\w-]+: *[\w-]+/g) ?? [];
    return site.region === 'comment'
      ? ids.map((id) => ({ ...directive, group: id.replace(' ', '').toLowerCase() }))
      : [];
  });
}
