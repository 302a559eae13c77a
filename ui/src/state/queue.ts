// `Queue` runs a few jobs at a time, the most urgent first.

interface Waiter {
  rank: () => number;
  start: () => void;
}

export class Queue {
  readonly #waiting = new Set<Waiter>();
  #free: number;

  constructor(atOnce: number) {
    this.#free = atOnce;
  }

  /**
   * Runs `job` when its turn comes, unless it is aborted first. The lowest `rank` goes next; it is
   * asked anew each time, because scrolling changes what is urgent.
   */
  async run<Result>(
    job: () => Promise<Result>,
    rank: () => number,
    signal: AbortSignal,
  ): Promise<Result> {
    signal.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const withdraw = (): void => {
        this.#waiting.delete(waiter);
        reject(signal.reason);
      };
      const start = (): void => {
        signal.removeEventListener("abort", withdraw);
        resolve();
      };
      const waiter = { rank, start };
      this.#waiting.add(waiter);
      signal.addEventListener("abort", withdraw, { once: true });
      // Wait for the rest of this screenful, so that rank decides and not the order of arrival.
      queueMicrotask(() => this.#advance());
    });
    try {
      return await job();
    } finally {
      this.#free++;
      this.#advance();
    }
  }

  #advance(): void {
    while (this.#free > 0 && this.#waiting.size > 0) {
      const next = [...this.#waiting].reduce((a, b) => (b.rank() < a.rank() ? b : a));
      this.#waiting.delete(next);
      this.#free--;
      next.start();
    }
  }
}
