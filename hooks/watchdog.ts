import { outOfTime } from '../project/workspace.js';

/** Gives up on work that is still waiting for something when its time is over. */
export class Watchdog {
  /** The work is still going on. */
  hasGivenUp = false;

  /** `deadline` is a `Date.now`. */
  constructor(private readonly deadline: number) {}

  watch<Result>(work: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      let isOver = false;
      let timer: NodeJS.Timeout | undefined;
      const giveUp = (): void => {
        this.hasGivenUp = true;
        reject(outOfTime());
      };
      const arm = (): void => {
        if (!isOver) timer = setTimeout(giveUp, Math.max(1, this.deadline - Date.now()));
      };
      // Node's first timer costs a millisecond, and most hooks never wait. A tick that is asked for from within a
      // microtask comes once none is left, which is the first moment that a timer could fire.
      void Promise.resolve().then(() => process.nextTick(arm));
      void work.then(resolve, reject).then(() => {
        isOver = true;
        if (timer) clearTimeout(timer);
      });
    });
  }
}
