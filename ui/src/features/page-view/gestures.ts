// What a press in the page view does: it selects text, draws a region, or pans.

import { around, clamp, turnedArea, turnedBox, type Point } from "../../state/geometry";
import { compare, lengthOf, nearest, wordAt, type Position } from "../../state/page-text";
import { followPointer } from "../../state/pointer";
import type { Spot } from "./column";
import type { Viewport } from "./viewport.svelte";

/** How near to a line, in pixels, a press selects rather than pans. */
const REACH = 24;
const SMALLEST_REGION = 4;
const SCROLL_EVERY_MS = 30;

export class Gestures {
  readonly #viewport: Viewport;
  readonly #scroller: HTMLElement;

  constructor(viewport: Viewport, scroller: HTMLElement) {
    this.#viewport = viewport;
    this.#scroller = scroller;
  }

  pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#scroller.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  press(event: MouseEvent): void {
    const { reader, width, height } = this.#viewport;
    const { x, y } = this.pointOf(event);
    const isOnScrollbar = x >= width || y >= height;
    if (isOnScrollbar || event.button > 1) return;
    if (event.button === 1) this.#drag(event, this.#panFrom(event), false);
    else if (reader.region) this.#drawRegion(event);
    else this.#selectOrPan(event);
  }

  async isOnText(event: MouseEvent): Promise<boolean> {
    return (await this.#textAt(event, "character")).distance <= REACH;
  }

  /** One click selects by characters, two by words and three by lines. */
  #selectOrPan(press: MouseEvent): void {
    const { text } = this.#viewport.reader;
    const unit = press.detail > 2 ? "line" : press.detail === 2 ? "word" : "character";
    const kept = press.shiftKey ? text.anchor : null;
    const pan = this.#panFrom(press);
    // A page's text may have yet to arrive, so every move waits for this and for those before it.
    const start = this.#textAt(press, unit);
    const selects = start.then(({ distance }) => kept !== null || distance <= REACH);
    let pending = Promise.resolve();
    const move = (event: MouseEvent): void => {
      const before = pending;
      const reached = this.#textAt(event, unit);
      pending = Promise.all([start, reached, selects, before]).then(([from, to, selects]) => {
        const [first, last] = kept ? [kept, kept] : from.ends;
        if (!selects) pan(event);
        else if (compare(to.ends[0], first) < 0) text.set(last, to.ends[0]);
        else text.set(first, to.ends[1]);
      });
    };
    if (!kept) text.set(null);
    move(press);
    const stopScrolling = this.#drag(press, move, true);
    void selects.then((selects) => selects || stopScrolling());
  }

  async #textAt(
    event: MouseEvent,
    unit: "character" | "word" | "line",
  ): Promise<{ ends: [Position, Position]; distance: number }> {
    const { reader, column } = this.#viewport;
    const { page, ...point } = this.#upright(this.#viewport.spotAt(this.pointOf(event)));
    const { lines } = await reader.text.of(page);
    const found = nearest(lines, point, turnedBox(column.frame(page), reader.turnOf(page)));
    const { line = 0, offset = 0, character = 0, distance = Infinity } = found ?? {};
    const words = lines[line];
    let [start, end] = [offset, offset];
    if (words && unit === "word") [start, end] = wordAt(words, character);
    if (words && unit === "line") [start, end] = [0, lengthOf(words)];
    const at = (offset: number): Position => ({ page, line, offset });
    return { ends: [at(start), at(end)], distance };
  }

  #drawRegion(press: MouseEvent): void {
    const { reader } = this.#viewport;
    const { page } = this.#viewport.spotAt(this.pointOf(press));
    const cornerAt = (event: MouseEvent) => {
      const { x, y } = this.#upright(this.#viewport.spotAt(this.pointOf(event), page));
      return { x: clamp(x, 0, 1), y: clamp(y, 0, 1), width: 0, height: 0 };
    };
    const start = cornerAt(press);
    reader.region = "wanted";
    const move = (event: MouseEvent): void => {
      const area = around([start, cornerAt(event)]);
      const { width, height } = turnedBox(this.#viewport.column.frame(page), reader.turnOf(page));
      const side = Math.min(area.width * width, area.height * height);
      reader.region = side < SMALLEST_REGION ? "wanted" : { page, area };
    };
    this.#drag(press, move, true);
  }

  #panFrom(press: MouseEvent): (event: MouseEvent) => void {
    let last = press;
    return (event) => {
      this.#scroller.scrollBy(last.clientX - event.clientX, last.clientY - event.clientY);
      last = event;
    };
  }

  /**
   * Calls `move` until the release, when the pointer moves or the pages do under it. If it
   * `scrolls`, a pointer past an edge scrolls that way until the returned function is called.
   */
  #drag(press: MouseEvent, move: (event: MouseEvent) => void, scrolls: boolean): () => void {
    let [last, corner] = [press, this.#viewport.corner];
    const tick = (): void => {
      const { x, y } = this.pointOf(last);
      const { width, height } = this.#viewport;
      const [across, down] = [x - clamp(x, 0, width), y - clamp(y, 0, height)];
      // Even a scroll by nothing would cut short that of the wheel.
      if (across !== 0 || down !== 0) this.#scroller.scrollBy(across, down);
      if (corner !== this.#viewport.corner) move(last);
      corner = this.#viewport.corner;
    };
    const timer = scrolls ? setInterval(tick, SCROLL_EVERY_MS) : undefined;
    followPointer({ move: (event) => move((last = event)), release: () => clearInterval(timer) });
    return () => clearInterval(timer);
  }

  /** The same spot on the page as it was before any turn. */
  #upright({ page, x, y }: Spot): Spot {
    const area = turnedArea({ x, y, width: 0, height: 0 }, -this.#viewport.reader.turnOf(page));
    return { page, x: area.x, y: area.y };
  }
}
