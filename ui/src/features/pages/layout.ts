// The grid's geometry.

import type { Region } from "../../backend/types";
import { clamp, type Box } from "../../state/geometry";

export const MARGIN = 12;
export const CELL_PADDING = 8;
export const CAPTION_HEIGHT = 20;
const GAP = 6;
const SCROLLBAR = 12;

export interface Grid {
  lanes: number;
  laneWidth: number;
  rowHeight: number;
  /** A thumbnail with its caption, centred at the top of its cell. */
  cell: Box;
  /** The part of that which a page can take. */
  room: Box;
}

/** The grid in a view `width` wide, for thumbnails of `size` and pages of a typical `aspect`. */
export function layOut(width: number, size: number, aspect: number): Grid {
  const usable = width - 2 * MARGIN - SCROLLBAR;
  const room = thumbnailRoom(clamp(usable - 2 * CELL_PADDING, 1, size), aspect);
  const cell = {
    width: room.width + 2 * CELL_PADDING,
    height: room.height + CAPTION_HEIGHT + 1.5 * CELL_PADDING,
  };
  const lanes = Math.max(1, Math.floor(usable / (cell.width + GAP)));
  return { lanes, laneWidth: usable / lanes, rowHeight: cell.height + GAP, cell, room };
}

/** The room for a page in the grid. Upright pages get about as much area as slides do. */
export function thumbnailRoom(size: number, aspect: number): Box {
  // Rounded up, so that a typical page is `size` along its longer side.
  if (aspect > 1) return { width: Math.ceil(size / aspect), height: size };
  return { width: size, height: Math.ceil(size * aspect) };
}

/** The items whose thumbnails a rubber band touches. */
export function touchedBy<Item>(band: Region, grid: Grid, items: readonly Item[]): Item[] {
  const overlaps = (start: number, length: number, from: number, span: number): boolean =>
    start < from + span && from < start + length;
  return items.filter((_, index) => {
    const x = ((index % grid.lanes) + 0.5) * grid.laneWidth - grid.cell.width / 2;
    const y = MARGIN + Math.floor(index / grid.lanes) * grid.rowHeight;
    return (
      overlaps(x, grid.cell.width, band.x, band.width) &&
      overlaps(y, grid.cell.height, band.y, band.height)
    );
  });
}
