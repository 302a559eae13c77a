import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Tickets } from "./tickets";

test("no ticket is out twice, and the numbers stay near the round", () => {
  const property = fc.property(fc.array(fc.option(fc.nat()), { maxLength: 200 }), (steps) => {
    const [tickets, out] = [new Tickets(8), [] as number[]];
    for (const returned of steps) {
      const ticket = tickets.take();
      expect(out).not.toContain(ticket);
      expect(ticket).toBeLessThan(8 + out.push(ticket));
      if (returned !== null) tickets.giveBack(out.splice(returned % out.length, 1)[0] ?? -1);
    }
  });
  fc.assert(property, { seed: 1 });
});
