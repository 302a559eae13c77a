// What pressing on a thumbnail does: it selects, and if the pointer then moves it drags pages out.

import * as shell from "../../backend/shell";
import { clickGesture } from "../../state/keyboard";
import { notices } from "../../state/notices.svelte";
import { followPointer } from "../../state/pointer";
import type { Reader } from "../../state/reader.svelte";
import { rangeText } from "../../state/selection";
import { view } from "../../state/view.svelte";

const DRAG_THRESHOLD = 8;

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

  const stop = followPointer({
    move(event) {
      const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (distance < DRAG_THRESHOLD) return;
      stop();
      void dragOut(reader, page);
    },
    release() {
      if (waits) reader.select(page, "replace");
    },
  });
}

/** The files are written first, and the desktop takes the pointer over once they are ready. */
async function dragOut(reader: Reader, page: number): Promise<void> {
  const { pages } = reader.selection;
  const range = rangeText(pages.has(page) ? pages : [page]);
  const stop = followPointer({ release: () => void shell.pages.abandonDrag() });
  document.body.classList.add("waiting");
  await shell.pages.drag(reader.id, page, range).catch(notices.fail);
  document.body.classList.remove("waiting");
  stop();
}
