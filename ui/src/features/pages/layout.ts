// The grid's geometry.

import type { Region } from "../../backend/types";
import type { Box } from "../../state/geometry";

export interface Grid {
  lanes: number;
  laneWidth: number;
  rowHeight: number;
  /** The space above the first row. */
  top: number;
  /** A thumbnail with its caption, centred at the top of its cell. */
  cell: Box;
}

/** The room for a page in the grid. Upright pages get about as much area as slides do. */
export function thumbnailRoom(size: number, aspect: number): Box {
  const width = Math.round(aspect > 1 ? size / aspect : size);
  return { width, height: Math.round(width * aspect) };
}

/** The items whose thumbnails a rubber band touches. */
export function touchedBy<Item>(band: Region, grid: Grid, items: readonly Item[]): Item[] {
  const overlaps = (start: number, length: number, from: number, span: number): boolean =>
    start < from + span && from < start + length;
  return items.filter((_, index) => {
    const x = ((index % grid.lanes) + 0.5) * grid.laneWidth - grid.cell.width / 2;
    const y = grid.top + Math.floor(index / grid.lanes) * grid.rowHeight;
    return (
      overlaps(x, grid.cell.width, band.x, band.width) &&
      overlaps(y, grid.cell.height, band.y, band.height)
    );
  });
}
