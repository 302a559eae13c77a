// The arithmetic of fitting pages on a screen.

import type { Area } from "../backend/types";

export interface Box {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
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

/** A box after a turn by `degrees`, a multiple of 90. */
export function turnedBox(box: Box, degrees: number): Box {
  return degrees % 180 === 0 ? box : { width: box.height, height: box.width };
}

/** Where part of a page is once the page has been turned clockwise. A negative turn undoes that. */
export function turnedArea(area: Area, degrees: number): Area {
  if (degrees % 360 === 0) return area;
  const { x, y, width, height } = area;
  return turnedArea({ x: 1 - y - height, y: x, width: height, height: width }, degrees - 90);
}

/** The smallest rectangle around `areas`, of which there must be one. */
export function around(areas: readonly Area[]): Area {
  const x = Math.min(...areas.map((area) => area.x));
  const y = Math.min(...areas.map((area) => area.y));
  const width = Math.max(...areas.map((area) => area.x + area.width)) - x;
  return { x, y, width, height: Math.max(...areas.map((area) => area.y + area.height)) - y };
}

/** CSS that puts an element over part of its parent. */
export function over({ x, y, width, height }: Area): string {
  return `left: ${100 * x}%; top: ${100 * y}%; width: ${100 * width}%; height: ${100 * height}%`;
}

/** Part of a page of `size`, in points rather than fractions. */
export function inPoints({ x, y, width, height }: Area, size: Box): Area {
  return {
    x: x * size.width,
    y: y * size.height,
    width: width * size.width,
    height: height * size.height,
  };
}
