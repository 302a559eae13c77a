// `exporting`: the export that is running or has just ended, and what the next one would cover.

import type { ExportStatus } from "../backend/types";
import { documents } from "./documents.svelte";
import { preferences } from "./preferences.svelte";
import { view } from "./view.svelte";

class Exporting {
  status = $state.raw<ExportStatus | null>(null);
  readonly running = $derived(["running", "asking"].includes(this.status?.state.is ?? ""));

  /** The region's page, or else the selection. None stands for the whole document. */
  readonly suggestedPages = $derived(
    documents.reader?.crop ? [documents.reader.crop.page] : (documents.reader?.chosen ?? []),
  );

  /** Someone who drops a folder and selects nothing in it means the whole folder. */
  readonly suggestsAll = $derived(
    documents.ids.length > 1 &&
      (documents.shown?.status.is === "failed" ||
        (documents.arrivedTogether && this.suggestedPages.length === 0)),
  );

  /** The number of images that the selection comes to, or the whole document without one. */
  readonly suggestedCount = $derived.by(() => {
    const { reader } = documents;
    if (!reader) return 0;
    const { includeHidden } = preferences.current.export;
    const pages = this.suggestedPages.length > 0 ? this.suggestedPages : reader.all;
    return pages.filter((page) => includeHidden || !reader.page(page).hidden).length;
  });

  update(status: ExportStatus): void {
    const declined = this.status?.state.is === "asking" && status.state.is === "cancelled";
    this.status = declined ? null : status;
    const cameToNothing = status.state.is === "finished" && status.written + status.kept === 0;
    if (cameToNothing && !view.presenting) view.dialog ??= "report";
  }
}

export const exporting = new Exporting();
