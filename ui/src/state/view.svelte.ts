// `view`: which parts of the window are showing, and how far the page view is zoomed.

import { clamp } from "./geometry";

export type Dialog = "export" | "report" | "settings" | "keys" | "go-to" | "fonts";

/** A figure, where 1 is the page's real size, or what of the page to fit in the window. */
export type Zoom = number | "page" | "width";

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

  #setting = $state<Zoom>("page");
  /** The figures at which the current page fits, as the page view last measured them. */
  fits = $state.raw({ page: 1, width: 1 });
  readonly zoom = $derived(
    typeof this.#setting === "number" ? this.#setting : this.fits[this.#setting],
  );

  /** Lets the page view choose what stays in place, while it still has the old zoom. */
  beforeZoom: ((next: Zoom) => void) | undefined;
  /** Tells a show what happened in its other window. Null is that window being closed. */
  onShow: ((state: unknown) => void) | undefined;

  #lingering: number | undefined;

  /** The overlay lingers, so that a drop goes straight to its pages with no frame in between. */
  hover(files: number): void {
    clearTimeout(this.#lingering);
    if (files > 0) this.hovering = files;
    else this.#lingering = setTimeout(() => (this.hovering = 0), LINGER_MS);
  }

  get setting(): Zoom {
    return this.#setting;
  }

  zoomTo(zoom: Zoom): void {
    const least = Math.min(this.fits.page, ZOOM_STEPS[1] ?? 1);
    const most = Math.max(MOST_ZOOM, this.fits.width);
    this.beforeZoom?.(zoom);
    this.#setting = typeof zoom === "number" ? clamp(zoom, least, most) : zoom;
  }

  /** A figure suited the page that it was chosen for. Fitting the width suits any. */
  refit(): void {
    if (typeof this.#setting === "number") this.#setting = "page";
  }

  /** Goes to the next round figure, pausing at the size that fits on the way. */
  stepZoom(direction: 1 | -1): void {
    const steps = [...ZOOM_STEPS, this.fits.page].sort((a, b) => (a - b) * direction);
    const next = steps.find((step) => (step / this.zoom - 1) * direction > 0.01);
    if (next) this.zoomTo(next === this.fits.page ? "page" : next);
  }
}

export const view = new View();
