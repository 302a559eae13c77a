// Reading in the page view: scrolling, selecting text, links, regions and turned pages.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { writeDeck } from "./deck.js";
import { App, readImage, seriousFindings, waitFor, writePdf } from "./harness/index.js";
import * as paper from "./paper.js";
import {
  assertIsPage,
  click,
  closeDialog,
  closeLast,
  copied,
  copiesText,
  dragBetween,
  drawn,
  eventually,
  exported,
  focused,
  goTo,
  hasSelected,
  isAt,
  openSheet,
  openWith,
  pointOn,
  previewed,
  range,
  readSettings,
  thumbnail,
  wheelTo,
} from "./steps.js";

const [RED, BLUE] = [
  [200, 0, 0],
  [0, 0, 200],
];

/** A point of the paper, given in points. */
const at = (app, page, [x, y]) => pointOn(app, page, x / paper.SIZE[0], y / paper.SIZE[1]);
const hasText = (app, page) => app.find(`.page[data-page="${page}"] .words`);
const colorAt = (image, across, down) =>
  [...image.pixel(image.width * across, image.height * down)].slice(0, 3);

/** How far down a page the top of the view is, in hundredths. */
const topOf = (page) => {
  const box = document.querySelector(`.page[data-page="${page}"]`).getBoundingClientRect();
  const view = document.querySelector(".scroller").getBoundingClientRect();
  return Math.round((100 * (view.y + 16 - box.y)) / box.height) + 0;
};

async function openPaper(t, options) {
  const opened = await openWith(
    t,
    (folder) => paper.writePaper(join(folder, "paper.pdf")),
    options,
  );
  await drawn(opened.app, 1);
  await opened.app.press("space");
  await hasText(opened.app, 1);
  return opened;
}

test("the page view scrolls on without a break", async (t) => {
  const { app } = await openPaper(t);

  await t.test("and the current page follows the wheel", async () => {
    await app.desktop.moveTo(await app.pointOf(".scroller"));
    await wheelTo(app, 2);
    await previewed(app, 1);
    await app.find(".filmstrip .current", "2");
  });

  await t.test("at the page's width, keeping its place when the window changes", async () => {
    await app.press("Right", "2");
    await isAt(app, 3);
    const spare = () =>
      document.querySelector(".scroller").clientWidth - document.querySelector(".page").offsetWidth;
    await eventually(app, 32, spare);
    await app.press("F9");
    await eventually(app, null, () => document.querySelector("nav"));
    await eventually(app, 32, spare);
    await eventually(app, 0, topOf, 3);
    await app.press("Next", "Next", "Next");
    await isAt(app, 4);
  });

  await t.test("and a right click offers the page's actions", async () => {
    await app.click(".scroller", { button: 3 });
    await waitFor("the menu", () =>
      app.desktop.xdotool("search", "--onlyvisible", "--name", "^deckle-desktop$"),
    );
    await app.press("Down", "Return");
    await app.find("[role=status]", "Copied page 4");
  });
});

