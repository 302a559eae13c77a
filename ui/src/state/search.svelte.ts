// `search`: the text being looked for. The document on screen is searched first, and gives the
// places of its matches. Then each of the others gives a count.

import { SvelteMap } from "svelte/reactivity";
import * as shell from "../backend/commands";
import type { DocumentSummary, PageHits, SearchOutcome } from "../backend/types";
import { around } from "./geometry";
import { notices } from "./notices.svelte";
import type { Reader } from "./reader.svelte";

/** Long enough to skip the searches for half-typed words, too short to be felt. */
const TYPING_PAUSE_MS = 120;

/** On a page, the matches in its text come before those in its notes. */
const countOf = (hits: PageHits): number => hits.matches.length + hits.inNotes;

/** Replaces the search before it, which then never ends. With no `take`, it only counts. */
function searchIn(
  id: number,
  query: string,
  take: ((hits: PageHits[]) => void) | null,
): Promise<SearchOutcome> {
  return new Promise((end) => {
    void shell.searchPages(id, query, take !== null, (event) =>
      event.type === "found" ? take?.(event.hits) : end(event.outcome),
    );
  });
}

class Search {
  query = $state("");
  /** Whether the document on screen is still being searched, and whether any is. */
  running = $state(false);
  counting = $state(false);
  /** Null with no search. The last results stay until new ones come, so the grid never blinks. */
  hits = $state.raw<ReadonlyMap<number, PageHits> | null>(null);
  /** The match that was last gone to. */
  current = $state.raw<{ page: number; index: number } | null>(null);
  readonly outcomes = new SvelteMap<number, SearchOutcome & { revision: number }>();

  readonly pages = $derived(this.hits && [...this.hits.keys()].sort((a, b) => a - b));
  readonly total = $derived(this.#countBefore(Infinity));
  /** Which of the `total` the current match is, from 1. */
  readonly position = $derived(
    this.current ? this.#countBefore(this.current.page) + this.current.index + 1 : 0,
  );

  #reader: Reader | null = null;
  #documents: ReadonlyMap<number, DocumentSummary> | undefined;
  #turn = 0;
  #answered = Promise.resolve();
  #answer = (): void => {};

  find(query: string): void {
    this.query = query;
    this.outcomes.clear();
    this.#restart(TYPING_PAUSE_MS);
  }

  /** Call when the document on screen changes. `documents` is the live list of them all. */
  follow(reader: Reader | null, documents: ReadonlyMap<number, DocumentSummary>): void {
    [this.#reader, this.#documents, this.hits] = [reader, documents, null];
    this.current = null;
    this.#restart(0);
  }

  /** Call when another document has been read. */
  catchUp(): void {
    if (this.query.trim() !== "" && !this.counting) void this.#countOthers(this.#turn);
  }

  /** Resolves once the cursor is on a page that has the text, or it is known that none has. */
  answered(): Promise<void> {
    return this.#answered;
  }

  /** Goes to the next or the previous match. Returns false if the document has no more that way. */
  step(direction: 1 | -1): boolean {
    const cursor = this.#reader?.cursor ?? 0;
    const hits = this.hits?.get(cursor);
    const first = (it: PageHits): number => (direction > 0 ? 0 : countOf(it) - 1);
    if (hits) {
      const index = this.current?.page === cursor ? this.current.index + direction : first(hits);
      if (index >= 0 && index < countOf(hits)) return this.#goTo(hits, index);
    }
    const page =
      direction > 0
        ? this.pages?.find((page) => page > cursor)
        : this.pages?.findLast((page) => page < cursor);
    const next = this.hits?.get(page ?? 0);
    return next ? this.#goTo(next, first(next)) : false;
  }

  /** Goes round to the document's first match, or its last. */
  wrap(direction: 1 | -1): void {
    const hits = this.hits?.get(this.pages?.at(direction > 0 ? 0 : -1) ?? 0);
    if (hits) this.#goTo(hits, direction > 0 ? 0 : countOf(hits) - 1);
  }

  #goTo({ page, matches }: PageHits, index: number): true {
    const areas = matches[index];
    this.current = { page, index };
    if (areas?.length) this.#reader?.reveal({ page, area: around(areas) });
    else this.#reader?.select(page, "move");
    return true;
  }

  #countBefore(page: number): number {
    let count = 0;
    for (const hits of this.hits?.values() ?? []) if (hits.page < page) count += countOf(hits);
    return count;
  }

  #restart(pause: number): void {
    const turn = ++this.#turn;
    if (this.counting) void shell.stopSearch();
    this.#answer();
    this.running = this.counting = this.query.trim() !== "";
    if (!this.running) {
      this.hits = this.current = null;
      return;
    }
    this.#answered = new Promise((answer) => (this.#answer = answer));
    setTimeout(() => void (turn === this.#turn && this.#run(turn)), pause);
  }

  async #run(turn: number): Promise<void> {
    const reader = this.#reader;
    if (reader) {
      const found: [number, PageHits][] = [];
      let isPlaced = false;
      const wasFound = this.hits;
      const take = (hits: PageHits[]): void => {
        if (turn !== this.#turn) return;
        hits.forEach((it) => found.push([it.page, it]));
        this.hits = new Map(found);
        // One more letter must not lose a page that matched, and that has yet to be searched again.
        const isAhead =
          wasFound?.has(reader.cursor) && (hits.at(-1)?.page ?? Infinity) < reader.cursor;
        if (isPlaced || isAhead) return;
        const first = this.hits.get(reader.cursor) ?? found[0]?.[1];
        if (first) this.#goTo(first, 0);
        else this.current = null;
        isPlaced = true;
        this.#answer();
      };
      const outcome = await searchIn(reader.id, this.query.trim(), take);
      if (turn !== this.#turn) return;
      take([]);
      this.outcomes.set(reader.id, { ...outcome, revision: reader.revision });
      if (outcome.fault) notices.fail(outcome.fault);
    }
    this.running = false;
    this.#answer();
    await this.#countOthers(turn);
  }

  async #countOthers(turn: number): Promise<void> {
    this.counting = true;
    for (;;) {
      const next = [...(this.#documents?.values() ?? [])].find(
        ({ id, revision, pages }) => pages > 0 && this.outcomes.get(id)?.revision !== revision,
      );
      if (!next) break;
      const outcome = await searchIn(next.id, this.query.trim(), null);
      if (turn !== this.#turn) return;
      this.outcomes.set(next.id, { ...outcome, revision: next.revision });
    }
    this.counting = false;
  }
}

export const search = new Search();
