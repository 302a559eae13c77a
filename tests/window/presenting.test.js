// Presenting: builds, the presenter view on one monitor and on two, jumps, the pointer and sleep.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { BUILD_COLORS, writeDeck } from "./deck.js";
import { captureScreen, pageColor, seriousFindings, waitFor } from "./harness/index.js";
import { writePaper } from "./paper.js";
import { click, drawn, eventually, focused, isAt, openWith } from "./steps.js";

const PROJECTOR = { width: 1024, height: 768 };
const LASER = [255, 31, 31];

/** Slide 2 has two clicks, each of which brings a box, and slide 4 is hidden. */
const writeTalk = (folder) =>
  writeDeck(join(folder, "talk.pptx"), 40, {
    notes: (slide) => `Say this on slide ${slide}`,
    builds: (slide) => (slide === 2 ? 2 : 0),
    hidden: [4],
  });

/** Waits until part of the screen is one slide with as many boxes, on black, and nothing else. */
function shows(desktop, bounds, slide, boxes) {
  return waitFor(`slide ${slide} with ${boxes} boxes`, () => {
    const screen = captureScreen(desktop, bounds, 4);
    const seen = BUILD_COLORS.map((color) => screen.count(color) > 100);
    assert.deepEqual(seen, [boxes > 0, boxes > 1]);
    const colors = [pageColor(slide), [0, 0, 0], ...BUILD_COLORS];
    const [own, ...rest] = colors.map((it) => screen.count(it) / (screen.width * screen.height));
    assert.ok(own > 0.5 && rest.reduce((sum, share) => sum + share, own) > 0.98);
    return true;
  });
}

test("an animated deck is presented by keyboard on two monitors, with notes", async (t) => {
  const { app } = await openWith(t, writeTalk, { projector: PROJECTOR });
  const { desktop } = app;
  const projector = { x: 1400, y: 0, ...PROJECTOR };
  const audienceSees = (slide, boxes = 0) => shows(desktop, projector, slide, boxes);
  await drawn(app, 1);

  await t.test("the presenter view opens by itself, and clicks step through builds", async () => {
    await app.press("F5");
    await audienceSees(1);
    await app.find(".presenter .notes", "Say this on slide 1");
    await app.find('[role="timer"]', "0:");
    for (const [key, slide, boxes] of [
      ["Right", 2, 0],
      ["space", 2, 1],
      ["Next", 2, 2],
      ["Right", 3, 0],
      ["Right", 5, 0],
      ["Left", 3, 0],
      ["Left", 2, 2],
      ["Left", 2, 1],
    ]) {
      await app.press(key);
      await audienceSees(slide, boxes);
      await app.find(".presenter .notes", `Say this on slide ${slide}`);
    }
    await app.find(".now h2", "Click 1 of 2");
    await app.find('.next .page[data-page="2"][data-step="2"][data-sharp="true"]');
    assert.deepEqual(await seriousFindings(app), []);
  });

  await t.test("neither notes nor the overview ever reach the audience", async () => {
    await app.press("n", "g");
    await focused(app, '.overview [role="listbox"]');
    await audienceSees(2, 1);
    assert.deepEqual(await seriousFindings(app), []);
    await app.press("Right", "Return");
    await audienceSees(3);
    await desktop.clickAt({ x: 1900, y: 400 });
    await app.find(".presenter .notes", "slide 5");
    await app.press("n", "3", "0", "Return");
    await audienceSees(30);
    await app.find(".presenter .notes", "slide 30");
  });

  await t.test("the pointer follows the presenter's", async () => {
    await app.press("l");
    const now = await app.pointOf(".now .page:not([hidden])");
    await desktop.moveTo({ x: now.x + 100, y: now.y });
    const rightHalf = { ...projector, x: 1400 + 560 };
    await waitFor("the pointer", () => captureScreen(desktop, rightHalf).count(LASER) > 100);
  });

  await t.test("Esc closes the second window, and the filmstrip has the last slide", async () => {
    await app.press("Escape");
    await waitFor("one window", async () => (await desktop.windows()).length === 1);
    await isAt(app, 30);
    await waitFor("one web process", () => {
      return app.processes().filter(({ name }) => name.startsWith("WebKitWebProc")).length === 1;
    });
  });

  await t.test("from a window on the projector, the notes go to the other monitor", async () => {
    await desktop.xdotool("windowsize", app.window, 800, 600, "windowmove", app.window, 1500, 50);
    await waitFor("the window to move", async () => (await app.bounds()).x > 1400);
    await desktop.focus(app.window);
    await app.press("F5");
    await audienceSees(30);
    await waitFor("the next slide on the presenter's monitor", () => {
      const screen = captureScreen(desktop, { x: 0, y: 0, width: 1400, height: 1000 }, 4);
      return screen.count(pageColor(31)) > 1000;
    });
    assert.deepEqual(await app.all(".notes"), []);
  });
});

test("with one monitor", async (t) => {
  const { app } = await openWith(t, writeTalk);
  const { desktop } = app;
  const saver = desktop.start("/usr/bin/python3", [
    fileURLToPath(new URL("harness/screen_saver.py", import.meta.url)),
  ]);
  await saver.printed(/ready/);
  await drawn(app, 1);
  await app.press("space");
  await focused(app, ".scroller");

  await t.test("the screen is kept awake, and N toggles the presenter view", async () => {
    await app.press("F5");
    await shows(desktop, undefined, 1, 0);
    await saver.printed(/^Inhibit/m);
    await app.press("n");
    await app.find(".presenter .notes", "Say this on slide 1");
    await app.press("n");
    await shows(desktop, undefined, 1, 0);
  });

  await t.test("a number reaches a hidden slide, which the overview leaves out", async () => {
    await app.press("4", "Return");
    await shows(desktop, undefined, 4, 0);
    await app.press("g");
    await app.find('.overview [data-page="5"] img');
    assert.deepEqual(await app.all('.overview [data-page="4"]'), []);
    await click(app, '.overview [data-page="7"]');
    await shows(desktop, undefined, 7, 0);
  });

  await t.test("afterwards the screen may sleep, and the filmstrip holds the slide", async () => {
    await app.press("2", "7", "Return", "Escape");
    await saver.printed(/^UnInhibit/m);
    await eventually(app, [1200, true], () => {
      const box = document.querySelector('.filmstrip .current[data-page="27"]');
      const { left, right } = box.getBoundingClientRect();
      const strip = box.closest(".filmstrip").getBoundingClientRect();
      return [innerWidth, left >= strip.left && right <= strip.right];
    });
    await app.press("question");
    await app.find("dialog", "Presenter view");
  });
});

test("a link in a show leads to its slide, and is not a click", async (t) => {
  const { app } = await openWith(t, (folder) => writePaper(join(folder, "paper.pdf")));
  await drawn(app, 1);
  await app.press("F5");
  await eventually(app, 1400, () => innerWidth);
  await click(app, '[role="link"][aria-label^="[1]"]');
  await app.find('.page[data-page="5"][data-sharp="true"]');
  await app.press("Escape");
  await isAt(app, 5);
});
