// `documents`: the open documents as the shell reports them, and which one is on screen.
//
// That choice is made only here. The shell is told of it, and hands it back after a crash.

import { SvelteMap } from "svelte/reactivity";
import * as shell from "../backend/commands";
import type { DocumentSummary, Skipped } from "../backend/types";
import { Reader, type Kept } from "./reader.svelte";
import { search } from "./search.svelte";
import { view } from "./view.svelte";

class DocumentList {
  readonly byId = new SvelteMap<number, DocumentSummary>();
  readonly ids = $derived([...this.byId.keys()]);
  #shownId = $state<number | null>(null);
  readonly shown = $derived(this.#shownId === null ? undefined : this.byId.get(this.#shownId));
  /**
   * Whether the window is laid out for a document. That begins behind the drop overlay, while the
   * files are still held over it, so that the drop finds the work done.
   */
  readonly inUse = $derived(this.shown !== undefined || view.hovering > 0);
  /** The files in opened folders that are not documents. */
  skipped = $state.raw<Skipped>({ count: 0, names: [] });
  /** Those in the sidebar: during a search, the one on screen and those that have matches. */
  readonly listed = $derived(
    search.query.trim() === ""
      ? this.ids
      : this.ids.filter((id) => id === this.#shownId || search.outcomes.get(id)?.count),
  );
  reader = $state.raw<Reader | null>(null);
  /** Whether several documents arrived together and none has been singled out since. */
  arrivedTogether = $state(false);

  /** Only the document on screen is described in full; of the others just the place is kept. */
  readonly #places = new Map<number, Kept>();

  add(added: DocumentSummary[], resume: number | null): void {
    for (const document of added) this.byId.set(document.id, document);
    this.show(resume ?? added[0]?.id ?? null);
    this.arrivedTogether = added.length > 1 && added.length === this.byId.size;
  }

  update(document: DocumentSummary): void {
    const before = this.byId.get(document.id);
    if (!before) return;
    this.byId.set(document.id, document);
    if (document.id === this.#shownId && document.revision !== before.revision) void this.#read();
    else search.catchUp();
  }

  show(id: number | null): void {
    this.arrivedTogether = false;
    if (id === this.#shownId) return;
    this.#putAway();
    this.#shownId = id;
    view.refit();
    void shell.setShownDocument(id);
    void this.#read();
  }

  showNeighbour(distance: number): void {
    const { listed } = this;
    const id = listed.at((listed.indexOf(this.#shownId ?? -1) + distance) % listed.length);
    if (id !== undefined) this.show(id);
  }

  close(ids: number[]): void {
    const position = this.ids.indexOf(this.#shownId ?? -1);
    for (const id of ids) this.byId.delete(id);
    void shell.closeDocuments(ids);
    if (!this.shown) this.show(this.ids[position] ?? this.ids.at(-1) ?? null);
    for (const id of ids) this.#places.delete(id);
    if (this.byId.size === 0) search.find("");
  }

  async #read(): Promise<void> {
    if (!this.shown?.pages) return this.#putAway();
    const { id, revision } = this.shown;
    // It fails only if the document has changed meanwhile, and then an event is on its way.
    const description = await shell.describeDocument(id).catch(() => null);
    if (description?.revision !== revision) return;
    if (this.shown?.id !== id || this.shown.revision !== revision) return;

    this.#putAway();
    this.reader = new Reader(id, description, this.#places.get(id));
    search.follow(this.reader, this.byId);
  }

  #putAway(): void {
    if (this.reader) this.#places.set(this.reader.id, this.reader.kept);
    this.reader = null;
    search.follow(null, this.byId);
  }
}

export const documents = new DocumentList();
