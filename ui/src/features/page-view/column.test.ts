import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Column, LONGEST_SCROLL, skipped } from "./column";

const side = fc.integer({ min: 50, max: 3000 });
const sizes = fc.array(fc.record({ width: side, height: side }), { minLength: 1, maxLength: 30 });
const zoom = fc.constantFrom<"page" | "width" | number>("page", "width", 0.25, 8);

test("pages never overlap, lie within the column, and are found where they are", () => {
  const property = fc.property(sizes, zoom, fc.boolean(), (sizes, zoom, paged) => {
    const column = new Column(sizes, { width: 900, height: 600 }, zoom, paged && zoom === "page");
    let bottom = 0;
    sizes.forEach((_, index) => {
      const { x, y, width, height } = column.frame(index + 1);
      expect(y).toBeGreaterThan(bottom);
      expect(x + width).toBeLessThanOrEqual(column.width);
      expect(column.between(y, y + height)).toEqual([index + 1]);
      bottom = y + height;
    });
    expect(bottom).toBeLessThan(column.height);
    if (typeof zoom === "string") expect(column.width).toBe(900);
  });
  fc.assert(property, { seed: 1 });
});

test("every height of a very long column can be scrolled to", () => {
  const property = fc.property(fc.integer({ min: 1, max: 1e9 }), fc.nat(1e6), (range, share) => {
    const y = Math.round((range * share) / 1e6);
    expect(y - skipped(y, range)).toBeGreaterThanOrEqual(0);
    expect(y - skipped(y, range)).toBeLessThanOrEqual(LONGEST_SCROLL);
  });
  fc.assert(property, { seed: 1 });
});
