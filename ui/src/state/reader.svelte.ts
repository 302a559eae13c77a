// `Reader`: the document on screen, with the place in it and what has been learnt by drawing it.

import { SvelteMap } from "svelte/reactivity";
import type { DocumentInfo, Fault, PageInfo, Warning } from "../backend/types";
import { clamp, typicalAspect } from "./geometry";
import { Search } from "./search.svelte";
import { NOTHING, select, within, withPages, type Gesture, type Selection } from "./selection";

export interface Remarks {
  warnings: Warning[];
  fault: Fault | null;
}

export class Reader {
  readonly id: number;
  /** Counts the times that the file has been read. */
  readonly revision: number;
  readonly info: DocumentInfo;
  readonly isDeck: boolean;
  readonly hasNotes: boolean;
  readonly aspect: number;
  readonly all: readonly number[];
  readonly search: Search;
  readonly remarks = new SvelteMap<number, Remarks>();
  selection = $state.raw<Selection>(NOTHING);
  /** Counts the times that the cursor has been put somewhere. */
  moves = $state(0);

  readonly cursor = $derived(this.selection.cursor);

  constructor(id: number, revision: number, info: DocumentInfo, selection: Selection) {
    this.id = id;
    this.revision = revision;
    this.info = info;
    this.isDeck = info.kind !== "pdf";
    this.hasNotes = info.pages.some((page) => page.notes);
    this.aspect = typicalAspect(info.pages);
    this.all = info.pages.map((_, index) => index + 1);
    this.selection = within(selection, info.pages.length);
    this.search = new Search(id, (found) => {
      if (found[0] && !found.includes(this.cursor)) this.select(found[0], "move");
    });
  }

  /** The pages in the grid and the filmstrip: all of them, or those that a search found. */
  get inView(): readonly number[] {
    return this.search.pages ?? this.all;
  }

  page(page: number): PageInfo {
    const info = this.info.pages[page - 1];
    if (!info) throw new RangeError(`there is no page ${page}`);
    return info;
  }

  warnings(page: number): Warning[] {
    const known = [...this.page(page).warnings, ...(this.remarks.get(page)?.warnings ?? [])];
    const texts = known.map((warning) => JSON.stringify(warning));
    return known.filter((warning, index) => texts.indexOf(JSON.stringify(warning)) === index);
  }

  /** Forgets that a page once failed, now that it has been drawn in full. */
  clearFault(page: number): void {
    const remarks = this.remarks.get(page);
    if (remarks?.fault) this.remarks.set(page, { ...remarks, fault: null });
  }

  select(page: number, gesture: Gesture): void {
    this.selection = select(this.selection, page, gesture, this.inView);
    this.moves++;
  }

  selectOnly(pages: Iterable<number>): void {
    this.selection = withPages(this.selection, pages);
  }

  /** Moves the cursor through the pages in view, stopping at either end. */
  step(distance: number, gesture: Gesture): void {
    const { inView } = this;
    const page = inView[clamp(inView.indexOf(this.cursor) + distance, 0, inView.length - 1)];
    if (page) this.select(page, gesture);
  }

  /** Goes to any page, ending a search that would hide it. */
  goTo(page: number): void {
    if (!this.inView.includes(page)) this.search.find("");
    this.select(page, "move");
  }

  /** The page that `text` names: a position, or else a printed label such as "iv". */
  named(text: string): number | undefined {
    const name = text.trim().toLowerCase();
    const position = this.all[Number(name) - 1];
    return position ?? this.all.find((page) => this.page(page).label?.toLowerCase() === name);
  }
}
