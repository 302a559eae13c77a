// `TextSelection`: the selected text of one document, and the caret that selects it by keyboard.
//
// It is two positions and no more, so it can span any number of pages. The shell puts the text
// together when it is copied.

import * as shell from "../backend/commands";
import type { ShownText } from "../backend/types";
import { compare, lengthOf, wordAt, type Position } from "./page-text";

/** The pages in sight and those beside them. */
const PAGES_KEPT = 6;

export type Unit = "character" | "word" | "line";

export class TextSelection {
  anchor = $state.raw<Position | null>(null);
  focus = $state.raw<Position | null>(null);
  /** Whether the arrows move a caret through the text. */
  hasCaret = $state(false);

  /** Its ends in reading order, unless it is empty. */
  readonly range = $derived.by((): [Position, Position] | null => {
    const { anchor, focus } = this;
    if (!anchor || !focus || compare(anchor, focus) === 0) return null;
    return compare(anchor, focus) < 0 ? [anchor, focus] : [focus, anchor];
  });

  readonly #document: number;
  readonly #pages: number;
  #texts: { page: number; text: Promise<ShownText> }[] = [];

  constructor(document: number, pages: number) {
    this.#document = document;
    this.#pages = pages;
  }

  /** A page that cannot be read has no text here, and its picture gives the reason. */
  of(page: number): Promise<ShownText> {
    const others = this.#texts.filter((it) => it.page !== page);
    const entry = this.#texts.find((it) => it.page === page) ?? {
      page,
      text: shell.pageText(this.#document, page).catch(() => {
        this.#texts = this.#texts.filter((it) => it.page !== page);
        return { lines: [], links: [] };
      }),
    };
    this.#texts = [...others.slice(1 - PAGES_KEPT), entry];
    return entry.text;
  }

  set(anchor: Position | null, focus = anchor): void {
    [this.anchor, this.focus] = [anchor, focus];
  }

  clear(): void {
    this.set(null);
    this.hasCaret = false;
  }

  /** The position one unit on from the caret, or back from it. */
  async beside(unit: Unit, direction: 1 | -1): Promise<Position | null> {
    if (!this.focus) return null;
    const { page, line, offset } = this.focus;
    const { lines } = await this.of(page);
    const text = lines[line];
    const next = direction > 0 ? offset : offset - 1;
    if (text && unit !== "line" && next >= 0 && next < lengthOf(text)) {
      const ends = unit === "word" ? wordAt(text, next) : [next, next + 1];
      return { page, line, offset: ends[direction > 0 ? 1 : 0] ?? offset };
    }

    const wanted = unit === "line" ? offset : direction > 0 ? 0 : Infinity;
    const neighbour = lines[line + direction];
    if (neighbour) {
      return { page, line: line + direction, offset: Math.min(wanted, lengthOf(neighbour)) };
    }
    if (page + direction < 1 || page + direction > this.#pages) return this.focus;
    const other = (await this.of(page + direction)).lines;
    const edge = direction > 0 ? 0 : Math.max(0, other.length - 1);
    const length = other[edge] ? lengthOf(other[edge]) : 0;
    return { page: page + direction, line: edge, offset: Math.min(wanted, length) };
  }
}
