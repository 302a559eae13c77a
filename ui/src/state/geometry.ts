// The arithmetic of fitting pages on a screen.

import type { Region } from "../backend/types";

export interface Box {
  width: number;
  height: number;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function scaled(box: Box, scale: number): Box {
  const side = (length: number): number => Math.max(1, Math.round(length * scale));
  return { width: side(box.width), height: side(box.height) };
}

export function scaleToFit(shape: Box, room: Box): number {
  return Math.min(room.width / shape.width, room.height / shape.height);
}

export function fit(shape: Box, room: Box): Box {
  return scaled(shape, scaleToFit(shape, room));
}

/** The median height over width, so that one fold-out does not set the shape of every cell. */
export function typicalAspect(pages: readonly { size: Box }[]): number {
  const aspects = Float64Array.from(pages, ({ size }) => size.height / size.width).sort();
  return clamp(aspects[aspects.length >> 1] ?? 1, 0.4, 1.6);
}

/** The part of `rectangle` that lies on an image of size `box`, in whole pixels. */
export function cropped(rectangle: Region, box: Box): Region {
  const x = clamp(Math.floor(rectangle.x), 0, box.width - 1);
  const y = clamp(Math.floor(rectangle.y), 0, box.height - 1);
  return {
    x,
    y,
    width: clamp(Math.ceil(rectangle.x + rectangle.width) - x, 1, box.width - x),
    height: clamp(Math.ceil(rectangle.y + rectangle.height) - y, 1, box.height - y),
  };
}
