// What the arrows do in the page view: they shape a region, move the caret, scroll or turn pages.

import { clamp, turnedArea, type Point } from "../../state/geometry";
import { onPagesKey } from "../../state/keyboard";
import { caretAt, lengthOf, outlineOf, type Position } from "../../state/page-text";
import type { Reader } from "../../state/reader.svelte";
import { holdsMod } from "../../state/shortcuts";
import { view } from "../../state/view.svelte";
import type { Viewport } from "./viewport.svelte";

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** In fractions of the page. */
const REGION_STEP = 0.01;

export function onScrollerKey(event: KeyboardEvent, viewport: Viewport): void {
  if (event.altKey) return;
  const { reader } = viewport;
  const arrow = ARROWS[event.key];
  if (arrow && reader.region) {
    event.preventDefault();
    shapeRegion(viewport, arrow, event.shiftKey);
  } else if (reader.text.hasCaret && (arrow || event.key === "Home" || event.key === "End")) {
    event.preventDefault();
    // A page's text may have yet to arrive, so each key waits for the one before.
    caretMoves = caretMoves.then(() => moveCaret(reader, event, arrow));
  } else if (!scrolls(event, viewport)) {
    onPagesKey(event, 1, 1);
  }
}

/** Whether the key is left to the web view, which scrolls. */
function scrolls(event: KeyboardEvent, viewport: Viewport): boolean {
  if (viewport.paged || event.shiftKey || holdsMod(event)) return false;
  if (event.key.startsWith("Page")) return view.setting !== "page";
  const arrow = ARROWS[event.key];
  return arrow !== undefined && (arrow.y !== 0 || viewport.isWide);
}

/** The first arrow puts a box in the middle of what is in sight. Shift moves its far corner. */
function shapeRegion(viewport: Viewport, arrow: Point, resizes: boolean): void {
  const { reader } = viewport;
  const drawn = reader.region === "wanted" ? null : reader.region;
  const page = drawn?.page ?? reader.cursor;
  const degrees = reader.turnOf(page);
  const area = { ...(drawn ? turnedArea(drawn.area, degrees) : viewport.sightOf(page)) };
  for (const [axis, side] of [
    ["x", "width"],
    ["y", "height"],
  ] as const) {
    const step = arrow[axis] * REGION_STEP;
    if (!drawn) {
      const [from, to] = [clamp(area[axis], 0, 0.9), clamp(area[axis] + area[side], 0.1, 1)];
      [area[axis], area[side]] = [from + (to - from) / 4, (to - from) / 2];
    } else if (resizes) {
      area[side] = clamp(area[side] + step, REGION_STEP, 1 - area[axis]);
    } else {
      area[axis] = clamp(area[axis] + step, 0, 1 - area[side]);
    }
  }
  reader.region = { page, area: turnedArea(area, -degrees) };
}

let caretMoves = Promise.resolve();

/** Puts the caret on the first line in sight, unless some text is selected. */
export function placeCaret(viewport: Viewport): void {
  const { text, cursor: page } = viewport.reader;
  const { y } = viewport.sightOf(page);
  caretMoves = caretMoves.then(async () => {
    const line = (await text.of(page)).lines.findIndex((line) => outlineOf(line).y >= y);
    if (text.focus?.page !== page) text.set({ page, line: Math.max(0, line), offset: 0 });
  });
}

async function moveCaret(reader: Reader, event: KeyboardEvent, arrow?: Point): Promise<void> {
  const { text } = reader;
  const lineOf = async ({ page, line }: Position) => (await text.of(page)).lines[line];
  let to = text.focus;
  if (arrow) {
    const unit = arrow.y !== 0 ? "line" : holdsMod(event) ? "word" : "character";
    to = await text.beside(unit, arrow.x + arrow.y > 0 ? 1 : -1);
  }
  if (!to) return;
  const line = await lineOf(to);
  if (line && !arrow) to = { ...to, offset: event.key === "End" ? lengthOf(line) : 0 };
  text.set(event.shiftKey ? text.anchor : to, to);
  const area = line ? caretAt(line, to.offset) : { x: 0.5, y: 0, width: 0, height: 0 };
  reader.reveal({ page: to.page, area });
}
