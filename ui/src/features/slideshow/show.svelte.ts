// `Show`: a slideshow under way. With two monitors each window has one, and whichever is given a
// key or a click passes the new state to the other.

import * as shell from "../../backend/commands";
import type { ShowRole } from "../../backend/types";
import { clamp, type Point } from "../../state/geometry";
import type { Reader } from "../../state/reader.svelte";
import { RunningOrder, type Frame } from "./running-order";

export interface ShowState {
  /** Null if every slide is hidden. */
  frame: Frame | null;
  /** One click past the last frame is a black screen, so the audience never sees the desktop. */
  ended: boolean;
  blank: boolean;
  /** With two monitors, only the presenter sees it. */
  hasOverview: boolean;
  /** In fractions of the slide. */
  pointer: Point | null;
  /** Whether the windows have changed roles or, with one monitor, the presenter view is up. */
  swapped: boolean;
  /** In milliseconds: the time counted before the last pause, and when counting began again. */
  timer: { counted: number; since: number | null };
}

export class Show {
  readonly reader: Reader;
  readonly order: RunningOrder;
  state: ShowState;
  /** Null until the shell has placed the windows, and so until it is known who is watching. */
  role = $state<ShowRole | null>(null);
  /** The digits of a slide's number, before Enter. */
  typed = $state("");

  readonly leave: () => void;

  constructor(reader: Reader, leave: () => void) {
    this.reader = reader;
    this.leave = leave;
    this.order = new RunningOrder(reader.info.pages);
    this.state = $state.raw({
      frame: this.order.startingAt(reader.cursor) ?? null,
      ended: false,
      blank: false,
      hasOverview: false,
      pointer: null,
      swapped: false,
      timer: { counted: 0, since: Date.now() },
    });
  }

  get isForPresenter(): boolean {
    return this.role !== null && (this.role === "presenter") !== this.state.swapped;
  }

  change(changes: Partial<ShowState>): void {
    this.state = { ...this.state, ...changes };
    if (this.role !== "alone") void shell.shareShow(this.state);
  }

  advance(): void {
    const { frame, ended } = this.state;
    if (!frame || ended) return this.leave();
    const next = this.order.after(frame);
    this.change({ frame: next ?? frame, ended: !next, blank: false });
  }

  retreat(): void {
    const { frame, ended } = this.state;
    const previous = frame && !ended ? this.order.before(frame) : undefined;
    this.change({ frame: previous ?? frame, ended: false, blank: false });
  }

  jump(page: number | undefined): void {
    if (page === undefined || !this.reader.all[page - 1]) return;
    this.change({ frame: { page, step: 0 }, ended: false, blank: false, hasOverview: false });
  }

  togglePointer(): void {
    this.change({ pointer: this.state.pointer ? null : { x: 0.5, y: 0.5 } });
  }

  movePointer({ x, y }: Point): void {
    if (this.state.pointer) this.change({ pointer: { x: clamp(x, 0, 1), y: clamp(y, 0, 1) } });
  }
}
