/** What reading one script gives, with the grammar or without it. */

import type { Text } from './words.js';

/** The commands whose output goes to one place: a pipe, or a substitution. */
export type Stream = Command[];

/** What a command takes from the code round it. */
export interface Setting {
  inputs: Stream[];
  output: Stream;
  redirections: Redirection[];
  inFunction?: string;
  /** How many wrappers, shells and substitutions it is inside. */
  depth: number;
}

export interface Redirection {
  /** With its descriptor: `>`, `2>>`, `<`. */
  operator: string;
  target: Text;
}

export interface Command extends Setting {
  words: Text[];
  /** Its heredoc or here-string. */
  given?: Text;
}

export interface Script extends Setting {
  source: Text;
}

export interface Reading {
  commands: Command[];
  /** Substitutions that are still to be read. */
  scripts: Script[];
  overrun?: boolean;
}

export const DEEPEST_COMMAND = 16;

/** The setting of a substitution whose output goes to a stream. */
export function substituted({ inFunction, depth }: Setting, output: Stream): Setting {
  return { inputs: [], output, redirections: [], inFunction, depth: depth + 1 };
}
