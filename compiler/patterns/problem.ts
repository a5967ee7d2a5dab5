/** Why a pattern was refused, and the index in its text where the trouble starts. */
export interface PatternProblem {
  problem: string;
  remedy: string;
  index: number;
}

export function refuse(index: number, problem: string, remedy: string): PatternProblem {
  return { problem, remedy, index };
}

/** For the back end, which only ever sees patterns that the checker has passed. */
export function checked<Parsed extends object>(parsed: Parsed | PatternProblem): Parsed {
  if ('problem' in parsed) throw new Error(`the checker let a bad pattern through: ${parsed.problem}`);
  return parsed;
}
