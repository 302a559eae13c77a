// The main jobs once more, under a Wayland compositor. Every other test runs under X11.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { writeDeck } from "./deck.js";
import {
  App,
  captureScreen,
  Compositor,
  openDesktop,
  pageColor,
  waitFor,
} from "./harness/index.js";
import {
  assertIsPage,
  click,
  drawn,
  exported,
  onScreen,
  openSheet,
  previewed,
  thumbnail,
} from "./steps.js";

test("under Wayland, a deck is browsed, copied, exported and presented", async (t) => {
  const desktop = await openDesktop(t, { width: 2440, height: 1240 });
  // A sharp laptop beside a plain projector.
  const compositor = await Compositor.start(t, desktop, [2, 1]);
  const [laptop, projector] = compositor.monitors;
  const folder = desktop.folder("home/Documents");
  const notes = (slide) => `Say this on slide ${slide}`;
  const args = [await writeDeck(join(folder, "talk.pptx"), 6, { notes })];
  const app = await App.launch(desktop, { args, env: compositor.env, window: laptop });

  await drawn(app, 1);
  await onScreen(app, 1);
  await click(app, thumbnail(2));
  await app.press("space");
  await previewed(app, 2);

  await app.press("ctrl+c");
  await waitFor("the copy", async () => assertIsPage(await compositor.clipboard("image/png"), 2));

  await openSheet(app);
  await app.press("Return");
  await exported(app);
  assert.deepEqual(readdirSync(join(folder, "talk")), ["talk-002.png"]);

  const projects = (slide) =>
    waitFor(`slide ${slide} on the projector`, async () => {
      const screen = captureScreen(desktop, await desktop.bounds(projector), 4);
      return screen.count(pageColor(slide)) > (screen.width * screen.height) / 2;
    });
  await app.press("F5");
  await projects(2);
  await app.press("Right");
  await projects(3);
  await app.find(".presenter .notes", notes(3));
  await app.press("Escape");
  await previewed(app, 3);
});
