// Positions in a page's text, and where on the page they are.

import type { Area, ShownLine } from "../backend/types";
import type { Box, Point } from "./geometry";

/** Before the character `offset` of a line, counted in code points. */
export interface Position {
  page: number;
  line: number;
  offset: number;
}

/** `ShownLine.boxes` are in these parts of the page. */
const UNITS = 10_000;
/** Being level with a line counts for more than being near it, as it does in a browser. */
const ACROSS_WEIGHT = 4;

export const compare = (a: Position, b: Position): number =>
  a.page - b.page || a.line - b.line || a.offset - b.offset;

export const lengthOf = (line: ShownLine): number => line.boxes.length / 4;

/** The rectangle around the characters from `start` up to `end`. */
export function areaOf({ boxes }: ShownLine, start: number, end: number): Area {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 4 * start; at < 4 * end; at += 4) {
    left = Math.min(left, boxes[at] ?? left);
    top = Math.min(top, boxes[at + 1] ?? top);
    right = Math.max(right, boxes[at + 2] ?? right);
    bottom = Math.max(bottom, boxes[at + 3] ?? bottom);
  }
  const [width, height] = [(right - left) / UNITS, (bottom - top) / UNITS];
  return { x: left / UNITS, y: top / UNITS, width, height };
}

const outlines = new WeakMap<ShownLine, Area>();

/** Kept, because every move of the pointer asks for every line's. */
export function outlineOf(line: ShownLine): Area {
  const outline = outlines.get(line) ?? areaOf(line, 0, lengthOf(line));
  outlines.set(line, outline);
  return outline;
}

export interface Nearest {
  line: number;
  /** The nearest gap between characters, and the nearest character. */
  offset: number;
  character: number;
  /** From the line, in the unit of the page's `size`. */
  distance: number;
}

/** The text nearest to `point`, which is in fractions of a page of `size`. */
export function nearest(lines: ShownLine[], point: Point, size: Box): Nearest | undefined {
  const gaps = ({ x, y, width, height }: Area): [number, number] => [
    Math.max(x - point.x, point.x - x - width, 0) * size.width,
    Math.max(y - point.y, point.y - y - height, 0) * size.height,
  ];
  const line = indexOfLeast(lines.length, (index) => {
    const [dx, dy] = gaps(outlineOf(lines[index] as ShownLine));
    return dx + ACROSS_WEIGHT * dy;
  });
  const text = lines[line];
  if (!text) return undefined;

  const middle = (index: number): Point => {
    const { x, y, width, height } = areaOf(text, index, index + 1);
    return { x: (x + width / 2) * size.width, y: (y + height / 2) * size.height };
  };
  const length = lengthOf(text);
  const character = indexOfLeast(length, (at) => Math.hypot(...gaps(areaOf(text, at, at + 1))));
  // The way that the text runs here, which may be leftwards or down.
  const from = Math.max(0, Math.min(character, length - 2));
  const [a, b] = length > 1 ? [middle(from), middle(from + 1)] : [ORIGIN, RIGHTWARDS];
  const here = middle(character);
  const ahead =
    (point.x * size.width - here.x) * (b.x - a.x) + (point.y * size.height - here.y) * (b.y - a.y);
  const distance = Math.hypot(...gaps(outlineOf(text)));
  return { line, character, offset: character + Number(ahead > 0), distance };
}

const ORIGIN = { x: 0, y: 0 };
const RIGHTWARDS = { x: 1, y: 0 };

function indexOfLeast(count: number, cost: (index: number) => number): number {
  let [best, least] = [0, Infinity];
  for (let index = 0; index < count; index++) {
    const value = cost(index);
    if (value < least) [best, least] = [index, value];
  }
  return best;
}

/** The offsets of the start and the end of the word that has a character. */
export function wordAt({ text }: ShownLine, character: number): [number, number] {
  const index = [...text].slice(0, character).join("").length;
  const word = new Intl.Segmenter(undefined, { granularity: "word" })
    .segment(text)
    .containing(index);
  const start = [...text.slice(0, word?.index ?? index)].length;
  return [start, start + [...(word?.segment ?? "")].length];
}

/** What the text from `start` up to `end` covers of one page: a rectangle for each line. */
export function areasBetween(
  page: number,
  lines: ShownLine[],
  start: Position,
  end: Position,
): Area[] {
  return lines.flatMap((text, line) => {
    const cut = (position: Position): number => {
      const order = compare(position, { page, line, offset: position.offset });
      return order === 0 ? position.offset : order < 0 ? 0 : lengthOf(text);
    };
    const [from, to] = [cut(start), cut(end)];
    if (from >= to) return [];
    return to - from === lengthOf(text) ? outlineOf(text) : areaOf(text, from, to);
  });
}

/** A sliver at a position, for the caret. */
export function caretAt(line: ShownLine, offset: number): Area {
  const character = Math.min(offset, lengthOf(line) - 1);
  const area = areaOf(line, character, character + 1);
  return { ...area, x: area.x + (offset > character ? area.width : 0), width: 0.0005 };
}
