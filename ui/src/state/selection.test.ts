import * as fc from "fast-check";
import { expect, test } from "vitest";
import { NOTHING, rangeText, select, within, type Gesture } from "./selection";

const ALL = Array.from({ length: 30 }, (_, index) => index + 1);
const GESTURES: Gesture[] = ["replace", "toggle", "extend", "add-range", "move"];

function after(steps: [Gesture, number][], inView = ALL) {
  return steps.reduce((it, [gesture, page]) => select(it, page, gesture, inView), NOTHING);
}

test("Shift reaches from the anchor, and a second Shift replaces the first", () => {
  const { pages } = after([
    ["replace", 5],
    ["extend", 9],
    ["extend", 3],
  ]);
  expect(rangeText(pages)).toBe("3-5");
});

test("Ctrl adds and removes, and with Shift adds a range", () => {
  const { pages } = after([
    ["replace", 1],
    ["toggle", 5],
    ["add-range", 8],
    ["toggle", 6],
  ]);
  expect(rangeText(pages)).toBe("1, 5, 7-8");
});

test("no gestures select a page that a search has filtered out", () => {
  const inView = ALL.filter((page) => page % 3 === 0);
  const step = fc.tuple(fc.constantFrom(...GESTURES), fc.constantFrom(...inView));
  const property = fc.property(fc.array(step), (steps) =>
    [...after(steps, inView).pages].every((page) => inView.includes(page)),
  );
  fc.assert(property, { seed: 7 });
});

test("a range's text names exactly its pages", () => {
  const property = fc.property(fc.shuffledSubarray(ALL, { minLength: 1 }), (pages) => {
    const named = rangeText(pages)
      .split(", ")
      .flatMap((run) => {
        const [first, last = first] = run.split("-").map(Number);
        return ALL.slice(first - 1, last);
      });
    expect(named).toEqual([...pages].sort((a, b) => a - b));
  });
  fc.assert(property, { seed: 7 });
});

test("a document that shrinks keeps what it can of the selection", () => {
  const shrunk = within(
    after([
      ["replace", 8],
      ["extend", 20],
    ]),
    10,
  );
  expect([shrunk.cursor, rangeText(shrunk.pages)]).toEqual([10, "8-10"]);
});