test("text is selected and copied", async (t) => {
  const { app } = await openPaper(t);
  const [left, right] = [paper.column(1, "Left"), paper.column(1, "Right")];

  await t.test("by dragging over a paragraph that runs across two columns", async () => {
    const from = await at(app, 1, paper.startOf("Left", 5));
    await dragBetween(app, from, await at(app, 1, paper.endOf("Right", 2)));
    await app.find(".selected-text");
    await copiesText(app, [...left.slice(4), ...right.slice(0, 2)].join("\n"));
  });

  await t.test("by a double click and a triple click", async () => {
    const [x, y] = paper.startOf("Right", 4);
    await app.desktop.clickAt(await at(app, 1, [x + 50, y]), { count: 2 });
    await copiesText(app, "column");
    await app.desktop.clickAt(await at(app, 1, paper.startOf("Left", 2)), { count: 3 });
    await copiesText(app, left[1]);
  });

  await t.test("by keyboard, and with nothing selected the page is copied", async () => {
    await app.press("Escape", "F7");
    await app.find(".caret");
    await app.press("Down", "ctrl+Right", "Right", "shift+End", "shift+Right", "ctrl+shift+Right");
    await copiesText(app, `${left[1].slice(5)}\nLeft`);
    await app.press("Escape");
    await copied(app, "image/png", async (png) =>
      assert.equal((await readImage(png)).height, 1920),
    );
  });

  await t.test("across pages, scrolling meanwhile", async () => {
    await app.press("Right");
    await hasText(app, 2);
    const from = await at(app, 2, paper.startOf("Right", 6));
    await dragBetween(app, from, { x: from.x + 20, y: from.y }, async () => {
      await wheelTo(app, 3);
      await waitFor("the selection to reach the next page", async () => {
        await app.desktop.moveTo(await at(app, 3, paper.endOf("Left", 2)));
        const marked = () => document.querySelector('[data-page="3"] .selected-text path');
        return (await (await app.evaluate(marked)).getAttribute("d")).match(/M/g).length === 2;
      });
    });
    const lines = [paper.column(2, "Right")[5], ...paper.column(3, "Left").slice(0, 2)];
    await copiesText(app, lines.join("\n"));
  });

  await t.test("and a screen reader has the page's text", async () => {
    const words = await hasText(app, 3);
    assert.equal(await words.getAriaRole(), "document");
    assert.equal(await words.getAccessibleName(), "Page 3");
    await app.find('[data-page="3"] .words', paper.column(3, "Right").join("\n"));
    assert.deepEqual(await seriousFindings(app), []);
  });
});

test("a deck's text is selected too", async (t) => {
  const title = () => "Quarterly results";
  const { app } = await openWith(t, (to) => writeDeck(join(to, "talk.pptx"), 2, { title }));
  await drawn(app, 1);
  await app.press("F7");
  await app.find(".caret");
  await app.press("shift+End");
  await copiesText(app, title());
});

test("links", async (t) => {
  // Takes the place of the desktop's browser and mail program.
  const write = (folder) => {
    writeFileSync(join(folder, "xdg-open"), `#!/bin/sh\necho "$1" >> opened\n`, { mode: 0o755 });
    return paper.writePaper(join(folder, "paper.pdf"));
  };
  const { app } = await openWith(t, write, { env: { PATH: `Documents:${process.env.PATH}` } });
  const link = (words) => `[role="link"][aria-label^="${words}"]`;
  const opened = () => readFileSync(join(app.desktop.home, "opened"), "utf8");
  const heading = Math.round((100 * paper.HEADING_TOP) / paper.SIZE[1]);
  await drawn(app, 1);
  await app.press("space", "2");
  await app.evaluate((view) => view.scrollTo(0, 400), await app.find(".scroller"));
  await app.find(link("[1]"));
  const before = await app.evaluate(topOf, 1);

  await t.test("lead to a citation, and Back and Forward return to the very place", async () => {
    await click(app, link("[1]"));
    await isAt(app, 5);
    await eventually(app, heading, topOf, 5);
    await app.press("alt+Left");
    await eventually(app, before, topOf, 1);
    await click(app, '[data-action="goForward"]');
    await eventually(app, heading, topOf, 5);
    await app.press("alt+Left");
  });

  await t.test("to the web or to mail show their address, and open only when chosen", async () => {
    await app.desktop.moveTo(await app.pointOf(link("the data")));
    await app.find(".link-address", paper.WEB);
    assert.throws(opened);
    await click(app, link("the data"));
    await waitFor("the browser", () => opened() === `${paper.WEB}\n`);
    await app.press("Tab");
    await app.find(".link-address", paper.MAIL);
    await app.press("Return");
    await waitFor("the mail program", () => opened() === `${paper.WEB}\n${paper.MAIL}\n`);
    assert.deepEqual(await seriousFindings(app), []);
  });

  await t.test("are never covered by their address", async () => {
    const coversLink = (link) => {
      link.scrollIntoView({ block: "end" });
      link.dispatchEvent(new MouseEvent("mouseenter"));
      const label = document.querySelector(".link-address").getBoundingClientRect();
      const own = link.getBoundingClientRect();
      return label.right > own.left && label.bottom > own.top && label.top < own.bottom;
    };
    await eventually(app, false, coversLink, await app.find(link("the author")));
  });

  await t.test("of any other kind are not links", async () => {
    assert.equal((await app.all('[role="link"]')).length, 3);
    const open = (url) => window.__TAURI_INTERNALS__.invoke("open_link", { url }).catch((it) => it);
    assert.equal((await app.evaluate(open, "file:///notes.txt")).code, "unsupported");
  });

  await t.test("in the outline land on their heading", async () => {
    await click(app, ".bookmark");
    await eventually(app, heading, topOf, 5);
  });
});

