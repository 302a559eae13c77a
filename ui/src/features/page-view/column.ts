// `Column`: where each page is when all of them stand one under another.

import type { Region } from "../../backend/types";
import { clamp, scaled, scaleToFit, type Box, type Point } from "../../state/geometry";
import type { Zoom } from "../../state/view.svelte";

export const MARGIN = 16;
/** As wide as the margin, so that a page that is fitted to the view shows no sliver of the next. */
const GAP = MARGIN;
const CSS_PIXELS_PER_POINT = 96 / 72;

/** A point in fractions of a page as it is shown. It may lie outside the page. */
export interface Spot extends Point {
  page: number;
}

export class Column {
  readonly width: number;
  readonly height: number;
  readonly #sizes: readonly Box[];
  readonly #room: Box;
  readonly #zoom: Zoom;
  readonly #tops: Float64Array;

  /** `sizes` are in points. If it is `paged`, each page has a whole `view` to itself. */
  constructor(sizes: readonly Box[], view: Box, zoom: Zoom, paged: boolean) {
    const inset = (side: number): number => Math.max(1, side - 2 * MARGIN);
    this.#sizes = sizes;
    this.#room = { width: inset(view.width), height: inset(view.height) };
    this.#zoom = zoom;
    this.#tops = new Float64Array(sizes.length);

    let [top, widest] = [MARGIN, 0];
    let [measured, box]: [Box | undefined, Box] = [undefined, view];
    sizes.forEach((size, index) => {
      // Most pages are the size of the one before, and this runs at every step of a zoom.
      if (size.width !== measured?.width || size.height !== measured.height) {
        [measured, box] = [size, this.#boxOf(index + 1)];
        widest = Math.max(widest, box.width);
      }
      this.#tops[index] = paged ? index * view.height + ((view.height - box.height) >> 1) : top;
      top += box.height + GAP;
    });
    this.width = Math.max(view.width, widest + 2 * MARGIN);
    this.height = paged ? sizes.length * view.height : top - GAP + MARGIN;
  }

  /** The zoom at which all of a page fits, and that at which its width does. */
  fits(page: number): { page: number; width: number } {
    const size = this.#sizes[page - 1] ?? this.#room;
    return {
      page: scaleToFit(size, this.#room) / CSS_PIXELS_PER_POINT,
      width: this.#room.width / size.width / CSS_PIXELS_PER_POINT,
    };
  }

  frame(page: number): Region {
    const box = this.#boxOf(page);
    return { x: (this.width - box.width) >> 1, y: this.#tops[page - 1] ?? 0, ...box };
  }

  /** The page at a height, or the one above the gap there. */
  pageAt(y: number): number {
    let [low, high] = [1, this.#tops.length];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#tops[middle - 1] ?? 0) <= y) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The pages that reach between two heights. */
  between(top: number, bottom: number): number[] {
    const [above, last] = [this.pageAt(top), this.pageAt(bottom)];
    const { y, height } = this.frame(above);
    const first = clamp(y + height > top ? above : above + 1, 1, last);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  }

  spotAt(point: Point, page = this.pageAt(point.y)): Spot {
    const { x, y, width, height } = this.frame(page);
    return { page, x: (point.x - x) / width, y: (point.y - y) / height };
  }

  pointOf(spot: Spot): Point {
    const { x, y, width, height } = this.frame(Math.min(spot.page, this.#tops.length));
    return { x: x + spot.x * width, y: y + spot.y * height };
  }

  #boxOf(page: number): Box {
    const zoom = typeof this.#zoom === "number" ? this.#zoom : this.fits(page)[this.#zoom];
    return scaled(this.#sizes[page - 1] ?? this.#room, zoom * CSS_PIXELS_PER_POINT);
  }
}

/** A web view places things inexactly past this many pixels, and not at all past four times that. */
export const LONGEST_SCROLL = 8_000_000;
const JUMPS = 1000;

/**
 * How much of a column that is too long is left out above the height `y`, of a `range` that can be
 * scrolled. It grows in rare jumps, so between them a wheel moves the pages as far as it should.
 */
export function skipped(y: number, range: number): number {
  const jumps = Math.min(Math.floor((y / range) * JUMPS), JUMPS - 1);
  return range <= LONGEST_SCROLL ? 0 : Math.round((jumps / (JUMPS - 1)) * (range - LONGEST_SCROLL));
}
