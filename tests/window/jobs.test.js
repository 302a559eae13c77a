// The jobs that people bring to the window, each done as a new user would and in as few actions.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { writeDeck } from "./deck.js";
import { imageInfo, openApp, pageColor, waitFor, writePdf } from "./harness/index.js";
import {
  assertIsPage,
  click,
  clickButton,
  drawn,
  exported,
  focused,
  numberIn,
  onScreen,
  openSheet,
  previewed,
  range,
  showsPages,
  typeIn,
} from "./steps.js";

test("a dropped PDF and deck show thumbnails and export, with workers only while needed", async (t) => {
  const app = await openApp(t);
  const { home } = app.desktop;
  const files = [
    await writePdf(join(home, "report.pdf"), 3),
    await writeDeck(join(home, "talk.pptx"), 4),
  ];
  await app.find("h1", "Drop PDFs or slide decks here");
  assert.deepEqual(app.workers(), []);

  const drag = await app.dragIn(...files);
  await app.find(".drop-overlay", "Drop to open 2 items");
  await drag.drop();
  for (const page of range(1, 3)) await onScreen(app, page);
  await waitFor("the workers to go while the PDF is open", () => app.workers().length === 0);
  await drawn(app, 3);

  await clickButton(app, "Export all");
  await app.find("dialog .example");
  await app.press("Return");
  await exported(app);
  for (const [name, count] of Object.entries({ report: 3, talk: 4 })) {
    const images = readdirSync(join(home, name)).sort();
    assert.deepEqual(images.map(numberIn), range(1, count));
    for (const image of images) await assertIsPage(join(home, name, image), numberIn(image));
  }

  await click(app, await app.find(".document", "talk.pptx"));
  await onScreen(app, 4);
  await waitFor("every helper to go", () =>
    app.processes().every(({ args }) => /desktop|WebKit/.test(args[0])),
  );
});

test("slides 5-12 and 20 become PNGs 1920 px wide in five actions", async (t) => {
  const app = await openApp(t);
  const { home } = app.desktop;

  await app.drop(await writeDeck(join(home, "talk.pptx"), 24)); // 1
  await app.find(".thumbnail");
  await openSheet(app); // 2
  await typeIn(app, "5-12, 20"); // 3
  await click(app, 'input[value="screen"]'); // 4
  await app.find(".outcome", "9 images · 1920 × 1080 px");
  await app.press("Return"); // 5
  await exported(app);

  const images = readdirSync(join(home, "talk")).sort();
  assert.deepEqual(images.map(numberIn), [...range(5, 12), 20]);
  for (const name of images) {
    const path = join(home, "talk", name);
    assert.deepEqual(await imageInfo(path), { format: "png", width: 1920, height: 1080 });
    await assertIsPage(path, numberIn(name));
  }
});

test("a folder of PDFs and decks becomes JPEGs with text in five actions", async (t) => {
  const app = await openApp(t);
  const folder = app.desktop.folder("home/mixed");
  await writePdf(join(folder, "a.pdf"), 2);
  await writeDeck(join(folder, "b.pptx"), 2);
  await writePdf(join(app.desktop.folder("home/mixed/older"), "c.pdf"), 2);

  await app.drop(folder); // 1
  await app.find(".thumbnail");
  await openSheet(app); // 2
  await click(app, 'input[value="jpeg"]'); // 3
  await click(app, 'input[name="text"]'); // 4
  await clickButton(app, "Export", "dialog"); // 5
  await exported(app);

  for (const [output, noun] of Object.entries({ a: "Page", b: "Slide", "older/c": "Page" })) {
    const images = readdirSync(join(folder, output)).filter((name) => name.endsWith(".jpg"));
    assert.deepEqual(images.sort().map(numberIn), [1, 2]);
    for (const name of images) {
      const path = join(folder, output, name);
      assert.equal((await imageInfo(path)).format, "jpeg");
      await assertIsPage(path, numberIn(name));
      const text = readFileSync(path.replace(/jpg$/, "txt"), "utf8");
      assert.equal(text.trim(), `${noun} ${numberIn(name)}`);
    }
  }
});

test("the slide with a word in it reaches the clipboard in four actions", async (t) => {
  const app = await openApp(t);
  const title = (slide) => (slide === 73 ? "The quokka forecast" : `Slide ${slide}`);

  await app.drop(await writeDeck(join(app.desktop.home, "long.pptx"), 80, { title })); // 1
  await app.find(".thumbnail");
  await app.press("ctrl+f"); // 2
  await focused(app, 'input[type="search"]');
  await app.type("Quokka"); // 3
  await app.press("ctrl+c"); // 4, without waiting for the search
  await app.find(".notice", "Copied slide 73");

  const image = await assertIsPage(await app.desktop.clipboard(), 73);
  assert.deepEqual([image.width, image.height], [1920, 1080]);
  await showsPages(app, [73]);
});

test("a deck is presented by keyboard, on the whole screen and without its hidden slide", async (t) => {
  const app = await openApp(t, { width: 1280, height: 900 });
  const presented = async (slide) => {
    await previewed(app, slide);
    await onScreen(app, slide, 0.9 * 1280 * 720);
  };
  await app.drop(await writeDeck(join(app.desktop.home, "talk.pptx"), 4, { hidden: [3] }));
  await app.find(".thumbnail");

  await app.press("F5");
  await presented(1);
  assert.deepEqual(await app.bounds(), { x: 0, y: 0, width: 1280, height: 900 });
  for (const [key, slide] of Object.entries({ Right: 2, space: 4, Left: 2, Home: 1, End: 4 })) {
    await app.press(key);
    await presented(slide);
  }
  await app.press("Right");
  await app.find(".slideshow", "End of the slideshow");
  await waitFor("a black screen", async () => (await app.screenshot()).count(pageColor(4)) < 500);

  await app.press("Escape");
  await app.find(".position", "Slide 4 of 4");
  await waitFor("the window to shrink back", async () => (await app.bounds()).width === 1200);
});
