// What to ask of the shell for a thumbnail.

import { devicePixelRatio } from "svelte/reactivity/window";
import { orderAhead } from "../../backend/orders";
import { fit, scaled, turnedBox, type Box } from "../../state/geometry";
import { preferences } from "../../state/preferences.svelte";
import type { Reader } from "../../state/reader.svelte";
import { layOut } from "./layout";

/** The size of a page's image, before any turn, if it is to fit `room`. */
export function thumbnailPixels(reader: Reader, page: number, room: Box): Box {
  const box = turnedBox(fit(reader.sizeOf(page), room), reader.turnOf(page));
  return scaled(box, devicePixelRatio.current ?? 1);
}

/**
 * Orders the thumbnails that a grid in `view` will begin with, if it begins at the top. Building the
 * grid takes as long as drawing several of them. Returns the function that withdraws them.
 */
export function orderFirstScreen(reader: Reader, view: Box): () => void {
  const { id, revision, aspect, inView, cursor } = reader;
  const { lanes, rowHeight, room } = layOut(view.width, preferences.current.thumbnailWidth, aspect);
  const pages = inView.slice(0, lanes * Math.ceil(view.height / rowHeight));
  return orderAhead(
    (pages.includes(cursor) ? pages : []).map((page) => ({
      id,
      revision,
      page,
      step: null,
      pixels: thumbnailPixels(reader, page, room),
      region: null,
      priority: "thumbnail",
    })),
  );
}
