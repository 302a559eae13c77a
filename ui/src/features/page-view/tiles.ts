// Cutting a page that is larger than the window into tiles, so that 800% costs what 100% does.

import type { Area, Region } from "../../backend/types";
import { clamp, type Box } from "../../state/geometry";

/** Each tile is a pass over the page's content, so they are large. In device pixels. */
const TILE = { width: 2048, height: 512 };
/** How far beyond the view tiles are drawn, so that slow scrolling meets none that is missing. */
const AHEAD = 192;

/** The tiles of an image of `pixels` that `sight` needs. The name stays when the zoom changes. */
export function tilesIn(sight: Area, pixels: Box): (Region & { name: string })[] {
  const cuts = (start: number, length: number, side: keyof Box): [number, number, number][] => {
    const whole = pixels[side];
    const size = Math.ceil(whole / Math.ceil(whole / TILE[side]));
    const from = clamp(start * whole - AHEAD, 0, whole);
    const to = clamp((start + length) * whole + AHEAD, 0, whole);
    const found: [number, number, number][] = [];
    for (let index = Math.floor(from / size); from < to && index * size < to; index++) {
      found.push([index, index * size, Math.min(size, whole - index * size)]);
    }
    return found;
  };
  const columns = cuts(sight.x, sight.width, "width");
  return cuts(sight.y, sight.height, "height").flatMap(([row, y, height]) =>
    columns.map(([column, x, width]) => ({ name: `${column} ${row}`, x, y, width, height })),
  );
}
