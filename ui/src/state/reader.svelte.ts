// `Reader`: the document on screen, with the place in it and what has been learnt by drawing it.

import { SvelteMap } from "svelte/reactivity";
import * as shell from "../backend/commands";
import type { Area, Description, DocumentInfo, Fault, PageInfo, Warning } from "../backend/types";
import { clamp, inPoints, turnedBox, typicalAspect, type Box } from "./geometry";
import { History } from "./history.svelte";
import { search } from "./search.svelte";
import { NOTHING, select, within, withPages, type Gesture, type Selection } from "./selection";
import { TextSelection } from "./text-selection.svelte";

export interface Remarks {
  warnings: Warning[];
  fault: Fault | null;
}

/** Part of a page, as the page is before any turn. */
export interface PagePart {
  page: number;
  area: Area;
}

/** What is kept of a document while another is on screen, or while it is read again. */
export interface Kept {
  selection: Selection;
  top: number;
  history: History;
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
  readonly history: History;
  readonly text: TextSelection;
  readonly remarks = new SvelteMap<number, Remarks>();
  selection = $state.raw<Selection>(NOTHING);
  /** Counts the times that the cursor has been put somewhere. Scrolling to a page does not count. */
  moves = $state(0);
  /** How far down the cursor's page the view is. A move sets it, and the page view keeps it true. */
  top: number;
  /** What the page view should bring into sight. */
  revealed = $state.raw<PagePart | null>(null);
  /** The box that the user has drawn, or is about to. */
  region = $state.raw<PagePart | "wanted" | null>(null);
  #turns = $state.raw<Description["turns"]>({});

  readonly cursor = $derived(this.selection.cursor);
  /** The selected pages that the user can see, in order. A search may hide the others. */
  readonly chosen = $derived(
    [...this.selection.pages]
      .filter((page) => page === this.cursor || (search.hits?.has(page) ?? true))
      .sort((a, b) => a - b),
  );

  /** The region once it has been drawn, with its area in points. */
  readonly crop = $derived.by(() => {
    if (!this.region || this.region === "wanted") return null;
    const { page, area } = this.region;
    return { page, area: inPoints(area, this.page(page).size) };
  });

  constructor(id: number, { revision, info, page, turns }: Description, kept?: Kept) {
    this.id = id;
    this.revision = revision;
    this.info = info;
    this.isDeck = info.kind !== "pdf";
    this.hasNotes = info.pages.some((page) => page.notes);
    this.aspect = typicalAspect(info.pages);
    this.all = info.pages.map((_, index) => index + 1);
    const selection = kept?.selection ?? { ...NOTHING, cursor: page ?? 1, anchor: page ?? 1 };
    this.selection = within(selection, info.pages.length);
    this.top = kept?.top ?? 0;
    this.history = kept?.history ?? new History();
    this.text = new TextSelection(id, info.pages.length);
    this.#turns = turns;
  }

  get kept(): Kept {
    return { selection: this.selection, top: this.top, history: this.history };
  }

  /** The pages in the grid and the filmstrip: all of them, or those that a search found. */
  get inView(): readonly number[] {
    return search.pages ?? this.all;
  }

  page(page: number): PageInfo {
    const info = this.info.pages[page - 1];
    if (!info) throw new RangeError(`there is no page ${page}`);
    return info;
  }

  /** In degrees, clockwise. */
  turnOf(page: number): number {
    return this.#turns[page] ?? 0;
  }

  /** In points, as it is turned. */
  sizeOf(page: number): Box {
    return turnedBox(this.page(page).size, this.turnOf(page));
  }

  async turn(pages: number[], degrees: 90 | 270): Promise<void> {
    this.#turns = await shell.turnPages(this.id, pages, degrees);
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
    if (page !== this.cursor || gesture !== "toggle") this.top = 0;
    this.selection = select(this.selection, page, gesture, this.inView);
    this.revealed = null;
    this.moves++;
  }

  selectOnly(pages: Iterable<number>): void {
    this.selection = withPages(this.selection, pages);
  }

  /** Makes `page` the current one without moving the view, which is there already. */
  arrive(page: number): void {
    if (page === this.cursor) return;
    this.selection = select(this.selection, page, "move", this.inView);
    this.top = 0;
  }

  /** Moves the view only as far as it takes to show `part`. */
  reveal(part: PagePart): void {
    this.arrive(part.page);
    this.revealed = part;
  }

  /** Moves the cursor through the pages in view, stopping at either end. */
  step(distance: number, gesture: Gesture): void {
    const { inView, cursor } = this;
    // Reading may have led to a page between two that a search found.
    const from =
      distance > 0
        ? inView.findLastIndex((page) => page <= cursor)
        : inView.findLastIndex((page) => page < cursor) + 1;
    const page = inView[clamp(from + distance, 0, inView.length - 1)];
    if (page) this.select(page, gesture);
  }

  /** Jumps to any page, or to a height on it, in a way that Back undoes. */
  goTo(page: number, top: number | null = null): void {
    if (page > this.all.length) return;
    this.history.leave({ page: this.cursor, top: this.top });
    this.#land(page, this.turnOf(page) === 0 ? (top ?? 0) : 0);
  }

  travel(direction: "back" | "forward"): void {
    const place = this.history.travel(direction, { page: this.cursor, top: this.top });
    if (place) this.#land(Math.min(place.page, this.all.length), place.top);
  }

  /** The page that `text` names: a position, or else a printed label such as "iv". */
  named(text: string): number | undefined {
    const name = text.trim().toLowerCase();
    const position = this.all[Number(name) - 1];
    return position ?? this.all.find((page) => this.page(page).label?.toLowerCase() === name);
  }

  /** Ends a search that would hide the page. */
  #land(page: number, top: number): void {
    if (!this.inView.includes(page)) search.find("");
    this.select(page, "move");
    this.top = top;
  }
}
