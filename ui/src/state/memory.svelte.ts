// What the memory panel shows. The history stays in the shell, and the panel asks for the part in
// view, so the web view's memory does not grow while it watches.

import * as shell from "../backend/commands";
import type { Fault, MemoryView } from "../backend/types";
import { notices } from "./notices.svelte";

const REFRESH_MS = 500;
/** The widths of the timeline that zooming steps through, in seconds. */
const SPANS = [0.1, 0.5, 2, 5, 15, 60, 300, 1800, 7200] as const;

export class MemoryPanelState {
  view = $state.raw<MemoryView>();
  span = $state(60);
  /** Where a paused timeline ends, in the monitor's seconds. It is null while live. */
  until = $state<number | null>(null);
  details = $state(false);

  #timer: ReturnType<typeof setTimeout> | undefined;
  #request = 0;
  #watching = false;

  /** Refreshes until the returned function is called. */
  watch(): () => void {
    this.#watching = true;
    void this.#refresh();
    return () => {
      this.#watching = false;
      clearTimeout(this.#timer);
    };
  }

  /** Runs a control, and shows its effect at once. */
  async act<Reply>(action: () => Promise<Reply>): Promise<Reply | undefined> {
    try {
      return await action();
    } catch (fault) {
      notices.fail(fault as Fault);
      return undefined;
    } finally {
      await this.#refresh();
    }
  }

  toggleDetails(): void {
    this.details = !this.details;
    void this.#refresh();
  }

  togglePause(): void {
    this.show(this.span, this.until === null ? this.#now : null);
  }

  get closer(): number | undefined {
    return SPANS.findLast((span) => span < this.span);
  }

  get wider(): number | undefined {
    return SPANS.find((span) => span > this.span);
  }

  /** A live timeline zooms about the present, and a paused one about its middle. */
  zoom(span: number | undefined): void {
    if (span === undefined) return;
    this.show(span, this.until === null ? null : this.until + (span - this.span) / 2);
  }

  /** Moves by half of what is in view, and so pauses. */
  pan(direction: -1 | 1): void {
    this.show(this.span, (this.until ?? this.#now) + (direction * this.span) / 2);
  }

  show(span: number, until: number | null): void {
    this.span = Math.max(span, SPANS[0]);
    this.until = until === null ? null : Math.min(Math.max(until, this.span), this.#now);
    void this.#refresh();
  }

  get #now(): number {
    return this.view?.snapshot.at ?? 0;
  }

  async #refresh(): Promise<void> {
    clearTimeout(this.#timer);
    const request = ++this.#request;
    const view = await shell.memoryView(this.span, this.until, this.details);
    if (request !== this.#request || !this.#watching) return;
    this.view = view;
    this.#timer = setTimeout(() => void this.#refresh(), REFRESH_MS);
  }
}
