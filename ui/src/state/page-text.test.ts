import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { ShownLine } from "../backend/types";
import { areasBetween, nearest, wordAt } from "./page-text";

const SIZE = { width: 600, height: 800 };

/** Characters that are each a hundredth of the page wide, from `x` onwards in a direction. */
function line(text: string, x: number, y: number, direction = 1): ShownLine {
  const left = (index: number): number => x + 100 * index * direction;
  return { text, boxes: [...text].flatMap((_, at) => [left(at), y, left(at) + 100, y + 150]) };
}

const COLUMNS = [
  line("a long first line", 1000, 1000),
  line("end.", 1000, 1200),
  line("right", 6000, 1000),
];

test("a point beside a short line is at that line's end, in its own column", () => {
  expect(nearest(COLUMNS, { x: 0.18, y: 0.13 }, SIZE)).toMatchObject({ line: 1, offset: 4 });
  expect(nearest(COLUMNS, { x: 0.59, y: 0.105 }, SIZE)).toMatchObject({ line: 2, offset: 0 });
  expect(nearest([], { x: 0, y: 0 }, SIZE)).toBeUndefined();
});

test("right-to-left text starts at its right", () => {
  const lines = [line("שלום", 5000, 1000, -1)];
  expect(nearest(lines, { x: 0.52, y: 0.105 }, SIZE)?.offset).toBe(0);
  expect(nearest(lines, { x: 0.46, y: 0.105 }, SIZE)?.offset).toBe(4);
});

test("words are counted in code points", () => {
  expect(wordAt(line("𝑥𝑦 is 가장자리.", 0, 0), 7)).toEqual([6, 10]);
});

test("a range covers as many characters as lie in it", () => {
  const positions = COLUMNS.flatMap(({ text }, line) =>
    [...text].map((_, offset) => ({ page: 1, line, offset })),
  );
  const index = fc.nat(positions.length - 1);
  const property = fc.property(index, index, (a, b) => {
    const [start, end] = [positions[Math.min(a, b)]!, positions[Math.max(a, b)]!];
    const width = areasBetween(1, COLUMNS, start, end).reduce((sum, it) => sum + it.width, 0);
    expect(width * 100).toBeCloseTo(Math.abs(a - b));
  });
  fc.assert(property, { seed: 1 });
});
