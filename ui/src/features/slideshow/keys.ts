// The keys of a show, in either of its windows.

import { distanceFor } from "../../state/keyboard";
import type { Show } from "./show.svelte";

const OTHER_KEYS: Record<string, number> = { " ": 1, Enter: 1, Backspace: -1 };
/** In fractions of the slide. */
const POINTER_STEP = 0.02;

export function onShowKey(event: KeyboardEvent, show: Show): void {
  const { key, target } = event;
  const pressesButton = target instanceof HTMLButtonElement && (key === " " || key === "Enter");
  if (event.defaultPrevented || key === "Tab" || pressesButton) return;
  // The desktop's own, such as Alt+F4 and Cmd+Q.
  if (event.altKey || event.metaKey || key === "Shift") return;
  event.preventDefault();

  const { typed, state, order } = show;
  show.typed = "";
  if (/^\d$/.test(key)) show.typed = (typed + key).slice(-6);
  else if (typed && key === "Enter") show.jump(Number(typed));
  else if (typed && key === "Backspace") show.typed = typed.slice(0, -1);
  else if (key === "Escape") escape(show, typed !== "");
  else if (key === "Home" || key === "End") show.jump(order.slides.at(key === "Home" ? 0 : -1));
  else if (state.pointer && event.shiftKey && key.startsWith("Arrow")) {
    const along = (less: string, more: string): number =>
      POINTER_STEP * (Number(key === more) - Number(key === less));
    const { x, y } = state.pointer;
    show.movePointer({
      x: x + along("ArrowLeft", "ArrowRight"),
      y: y + along("ArrowUp", "ArrowDown"),
    });
  } else {
    const distance = OTHER_KEYS[key] ?? distanceFor(event, 1, 1);
    if (distance > 0) show.advance();
    else if (distance < 0) show.retreat();
    else onLetter(/^[a-z.]$/i.test(key) ? key.toUpperCase() : event.code.replace("Key", ""), show);
  }
}

function escape(show: Show, wasTyping: boolean): void {
  if (show.state.hasOverview) show.change({ hasOverview: false });
  else if (!wasTyping) show.leave();
}

function onLetter(letter: string, show: Show): void {
  const { blank, swapped } = show.state;
  if (letter === "B" || letter === ".") show.change({ blank: !blank });
  else if (letter === "L") show.togglePointer();
  else if (letter === "G") show.change({ hasOverview: !show.state.hasOverview });
  // With two monitors, this would put the notes in front of the audience.
  else if (letter === "N" && show.role === "alone") show.change({ swapped: !swapped });
}
