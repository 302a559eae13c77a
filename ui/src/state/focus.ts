// Moving the keyboard between the parts of the window, which mark themselves with `data-focus`.

import { tick } from "svelte";

/** `content` is whatever fills the middle: the grid, the large page or the password field. */
export async function focus(part: "content" | "search"): Promise<void> {
  await tick();
  const element = document.querySelector<HTMLElement>(`[data-focus="${part}"]`);
  element?.focus({ preventScroll: true });
  if (element instanceof HTMLInputElement) element.select();
}

/** An attachment that takes the keyboard on appearing, unless the user is working elsewhere. */
export function focusIfIdle(element: HTMLElement): void {
  if (document.activeElement === document.body) element.focus({ preventScroll: true });
}
