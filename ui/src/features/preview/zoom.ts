// Zooming around a point.

import type { Box } from "../../state/geometry";

export interface Point {
  x: number;
  y: number;
}

/**
 * The scroll position that keeps the same spot of a page under `focus` when the page's size changes
 * from `before` to `after`. A page smaller than the viewport is centred in it.
 */
export function scrollAround(
  focus: Point,
  scroll: Point,
  before: Box,
  after: Box,
  viewport: Box,
  margin: number,
): Point {
  const along = (axis: keyof Point, side: keyof Box): number => {
    const inset = (page: Box): number => Math.max(margin, (viewport[side] - page[side]) / 2);
    const fraction = (scroll[axis] + focus[axis] - inset(before)) / before[side];
    return inset(after) + fraction * after[side] - focus[axis];
  };
  return { x: along("x", "width"), y: along("y", "height") };
}
