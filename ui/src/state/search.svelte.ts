// `Search`: the text being looked for in one document, and where it has been found so far.

import * as shell from "../backend/shell";
import type { Area } from "../backend/types";
import { notices } from "./notices.svelte";

/** Long enough to skip the searches for half-typed words, too short to be felt. */
const TYPING_PAUSE_MS = 120;

export class Search {
  query = $state("");
  running = $state(false);
  /** Null with no search. The last results stay until new ones come, so the grid never blinks. */
  hits = $state.raw<ReadonlyMap<number, Area[]> | null>(null);
  readonly pages = $derived(this.hits && [...this.hits.keys()].sort((a, b) => a - b));

  readonly #document: number;
  readonly #onFound: (pages: readonly number[]) => void;
  #turn = 0;
  #answered = Promise.resolve();
  #answer = (): void => {};

  constructor(document: number, onFound: (pages: readonly number[]) => void) {
    this.#document = document;
    this.#onFound = onFound;
  }

  find(query: string): void {
    const turn = ++this.#turn;
    if (this.running) void shell.pages.stopSearch();
    this.#answer();
    this.query = query;
    this.running = query.trim() !== "";
    if (!this.running) {
      this.hits = null;
      return;
    }
    this.#answered = new Promise((answer) => (this.#answer = answer));
    setTimeout(() => {
      if (turn === this.#turn) this.#run(turn);
    }, TYPING_PAUSE_MS);
  }

  /** Resolves once the cursor is on a page that has the text, or it is known that none has. */
  answered(): Promise<void> {
    return this.#answered;
  }

  #run(turn: number): void {
    const found: [number, Area[]][] = [];
    void shell.pages.search(this.#document, this.query.trim(), (event) => {
      if (turn !== this.#turn) return;
      if (event.type === "found") event.hits.forEach((hit) => found.push([hit.page, hit.matches.flat()]));
      else if (event.fault) notices.fail(event.fault);
      // eslint-disable-next-line svelte/prefer-svelte-reactivity -- replaced whole, never changed
      this.hits = new Map(found);
      this.running = event.type === "found";
      this.#onFound(this.pages ?? []);
      this.#answer();
    });
  }
}
