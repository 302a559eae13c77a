// Routes key presses to actions, leaving to each control the keys that are its own.

import { actions, type Action } from "./actions";
import { documents } from "./documents.svelte";
import type { Gesture } from "./selection";
import { actionFor, holdsMod, IS_MAC, isBrowserKey } from "./shortcuts";
import { view } from "./view.svelte";

/** A held key repeats faster than a slow machine draws. Older repeats than this are dropped. */
const STALE_REPEAT_MS = 120;

/** Keeps the pages from running on after a held key has been let go. */
export function dropStaleRepeat(event: KeyboardEvent): void {
  const isStale = event.repeat && performance.now() - event.timeStamp > STALE_REPEAT_MS;
  if (!isStale || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  event.stopPropagation();
}

export function onWindowKey(event: KeyboardEvent): void {
  runAction(event);
  if (!IS_MAC && isBrowserKey(event)) event.preventDefault();
}

function runAction(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || view.presenting) return;
  const action = actionFor(event);
  if (!action) return passToPages(event);
  if (belongsToControl(action, event)) return;
  if (document.querySelector("dialog[open]")) return;
  event.preventDefault();
  actions[action]();
}

/** A button has no use for the arrows, so after a click on one they go on moving through pages. */
function passToPages(event: KeyboardEvent): void {
  const idle = (event.target as Element).matches("body, button:not(dialog *, aside *)");
  const content = document.querySelector<HTMLElement>('div[data-focus="content"]');
  if (!idle || !content || distanceFor(event, 1, 1) === 0) return;
  event.preventDefault();
  content.focus({ preventScroll: true });
  content.dispatchEvent(new KeyboardEvent(event.type, event));
}

function belongsToControl(action: Action, event: KeyboardEvent): boolean {
  const { target } = event;
  if (target instanceof HTMLInputElement && target.selectionStart !== null) {
    if (action === "copy") return target.selectionStart !== target.selectionEnd;
    // On macOS, Alt with an arrow moves by a word.
    if (event.altKey) return IS_MAC;
    return action === "selectAll" || (!holdsMod(event) && event.key.length === 1);
  }
  if (action === "copy") return getSelection()?.isCollapsed === false;
  const isControl = target instanceof Element && target.matches("button, input, select, summary");
  return action === "pageView" && isControl;
}

export function clickGesture(event: MouseEvent): Gesture {
  if (event.shiftKey) return holdsMod(event) ? "add-range" : "extend";
  return holdsMod(event) ? "toggle" : "replace";
}

/** How far a key moves through items laid out `across` to a row and `screenful` to a screen. */
export function distanceFor(event: KeyboardEvent, across: number, screenful: number): number {
  // With Mod, Page Up and Page Down change the document.
  if (event.altKey || actionFor(event)) return 0;
  const distances: Record<string, number> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -across,
    ArrowDown: across,
    PageUp: -screenful,
    PageDown: screenful,
    Home: -Infinity,
    End: Infinity,
  };
  return distances[event.key] ?? 0;
}

/** Moves through the pages by key. Shift extends the selection, and Mod leaves it alone. */
export function onPagesKey(event: KeyboardEvent, across: number, screenful: number): void {
  const { reader } = documents;
  if (!reader) return;
  const distance = distanceFor(event, across, screenful);
  if (distance !== 0) {
    // Reading page by page is not choosing pages, so the page view starts no selection and ends none.
    const plain = view.mode === "page" ? "move" : "replace";
    reader.step(distance, event.shiftKey ? "extend" : holdsMod(event) ? "look" : plain);
  } else if (event.key === " " && holdsMod(event)) {
    reader.select(reader.cursor, "toggle");
  } else if (event.key === "Enter" && view.mode === "grid") {
    actions.pageView();
  } else {
    return;
  }
  event.preventDefault();
}
