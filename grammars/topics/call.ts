import { CallDetail } from '../../rules-stdlib/message-layout.js';
import type { Query, Site, Span } from '../facts.js';
import type { Binder } from '../semantic/aliases.js';
import { Canonicalizer } from '../semantic/canonical.js';
import type { ParsedFile } from '../semantic/index.js';
import { calleeEndingWith, pathOf, referenceEndingWith } from '../semantic/paths.js';
import { hasFalseLink } from '../semantic/recovery.js';
import { type Callee, lookup, type Path } from '../semantic/syntax.js';
import { ReceiverTypes } from '../semantic/types.js';
import { asAnnotation, calleeInText } from '../text/names.js';
import type { Node } from '../tree/node.js';

type Words = ReadonlyMap<string, unknown>;
/** What the query wants to know of a whole call. Most want nothing, and then it is not looked at. */
type Details = (whole: () => { extent: Span; passed: (Node | undefined)[] }) => Partial<Site>;

/** What opens an annotation, up to its name. Kotlin's may say what it is about, as in `@get:Rule`. */
const ANNOTATION_OPENER = /^[@#![\s]*(?:\w+:\s*)?$/;

export function callSites(file: ParsedFile, spans: readonly Span[], { depth = 0 }: Query): Site[] {
  const { typing } = file.syntax;
  const types = typing && depth & CallDetail.Types ? new ReceiverTypes(file, typing) : undefined;
  const canonicalizer = new Canonicalizer(file.syntax);
  const detailsOf: Details = (whole) => {
    if (depth & CallDetail.Extent) return { covers: whole().extent };
    if (!(depth & CallDetail.Arguments)) return {};
    const texts = whole().passed.map((part) => canonicalizer.argumentsOf(part));
    return { arguments: texts.join(' ') };
  };
  const words = new Map<string, Span[]>();
  for (const span of spans) {
    const word = file.source.slice(span);
    if (!words.get(word)?.push(span)) words.set(word, [span]);
  }
  // By the callee's end, and not its node: where a parser gave up, one node holds many calls.
  const sites = new Map<number, Site>();
  const spellings = new Map<string, Site['names']>();
  // A word may stand only in an import. Each alias found for it joins this set, and is searched for in its turn.
  const names = new Set(words.keys());
  for (const name of names) {
    const binders = new Set<Binder>();
    for (const span of words.get(name) ?? file.source.find(name)) {
      const node = file.nameAt(span.start);
      if (file.commentAround(node)) continue;
      addBinders(file, node, binders);
      const call = callAt(file, node, span, words, detailsOf, types);
      const annotation = depth & CallDetail.Annotations ? annotationAt(file, node, words, detailsOf) : undefined;
      // A decorator with arguments is both.
      if (annotation) annotation.names = [...(annotation.names ?? []), ...(call?.names ?? [])];
      const site = annotation ?? call;
      if (!site) continue;
      // A file's calls of one name are mostly spelled alike, and the spellings take more room than the rest of a site.
      const key = JSON.stringify(site.names);
      if (spellings.has(key)) site.names = spellings.get(key);
      else spellings.set(key, site.names);
      sites.set(site.span.end, site);
    }
    for (const binder of binders) for (const alias of binder.aliasesOf.get(name) ?? []) names.add(alias);
  }
  return [...sites.values()].sort((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);
}

function callAt(
  file: ParsedFile,
  node: Node,
  span: Span,
  words: Words,
  detailsOf: Details,
  types?: ReceiverTypes,
): Site | undefined {
  const callee = calleeAt(file, node, span);
  const names = callee && callee.form !== 'annotation' && spellingsEndingIn(file, callee.path, words);
  if (!names) return undefined;
  const replaceable = callee.path.plain && !callee.form;
  const details = detailsOf(() => {
    const end = callee.arguments?.end ?? callee.span.end;
    const call = nodeOf(file, node, callee);
    const passed = [callee.arguments, call?.parts.findLast(({ start }) => start >= end)];
    return { extent: call?.span ?? { start: callee.span.start, end }, passed };
  });
  const site = Object.assign(file.site(callee.span, node), { region: 'code', names, replaceable }, details);
  const namesByType = types?.spellings(callee.path) ?? [];
  return namesByType.length > 0 ? { ...site, namesByType } : site;
}

/** In a macro's arguments, and in broken code, a call has no node. */
function nodeOf({ syntax }: ParsedFile, name: Node, { span, arguments: list }: Callee): Node | undefined {
  let call: Node | undefined = name;
  while (call && !(lookup(syntax.calls, call) && call.end >= (list?.end ?? span.end))) call = call.parent;
  if (!call || lookup(syntax.calls, call)?.arguments !== list) return undefined;
  // Kotlin's grammar takes a trailing lambda for a second call.
  return call.parent?.type === call.type && lookup(syntax.wrappers, call.parent) === call ? call.parent : call;
}

function annotationAt(file: ParsedFile, node: Node, words: Words, detailsOf: Details): Site | undefined {
  const { syntax, source, owners } = file;
  const reference = referenceEndingWith(syntax, node);
  if (!reference || lookup(syntax.members, reference.parent)?.object === reference) return undefined;
  let decorator = reference.parent;
  while (decorator && !syntax.decorators.has(decorator.type)) decorator = decorator.parent;
  if (!decorator) return undefined;
  // C# and PHP may list several in one pair of brackets.
  const isListed = calleeEndingWith(syntax, node)?.form === 'annotation';
  if (!isListed && !ANNOTATION_OPENER.test(source.slice({ start: decorator.start, end: reference.start })))
    return undefined;
  const names = spellingsEndingIn(file, pathOf(syntax, reference), words)?.map(asAnnotation);
  const item = owners.decorated(decorator);
  const isOnClass = item && item.type in syntax.classes;
  const whole = { extent: decorator.span, passed: [decorator] };
  const covers = isOnClass ? item.span : undefined;
  return names && { ...file.site(reference.span, node), names, covers, ...detailsOf(() => whole) };
}

function spellingsEndingIn(file: ParsedFile, path: Path, words: Words): string[][] | undefined {
  const spellings = file.aliases.spellings(path);
  return spellings.some((segments) => words.has(segments.at(-1) ?? '')) ? spellings : undefined;
}

/** In `a = b = f` the value belongs to both assignments. */
function addBinders({ aliases }: ParsedFile, node: Node, binders: Set<Binder>): void {
  let binder = aliases.binderAround(node);
  while (binder && !binders.has(binder)) {
    binders.add(binder);
    const { parent } = binder.node;
    binder = parent && aliases.binderAround(parent);
    if (binder?.node !== parent) return;
  }
}

/** Where recovery from an error changed the receiver, the text has the one that was written. */
function calleeAt(file: ParsedFile, node: Node, span: Span): Callee | undefined {
  const parsed = calleeEndingWith(file.syntax, node);
  const written = parsed && !hasFalseLink(file.syntax, node) ? undefined : calleeInBrokenCode(file, node, span);
  return written ? { ...parsed, ...written } : parsed;
}

function calleeInBrokenCode(file: ParsedFile, node: Node, span: Span): Callee | undefined {
  if (file.regionOf(node) !== 'code' || !file.statements.isBroken(node)) return undefined;
  const found = calleeInText(file.lines, span);
  return found && { span: found.span, path: { segments: found.segments, plain: found.plain, head: node } };
}
