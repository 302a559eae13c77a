// `view`: which parts of the window are showing, and how far the preview is zoomed.

import { clamp } from "./geometry";

export type Dialog = "export" | "report" | "settings" | "keys" | "go-to" | "fonts";

const ZOOM_STEPS = [0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 6, 8];
const MOST_ZOOM = 8;
const LINGER_MS = 100;

class View {
  mode = $state<"grid" | "page">("grid");
  presenting = $state(false);
  memoryOpen = $state(false);
  dialog = $state<Dialog | null>(null);
  /** How many files are being held over the window. */
  hovering = $state(0);

  /** 1 is the page's real size; null fits it to the window. */
  #zoom = $state<number | null>(null);
  /** The zoom at which the page fits, as the preview last measured it. */
  fitZoom = $state(1);
  readonly zoom = $derived(this.#zoom ?? this.fitZoom);
  readonly fitted = $derived(this.#zoom === null);

  #lingering: number | undefined;

  /** The overlay lingers, so that a drop goes straight to its pages with no frame in between. */
  hover(files: number): void {
    clearTimeout(this.#lingering);
    if (files > 0) this.hovering = files;
    else this.#lingering = setTimeout(() => (this.hovering = 0), LINGER_MS);
  }

  zoomTo(zoom: number | null): void {
    const least = Math.min(this.fitZoom, ZOOM_STEPS[1] ?? 1);
    this.#zoom = zoom && clamp(zoom, least, Math.max(MOST_ZOOM, this.fitZoom));
  }

  /** Goes to the next round figure, pausing at the size that fits on the way. */
  stepZoom(direction: 1 | -1): void {
    const steps = [...ZOOM_STEPS, this.fitZoom].sort((a, b) => (a - b) * direction);
    const next = steps.find((step) => (step / this.zoom - 1) * direction > 0.01);
    if (next) this.zoomTo(next === this.fitZoom ? null : next);
  }
}

export const view = new View();
