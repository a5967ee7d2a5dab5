/** A dotted name, as `forbid-call` and `no-negate` take it. */
export interface Name {
  /** A receiver that is itself called keeps its parentheses: `Runtime`, `getRuntime()`, `exec`. */
  segments: string[];
  /** Written with a leading `^`: nothing may stand before the first segment. */
  whole: boolean;
}

const SEGMENT = /^[@#]?[\p{L}\p{N}\p{M}_$][\p{L}\p{N}\p{M}_$-]*(\(\))?$/u;

/**
 * Reads a name the way that people write one in a sentence about calls: `new Function`, `eval(`, `dbg!`,
 * `.unwrap()` and `!isAdmin` all name what they seem to. Anything else is not a name.
 */
export function parseName(text: string): Name | undefined {
  const whole = text.startsWith('^');
  const segments = text
    .replace(/^\^?\s*(new\s+|not\s+|!|\??\.|::)?/, '')
    .replace(/!?(\(\)?)?;?$/, '')
    .replace(/(\?\.)?\[(["'`])([^"'`]*)\2\]/g, '.$3')
    .split(/\?\.|\.|::|\//)
    .map((segment) => segment.trim());
  return segments.every((segment) => SEGMENT.test(segment)) ? { segments, whole } : undefined;
}