test("a region", async (t) => {
  const { app, folder } = await openPaper(t, { preferences: { export: { size: { dpi: 300 } } } });
  const { x, y, width, height } = paper.FIGURE;
  /** The box is drawn just inside the figure, to the nearest pixel of the screen. */
  const assertIsFigure = async (source) => {
    const image = await readImage(source);
    assert.ok(Math.abs(image.width - ((width - 8) * 300) / 72) < 14, `${image.width} px`);
    assert.ok(Math.abs(image.height - ((height - 8) * 300) / 72) < 14, `${image.height} px`);
    assert.deepEqual([colorAt(image, 0, 0), colorAt(image, 0.99, 0.99)], [RED, BLUE]);
  };

  await t.test("is on the clipboard in three actions, at the export's resolution", async () => {
    await app.press("s");
    await app.find(".hint", "Drag a box");
    const from = await at(app, 1, [x + 4, y + 4]);
    await dragBetween(app, from, await at(app, 1, [x + width - 4, y + height - 4]));
    await copied(app, "image/png", assertIsFigure);
    assert.deepEqual(await seriousFindings(app), []);
  });

  await t.test("is exported, and the next export is of whole pages again", async () => {
    await openSheet(app);
    await app.press("Return");
    await exported(app);
    const [name, ...others] = readdirSync(join(folder, "paper"));
    assert.deepEqual(others, []);
    await assertIsFigure(join(folder, "paper", name));
    assert.equal(readSettings(app.desktop).preferences.export.crop, null);
  });

  await t.test("is dragged out", async () => {
    await assertIsFigure((await app.dragOut(".region"))[0]);
  });

  await t.test("is placed and sized by keyboard", async () => {
    await app.desktop.focus(app.window);
    await app.press("Escape", "s", "Right", "shift+Left", "shift+Left");
    await copied(app, "image/png", async (png) => {
      assert.ok(Math.abs((await readImage(png)).width - 0.48 * 2550) < 2);
    });
  });
});

