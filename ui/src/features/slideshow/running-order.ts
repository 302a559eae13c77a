// `RunningOrder`: the frames of a show, one for each click, and how to get from one to another.

import type { PageInfo } from "../../backend/types";

export interface Frame {
  page: number;
  /** How many of the slide's clicks have been made. */
  step: number;
}

export class RunningOrder {
  /** The slides that are not hidden. A hidden one is reached only by its number or a link. */
  readonly slides: readonly number[];
  readonly #pages: readonly Pick<PageInfo, "hidden" | "steps">[];

  constructor(pages: readonly Pick<PageInfo, "hidden" | "steps">[]) {
    this.#pages = pages;
    this.slides = pages.flatMap(({ hidden }, index) => (hidden ? [] : index + 1));
  }

  stepsOf(page: number): number {
    return this.#pages[page - 1]?.steps ?? 0;
  }

  startingAt(cursor: number): Frame | undefined {
    return this.#opening(this.slides.find((page) => page >= cursor) ?? this.slides.at(-1));
  }

  after({ page, step }: Frame): Frame | undefined {
    if (step < this.stepsOf(page)) return { page, step: step + 1 };
    return this.#opening(this.slides.find((slide) => slide > page));
  }

  before({ page, step }: Frame): Frame | undefined {
    if (step > 0) return { page, step: step - 1 };
    const previous = this.slides.findLast((slide) => slide < page);
    return previous === undefined ? undefined : { page: previous, step: this.stepsOf(previous) };
  }

  #opening(page: number | undefined): Frame | undefined {
    return page === undefined ? undefined : { page, step: 0 };
  }
}
