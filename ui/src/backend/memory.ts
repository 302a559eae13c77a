// The shell's memory commands.

import { call, channel } from "./bridge";
import type { MemoryGlance, MemoryView } from "./types";

/** Receives the state and the total now, and whenever either changes. */
export function watchGlances(receive: (glance: MemoryGlance) => void): Promise<void> {
  return call("memory_watch", { glances: channel(receive) });
}

/** Asks for a new total, because the page may have changed its own memory. */
export function stir(): Promise<void> {
  return call("memory_stir");
}

/** Measures now, with the `span` seconds of timeline that end at `until`, or else now. */
export function view(span: number, until: number | null, details: boolean): Promise<MemoryView> {
  return call("memory_view", { span, until, details });
}

export function setHold(hold: boolean): Promise<void> {
  return call("memory_set_hold", { hold });
}

export function setKeepWarm(seconds: number): Promise<void> {
  return call("memory_set_keep_warm", { seconds });
}

export function setBaseline(set: boolean): Promise<void> {
  return call("memory_set_baseline", { set });
}

export function freeNow(): Promise<void> {
  return call("memory_free_now");
}

/** Resolves to false if a job kept PDFium from being released. */
export function measureTradeOff(document: number, page: number): Promise<boolean> {
  return call("memory_measure_trade_off", { document, page });
}

/** Asks where to save the report. Resolves to false if the user gave no place. */
export function exportReport(title: string): Promise<boolean> {
  return call("memory_export_report", { title });
}
