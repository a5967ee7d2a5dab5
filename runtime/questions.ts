import type { Facts, Owner, Site, Subject, Topic } from '../grammars/facts.js';
import { ReadingCode, SEGMENT_BREAK, SiteFlag } from '../rules-stdlib/layout.js';
import { type IncomingMessage, OutgoingMessage } from './message.js';

/** What the kernel wants to know about the syntax of one changed file. */
export interface Question {
  id: number;
  subjects: Subject[];
}

/** In the order of `TopicCode`. */
const TOPICS: readonly Topic[] = ['text', 'guard', 'directive', 'call', 'use'];
const READINGS = {
  parsed: ReadingCode.Parsed,
  broken: ReadingCode.Broken,
  text: ReadingCode.Text,
  oversize: ReadingCode.Text,
  overrun: ReadingCode.Text,
} as const;

export function readQuestion(message: IncomingMessage): Question {
  return {
    id: message.word(),
    subjects: message.list(() => ({
      path: message.string(),
      text: message.referencedBytes(),
      queries: message.list(() => ({ topic: message.choice(TOPICS), spans: message.list(() => message.span()) })),
    })),
  };
}

export function writeAnswer(id: number, sides: readonly Facts[]): OutgoingMessage {
  const message = new OutgoingMessage().word(id);
  for (const { reading, owners, answers } of sides) {
    message.word(READINGS[reading]).list(owners, (owner) => writeOwner(message, owner));
    for (const sites of answers) message.list(sites, (site) => writeSite(message, site));
  }
  return message;
}

function writeOwner(message: OutgoingMessage, { key, body, comments = [] }: Owner): void {
  message.string(key).span(body);
  message.list(comments, (comment) => message.span(comment));
}

function writeSite(message: OutgoingMessage, site: Site): void {
  message.span(site.span).word(site.owner).span(site.statement).word(flagsOf(site));
  if (site.arguments !== undefined) message.string(site.arguments);
  if (site.names) message.list(site.names, (name) => message.string(name.join(String.fromCharCode(SEGMENT_BREAK))));
  if (site.covers) message.span(site.covers);
}

function flagsOf(site: Site): number {
  return (
    (site.sort === 'string' ? SiteFlag.InString : 0) |
    (site.sort === 'comment' ? SiteFlag.InComment : 0) |
    (site.unsure ? SiteFlag.Unsure : 0) |
    (site.bound ? SiteFlag.Bound : 0) |
    (site.replaceable ? SiteFlag.Replaceable : 0) |
    (site.negated ? SiteFlag.Negated : 0) |
    (site.arguments !== undefined ? SiteFlag.HasArguments : 0) |
    (site.names ? SiteFlag.HasNames : 0) |
    (site.covers ? SiteFlag.HasCover : 0)
  );
}