test("turned pages are shown, copied and exported so, and the source is unchanged", async (t) => {
  const { app, folder } = await openPaper(t);
  const source = readFileSync(join(folder, "paper.pdf"));
  // A quarter turn clockwise puts the figure's left half above its right.
  const assertIsTurned = (image) =>
    assert.deepEqual([colorAt(image, 0.45, 0.3), colorAt(image, 0.45, 0.6)], [RED, BLUE]);

  await app.press("ctrl+r");
  await app.find(`${thumbnail(1)}[aria-label*="turned by 90°"]`);
  await waitFor("the turned page on the screen", async () => {
    const [window, { x, y }] = [await app.bounds(), await pointOn(app, 1, 0.45, 0.3)];
    const pixel = (await app.screenshot()).pixel(x - window.x, y - window.y);
    return String([...pixel].slice(0, 3)) === String(RED);
  });
  await copied(app, "image/png", async (png) => assertIsTurned(await readImage(png)));
  const [x, y] = paper.startOf("Left", 3);
  await app.desktop.clickAt(await pointOn(app, 1, 1 - y / 792, (x + 9) / 612), { count: 3 });
  await copiesText(app, paper.column(1, "Left")[2]);

  await app.press("Escape", "Escape", "Right", "shift+Right", "ctrl+shift+r", "ctrl+shift+r");
  await app.find(`${thumbnail(3)}[aria-label*="turned by 180°"]`);
  await app.press("Escape");
  await openSheet(app);
  await app.press("Return");
  await exported(app);
  const names = readdirSync(join(folder, "paper")).sort();
  const images = await Promise.all(names.map((name) => readImage(join(folder, "paper", name))));
  assert.deepEqual(
    images.map(({ width }) => width),
    [1650, 1275, 1275, 1275, 1275, 1275],
  );
  assertIsTurned(images[0]);
  const hasInkAt = (image, down) =>
    range(0, 1274).some((x) => image.pixel(x, image.height * down)[0] < 128);
  const firstLine = paper.startOf("Left", 1)[1] / paper.SIZE[1];
  assert.ok(hasInkAt(images[2], 1 - firstLine) && hasInkAt(images[3], firstLine));
  assert.deepEqual(readFileSync(join(folder, "paper.pdf")), source);
});

test("what is exported or copied is what the user sees as chosen", async (t) => {
  const { app } = await openWith(t, (folder) => writePdf(join(folder, "book.pdf"), 20));
  const offers = async (pages) => {
    await openSheet(app);
    await eventually(app, pages, () => document.querySelector('input[name="pages"]').value);
    await closeDialog(app);
  };
  await drawn(app, 2);
  await click(app, thumbnail(2));
  await app.press("space");
  await goTo(app, 10);
  await offers("10");
  await app.desktop.moveTo(await app.pointOf(".scroller"));
  await wheelTo(app, 11);
  await offers("11");

  // Pages that were picked one by one stay picked, and the status bar says so.
  await click(app, thumbnail(12), { hold: ["ctrl"] });
  await goTo(app, 3);
  await app.find(".summary", "2 selected");
  await offers("11-12");
  await copied(app, "image/png", (png) => assertIsPage(png, 3));

  // In the grid, the cursor can be on a page that is not selected.
  await app.press("Escape");
  await focused(app, '[role="listbox"]');
  await app.press("Right", "ctrl+Right", "ctrl+Right");
  await isAt(app, 6);
  await hasSelected(app, [4]);
  await copied(app, "image/png", (png) => assertIsPage(png, 4));
});

test("a reopened file returns to its page, unless recent files are off", async (t) => {
  const { app, folder } = await openWith(t, (to) => writePdf(join(to, "book.pdf"), 40));
  const args = [join(folder, "book.pdf")];
  await drawn(app, 1);
  await goTo(app, 17);
  await closeLast(app);
  await click(app, await app.find(".recent li button", "book.pdf"));
  await isAt(app, 17);
  await goTo(app, 33);
  await app.quit();

  const again = await App.launch(app.desktop, { args });
  await isAt(again, 33);
  await again.press("ctrl+comma");
  await click(again, await again.find("dialog label", "recent"));
  await closeDialog(again);
  await closeLast(again);
  await again.drop(...args);
  await isAt(again, 1);
  assert.deepEqual(readSettings(app.desktop).places, []);
});

test("the notes pane is resized, and is a whole number of lines high", async (t) => {
  const notes = () => "A line of notes.\n".repeat(30);
  const { app } = await openWith(t, (to) => writeDeck(join(to, "talk.pptx"), 2, { notes }));
  const lines = () => {
    const pane = document.querySelector(".notes");
    return pane.clientHeight / parseFloat(getComputedStyle(pane).lineHeight);
  };
  await drawn(app, 1);
  await app.press("space");
  const edge = await app.pointOf('.page-view [role="separator"]');
  await dragBetween(app, edge, { x: edge.x, y: edge.y - 60 });
  await eventually(app, 7, lines);
  await app.resize(720, 480);
  await eventually(app, 3, lines);
});
