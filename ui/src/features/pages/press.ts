// What pressing on a thumbnail does: it selects, and if the pointer then moves it drags pages out.

import { dragOutOnMove } from "../../state/drag-out";
import { clickGesture } from "../../state/keyboard";
import type { Reader } from "../../state/reader.svelte";
import { rangeText } from "../../state/selection";
import { view } from "../../state/view.svelte";

export function pressPage(press: MouseEvent, reader: Reader, page: number): void {
  // A context menu is about the selection if it is opened on it, and otherwise about this page.
  if (press.button === 2)
    reader.select(page, reader.selection.pages.has(page) ? "move" : "replace");
  if (press.button !== 0) return;
  const gesture = clickGesture(press);
  const plain = gesture === "replace";
  // A press on a selected page may be the start of dragging them all, so the others stay for now.
  const waits = plain && reader.selection.pages.has(page);
  const onlyMoves = plain && view.mode === "page" && reader.selection.pages.size === 0;
  reader.select(page, waits || onlyMoves ? "move" : gesture);

  const { chosen } = reader;
  const what = { page, range: rangeText(chosen.includes(page) ? chosen : [page]), crop: null };
  dragOutOnMove(press, reader.id, what, () => waits && reader.select(page, "replace"));
}
