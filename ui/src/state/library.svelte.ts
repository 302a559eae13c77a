// `library`: the open documents as the shell reports them, and which one is on screen.

import { SvelteMap } from "svelte/reactivity";
import * as shell from "../backend/shell";
import type { DocumentSummary, Skipped } from "../backend/types";
import { recallPlace } from "./place";
import { preferences } from "./preferences.svelte";
import { Reader } from "./reader.svelte";
import type { Selection } from "./selection";
import { view } from "./view.svelte";

class Library {
  readonly documents = new SvelteMap<number, DocumentSummary>();
  readonly ids = $derived([...this.documents.keys()]);
  #shownId = $state<number | null>(null);
  readonly shown = $derived(this.#shownId === null ? undefined : this.documents.get(this.#shownId));
  /**
   * Whether the window is laid out for a document. That begins behind the drop overlay, while the
   * files are still held over it, so that the drop finds the work done.
   */
  readonly inUse = $derived(this.shown !== undefined || view.hovering > 0);
  /** The files in opened folders that are not documents. */
  skipped = $state.raw<Skipped>({ count: 0, names: [] });
  reader = $state.raw<Reader | null>(null);
  /** Whether several documents arrived together and none has been singled out since. */
  arrivedTogether = $state(false);

  /** Only the document on screen is described in full; of the others just the place is kept. */
  readonly #places = new Map<number, Selection>();

  add(documents: DocumentSummary[], show: number): void {
    for (const document of documents) this.documents.set(document.id, document);
    this.show(show);
    this.arrivedTogether = documents.length > 1 && documents.length === this.documents.size;
  }

  update(document: DocumentSummary): void {
    const before = this.documents.get(document.id);
    if (!before) return;
    this.documents.set(document.id, document);
    if (document.id === this.#shownId && document.revision !== before.revision) void this.#read();
  }

  show(id: number): void {
    this.arrivedTogether = false;
    if (id === this.#shownId) return;
    this.#turnTo(id);
    view.zoomTo(null);
    void shell.documents.show(id);
    void this.#read();
  }

  showNeighbour(distance: number): void {
    const id = this.ids.at((this.ids.indexOf(this.#shownId ?? -1) + distance) % this.ids.length);
    if (id !== undefined) this.show(id);
  }

  close(ids: number[]): void {
    const position = this.ids.indexOf(this.#shownId ?? -1);
    for (const id of ids) this.documents.delete(id);
    void shell.documents.close(ids);
    if (!this.shown) {
      this.#turnTo(null);
      const next = this.ids[position] ?? this.ids.at(-1);
      if (next !== undefined) this.show(next);
    }
    for (const id of ids) this.#places.delete(id);
  }

  async #read(): Promise<void> {
    if (!this.shown?.pages) return this.#putAway();
    const { id, revision } = this.shown;
    // It fails only if the document has changed meanwhile, and then an event is on its way.
    const info = await shell.documents.describe(id).catch(() => null);
    if (!info || this.shown?.id !== id || this.shown.revision !== revision) return;

    const query = this.reader?.search.query ?? "";
    this.#putAway();
    this.reader = new Reader(id, revision, info, this.#places.get(id) ?? recallPlace(id));
    this.reader.search.find(query);
  }

  #turnTo(id: number | null): void {
    this.#putAway();
    this.#shownId = id;
  }

  #putAway(): void {
    if (this.reader) {
      this.reader.search.find("");
      this.#places.set(this.reader.id, this.reader.selection);
    }
    this.reader = null;
  }
}

export const library = new Library();
