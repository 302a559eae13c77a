import * as fc from "fast-check";
import { expect, test } from "vitest";
import { RunningOrder } from "./running-order";

test("clicks meet every step of every shown slide once, and going back undoes each", () => {
  const pages = fc.array(fc.record({ hidden: fc.boolean(), steps: fc.nat(4) }));
  const property = fc.property(pages, (pages) => {
    const order = new RunningOrder(pages);
    const met = [];
    for (let frame = order.startingAt(1); frame; frame = order.after(frame)) {
      expect(order.before(frame)).toEqual(met.at(-1));
      met.push(frame);
    }
    const shown = pages.filter(({ hidden }) => !hidden);
    expect(met.length).toBe(shown.reduce((sum, { steps }) => sum + steps + 1, 0));
  });
  fc.assert(property, { seed: 1 });
});
