// Dragging pages, or a region of one, to another program as files.

import * as shell from "../backend/commands";
import type { Dragged } from "../backend/types";
import { notices } from "./notices.svelte";
import { followPointer } from "./pointer";

const THRESHOLD = 8;

/** Starts a drag if the pointer moves before it is released, and otherwise calls `onclick`. */
export function dragOutOnMove(
  press: MouseEvent,
  document: number,
  dragged: Dragged,
  onclick?: () => void,
): void {
  const stop = followPointer({
    move({ clientX, clientY }) {
      if (Math.hypot(clientX - press.clientX, clientY - press.clientY) < THRESHOLD) return;
      stop();
      void dragOut(document, dragged);
    },
    release: onclick,
  });
}

/** The files are written first, and the desktop takes the pointer over once they are ready. */
async function dragOut(id: number, dragged: Dragged): Promise<void> {
  const stop = followPointer({ release: () => void shell.abandonDrag() });
  document.body.classList.add("waiting");
  await shell.dragPages(id, dragged).catch(notices.fail);
  document.body.classList.remove("waiting");
  stop();
}
