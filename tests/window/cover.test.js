// A dropped PDF shows its first page before the rest of the window is built.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { openApp, writePdf } from "./harness/index.js";
import { closeLast, eventually, onScreen } from "./steps.js";

/** Forces the race between the cover and the page's timers, by scaling the short ones. */
const scaleTimers = (app, factor) =>
  app.evaluate((factor) => {
    const real = setTimeout;
    window.setTimeout = (run, time = 0) => real(run, time < 100 ? time * factor : time);
  }, factor);

/** Notes what each frame has, from the first with a picture of page 1 until page 2 has one too. */
const watch = (app) =>
  app.evaluate(() => {
    window.sights = [];
    const look = () => {
      const image = document.querySelector('.cover img, .thumbnail[data-page="1"] img');
      const box = image?.getBoundingClientRect().toJSON();
      const listed = document.querySelector(".document") !== null;
      if (box || window.sights.length > 0) window.sights.push({ box, listed });
      window.isDone = Boolean(box && document.querySelector('[data-page="2"] img'));
      if (!window.isDone) requestAnimationFrame(look);
    };
    look();
  });

async function sightsOfDrop(app, path) {
  await watch(app);
  await app.drop(path);
  await eventually(app, true, () => window.isDone);
  return app.evaluate(() => window.sights);
}

test("a dropped PDF", async (t) => {
  const app = await openApp(t);
  const book = await writePdf(join(app.desktop.home, "book.pdf"), 40);
  await app.find(".welcome");

  await t.test("that is taken away again leaves the first screen as it was", async () => {
    const drag = await app.dragIn(book);
    await app.find(".drop-overlay");
    assert.deepEqual(app.workers(), []);
    await drag.cancel();
    await app.find(".welcome");
    assert.deepEqual(await app.all("nav"), []);
  });

  await t.test("shows its cover first, in the place that it then keeps", async () => {
    await scaleTimers(app, 1000);
    const sights = await sightsOfDrop(app, book);
    assert.equal(sights[0].listed, false);
    for (const { box } of sights) {
      assert.ok(box, "the first page never leaves the screen");
      for (const edge of ["left", "top", "right", "bottom"]) {
        assert.ok(Math.abs(box[edge] - sights.at(-1).box[edge]) <= 1, JSON.stringify(sights));
      }
    }
    await closeLast(app);
  });

  await t.test("does not wait for a cover that is late", async () => {
    await scaleTimers(app, 0);
    const sights = await sightsOfDrop(app, book);
    assert.equal(sights[0].listed, true);
    await onScreen(app, 1);
    await eventually(app, 1, () => document.querySelectorAll('[data-page="1"] img').length);
  });
});
