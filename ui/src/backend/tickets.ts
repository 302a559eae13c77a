// `Tickets`: numbers that go round, so that one comes again only long after it was last taken.

export class Tickets {
  readonly #round: number;
  readonly #taken = new Set<number>();
  #last = -1;

  /** The numbers stay below `round`, unless that many are out at once. */
  constructor(round: number) {
    this.#round = round;
  }

  take(): number {
    let ticket = (this.#last + 1) % this.#round;
    while (this.#taken.has(ticket)) ticket++;
    this.#taken.add(ticket);
    return (this.#last = ticket);
  }

  giveBack(ticket: number): void {
    this.#taken.delete(ticket);
  }
}
