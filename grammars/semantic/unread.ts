/** A resolver cannot wait for a file, so it throws this. It has then remembered nothing that depends on the file. */
export class UnreadFile {
  constructor(readonly path: string) {}
}

/** Does the work again each time that it needed a file, once that has been read. */
export async function readingAsNeeded<Result>(
  work: () => Result,
  read: (path: string) => Promise<unknown>,
): Promise<Result> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof UnreadFile)) throw error;
      await read(error.path);
    }
  }
}
