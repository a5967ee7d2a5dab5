export const Exit = {
  Passed: 0,
  /** The command ran, and its answer is no. */
  Failed: 1,
  /** The command could not give an answer. */
  Fault: 2,
} as const;

export type Exit = (typeof Exit)[keyof typeof Exit];
