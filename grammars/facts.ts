/**
 * What can be asked about a source file, and what comes back. Every offset counts bytes of UTF-8.
 * A question names places and a topic, never a rule, and the answer is the same whoever asks.
 */

export interface Span {
  start: number;
  end: number;
}

export type Topic =
  /** One site for each span, in order, with `sort`. */
  | 'text'
  /** As `text`, with `bound`, `arguments` and the `comments` of each site's owner. */
  | 'guard'
  /** One site for each span, in order, with `sort` and `covers`. The spans hold a directive meant for a comment. */
  | 'directive'
  /**
   * The spans are all the places where one word stands. One site for each call whose callee ends with that word,
   * as written or through aliases, in source order, with `names` and `replaceable`.
   */
  | 'call'
  /** As `call`, for each name, member or call that reads the word as written; with `names` and `negated`. */
  | 'use';

export interface Query {
  topic: Topic;
  /** Sorted by start. */
  spans: Span[];
}

/** One side of a changed file. */
export interface Subject {
  /** Its ending chooses the language. */
  path: string;
  /** Without a BOM. It may hold bytes that are not valid UTF-8. */
  text: Uint8Array;
  queries: Query[];
}

export interface Facts {
  /** `broken` has a grammar and syntax errors; `text` has no grammar, or is too large to parse. */
  reading: 'parsed' | 'broken' | 'text';
  /**
   * The first is the file itself, with an empty key. The rest hold the owner of every site, and every owner of
   * this side whose key belongs to an owner of a site on the other side. Keys may repeat.
   */
  owners: Owner[];
  /** The sites that answer each query. */
  answers: Site[][];
}

export interface Owner {
  /** Its own name: `refund`, or for a callback its callee and string, `app.post('/refund')`. */
  name: string;
  /** With its nearest class, receiver or object: `Ledger.refund`. */
  qualifiedName: string;
  /** What tells it from the file's other owners, whatever the formatting: `Outer.Ledger.refund(User,int)`. */
  key: string;
  /** From its first decorator to its end. */
  span: Span;
  /** Without its name, its parameters and the braces. */
  body: Span;
  /** The comments in its body, in order. */
  comments?: Span[];
}

export type Sort = 'code' | 'string' | 'comment';

export interface Site {
  /** The span asked about; for a call, its callee; for a use, its outermost negation, or else the use. */
  span: Span;
  /** An index into `owners`. */
  owner: number;
  /**
   * The nearest statement, never reaching outside the owner's body (or the parameter list or decorator that holds
   * the site), and only the header of an `if` or a loop when the site is in that header. In a comment, the comment.
   * For a directive, the statement that it covers. Without a grammar, the line.
   */
  statement: Span;
  /** What the first byte of the span is part of. */
  sort: Sort;
  /** Set where syntax errors round the site mean that its owner may be wrong. */
  unsure?: boolean;
  /** The span is a name that an import binds, or the same name in that import's module path. */
  bound?: boolean;
  /** Where the span overlaps the last segment of a callee: that call's arguments, with all formatting taken out. */
  arguments?: string;
  /**
   * Each way to spell it, in segments: first as written, then after each step through an import or alias.
   * A receiver that is called reads `name()`, and one that has no name is an empty segment.
   */
  names?: string[][];
  /** The callee is a plain path, so other text can stand in its place and nothing is lost. */
  replaceable?: boolean;
  /** It stands under an odd number of negations. */
  negated?: boolean;
  /** The whole statement that the comment trails, or the next one where the comment stands alone. */
  covers?: Span;
}
