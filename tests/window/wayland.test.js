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
  // As under GNOME, the window draws its own title bar.
  const env = { ...compositor.env, GTK_CSD: "1" };
  const app = await App.launch(desktop, { args, env, window: laptop });

  await drawn(app, 1);
  await onScreen(app, 3);

  // The context menu hangs from the pointer, and its first item is the page view.
  const point = await app.pointOf(thumbnail(3));
  const [x, y] = [point.x, point.y].map(Math.round);
  const isUncovered = (below) =>
    captureScreen(desktop, { x: x + 40, y: y + below, width: 4, height: 4 }).count(pageColor(3)) >
    0;
  await desktop.clickAt({ x, y }, { button: 3 });
  await waitFor("the menu", () => isUncovered(-30) && !isUncovered(30));
  await app.press("Down", "Return");
  await previewed(app, 3);

  await app.press("ctrl+c");
  await waitFor("the copy", async () => assertIsPage(await compositor.clipboard("image/png"), 3));

  await openSheet(app);
  await app.press("Return");
  await exported(app);
  assert.deepEqual(readdirSync(join(folder, "talk")), ["talk-003.png"]);

  const projects = (slide) =>
    waitFor(`slide ${slide} on the projector`, async () => {
      const screen = captureScreen(desktop, await desktop.bounds(projector), 4);
      return screen.count(pageColor(slide)) > (screen.width * screen.height) / 2;
    });
  await app.press("F5");
  await projects(3);
  await app.press("Right");
  await projects(4);
  await app.find(".presenter .notes", notes(4));
  await app.press("Escape");
  await previewed(app, 4);
});
