// `Viewport`: which part of the column of pages is in sight.
//
// What it keeps is a spot on a page, pinned to a point of the view. The scroll position follows
// from that, so the reader's place survives any zoom, resize or turn with no code for each.

import { devicePixelRatio } from "svelte/reactivity/window";
import type { Area } from "../../backend/types";
import { clamp, turnedArea, type Point } from "../../state/geometry";
import type { PagePart, Reader } from "../../state/reader.svelte";
import { view } from "../../state/view.svelte";
import { Column, LONGEST_SCROLL, MARGIN, skipped, type Spot } from "./column";

const SCROLLBAR = 12;
/** In device pixels. A page in a larger view takes over 16 MB, so none is kept ready behind. */
const LARGE_VIEW = 4_000_000;

export class Viewport {
  /** Of the element, scroll bars included. */
  outerWidth = $state(0);
  outerHeight = $state(0);

  readonly #reader: () => Reader;
  /** `across` is a fraction of the view's width, and `down` is in pixels. */
  #pin = $state.raw({ spot: { page: 1, x: 0.5, y: 0 }, across: 0.5, down: MARGIN });
  /** The height in the column that `near` last saw, and how the view came there. */
  #last = { y: 0, wentUp: false };

  constructor(reader: () => Reader) {
    this.#reader = reader;
  }

  get reader(): Reader {
    return this.#reader();
  }

  /** Fitted slides turn one at a time. */
  readonly paged = $derived(this.reader.isDeck && view.setting === "page");
  readonly width = $derived(this.outerWidth - (this.paged ? 0 : SCROLLBAR));
  readonly #sizes = $derived(this.reader.all.map((page) => this.reader.sizeOf(page)));
  readonly column = $derived(
    new Column(
      this.#sizes,
      { width: this.width, height: this.outerHeight },
      view.setting,
      this.paged,
    ),
  );
  readonly isWide = $derived(this.column.width > this.width);
  readonly height = $derived(this.outerHeight - (this.isWide ? SCROLLBAR : 0));
  readonly #range = $derived(Math.max(0, this.column.height - this.height));

  /** The top left corner of the view, in the column. */
  readonly corner = $derived.by((): Point => {
    if (this.paged) return { x: 0, y: (this.reader.cursor - 1) * this.height };
    const { spot, across, down } = this.#pin;
    const { x, y } = this.column.pointOf(spot);
    return {
      x: Math.round(clamp(x - across * this.width, 0, this.column.width - this.width)),
      y: Math.round(clamp(y - down, 0, this.#range)),
    };
  });

  /** The height in the column at which the element's content begins, and that content's length. */
  readonly origin = $derived(this.paged ? this.corner.y : skipped(this.corner.y, this.#range));
  readonly length = $derived(
    this.height + (this.paged ? 0 : Math.min(this.#range, LONGEST_SCROLL)),
  );

  /** The pages in sight, and those that the next moment of scrolling would bring. */
  readonly near = $derived.by(() => {
    const { corner, width, height } = this;
    if (corner.y !== this.#last.y) this.#last = { y: corner.y, wentUp: corner.y < this.#last.y };
    const isLarge = width * height * (devicePixelRatio.current ?? 1) ** 2 > LARGE_VIEW;
    // A page that only touches the view is not in it.
    const [ahead, behind] = [height / 2, isLarge ? -1 : height / 2];
    const [above, below] = this.#last.wentUp ? [ahead, behind] : [behind, ahead];
    return this.column.between(corner.y - above, corner.y + height + below);
  });

  /** The view in fractions of a page as it is shown. It may miss the page. */
  sightOf(page: number): Area {
    const { width, height } = this.column.frame(page);
    const { x, y } = this.column.spotAt(this.corner, page);
    return { x, y, width: this.width / width, height: this.height / height };
  }

  /** The spot under a point of the view, on the page there or relative to `page`. */
  spotAt({ x, y }: Point, page?: number): Spot {
    const onlyPage = this.paged ? this.reader.cursor : undefined;
    return this.column.spotAt({ x: this.corner.x + x, y: this.corner.y + y }, page ?? onlyPage);
  }

  /** Keeps what is under a point of the view there. */
  holdAt(point: Point): void {
    this.#pin = { spot: this.spotAt(point), across: point.x / this.width, down: point.y };
  }

  /** Puts a height on a page at the top of the view. */
  show(page: number, top: number): void {
    const { x } = this.spotAt({ x: this.width / 2, y: 0 }, page);
    this.#pin = { spot: { page, x: this.isWide ? x : 0.5, y: top }, across: 0.5, down: MARGIN };
  }

  reveal({ page, area }: PagePart): void {
    const { x, y, width, height } = turnedArea(area, this.reader.turnOf(page));
    const sight = this.sightOf(page);
    const isAcross = x >= sight.x && x + width <= sight.x + sight.width;
    if (isAcross && y >= sight.y && y + height <= sight.y + sight.height) return;
    if (view.setting === "page") return this.show(page, 0);
    const middle = isAcross ? sight.x + sight.width / 2 : x + width / 2;
    this.#pin = { spot: { page, x: middle, y }, across: 0.5, down: this.height / 3 };
  }

  /** Takes the element's scroll position. One that is not of the user's making changes nothing. */
  scrolled(left: number, top: number): void {
    const distance = Math.abs(this.origin + top - this.corner.y);
    if (this.paged || (distance < 1 && Math.abs(left - this.corner.x) < 1)) return;
    // Only the scroll bar's thumb goes so far at once, and that stands for the whole column.
    const isThumb = this.#range > LONGEST_SCROLL && distance > 4 * this.height;
    const y = isThumb ? (top / LONGEST_SCROLL) * this.#range : this.origin + top;
    const spot = this.column.spotAt({ x: left + this.width / 2, y: y + MARGIN });
    this.#pin = { spot, across: 0.5, down: MARGIN };

    // The current page is the one in the middle, but the first and the last can be current too.
    const line = clamp(this.height / 2, this.height - (this.#range - y), y);
    this.reader.arrive(this.column.pageAt(y + line));
  }
}
