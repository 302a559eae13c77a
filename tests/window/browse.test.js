// The grid, the outline, search and the preview.

import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { writeDeck } from "./deck.js";
import { pageColor, waitFor, writePdf } from "./harness/index.js";
import {
  click,
  drawn,
  eventually,
  focused,
  hasSelected,
  onScreen,
  openWith,
  pointOn,
  previewed,
  range,
  showsPages,
  thumbnail,
} from "./steps.js";

const SLIDE = [960, 540];

test("browsing a PDF", async (t) => {
  const options = {
    size: SLIDE,
    text: (page) => (page % 20 === 7 ? "A needle here" : `Page ${page}`),
    bookmark: (page) => (page % 10 === 1 ? `Chapter at ${page}` : undefined),
  };
  const { app, folder } = await openWith(t, (to) => writePdf(join(to, "book.pdf"), 60, options));
  const isAt = (page, count = 60) => app.find(".position", `Page ${page} of ${count}`);
  await drawn(app, 1);

  await t.test("it has the keyboard, on page 1, and Shift extends the selection", async () => {
    await isAt(1);
    await app.press("Right", "shift+Right", "shift+Right");
    await hasSelected(app, [2, 3, 4]);
    await app.press("Escape");
    await hasSelected(app, []);
    await app.press("End");
    await onScreen(app, 60);
    await app.press("Home", "ctrl+a");
    await app.find(".summary", "60 selected");
  });

  await t.test("clicks select as in a file manager", async () => {
    await click(app, thumbnail(2));
    await click(app, thumbnail(5), { hold: ["shift"] });
    await click(app, thumbnail(3), { hold: ["ctrl"] });
    await click(app, thumbnail(9), { hold: ["ctrl"] });
    await hasSelected(app, [2, 4, 5, 9]);
    await app.find("button", "Export 4 pages");
  });

  await t.test("a box drawn from between thumbnails selects those it touches", async () => {
    const [first, second] = [await app.pointOf(thumbnail(1)), await app.pointOf(thumbnail(2))];
    await app.desktop.moveTo({ x: (first.x + second.x) / 2, y: first.y });
    await app.desktop.xdotool("mousedown", 1);
    await app.desktop.moveTo(await app.pointOf(thumbnail(3)));
    await hasSelected(app, [2, 3]);
    await app.desktop.xdotool("mouseup", 1);
  });

  await t.test("a right click offers the page's actions", async () => {
    await app.click(thumbnail(6), { button: 3 });
    await hasSelected(app, [6]);
    await waitFor("the menu", () =>
      app.desktop.xdotool("search", "--onlyvisible", "--name", "^deckle-desktop$"),
    );
    await app.press("Down", "Return");
    await previewed(app, 6);
    await app.press("Escape");
    await focused(app, '[role="listbox"]');
  });

  await t.test("the size slider redraws thumbnails at their new size", async () => {
    await click(app, 'input[type="range"]');
    await app.press("End");
    await eventually(app, 460, () => document.querySelector(".thumbnail img").naturalWidth);
    await app.press("Home");
    await eventually(app, 100, () => document.querySelector(".thumbnail img").naturalWidth);
  });

  await t.test(
    "a new layout keeps the place scrolled to, and Home returns to the cursor",
    async () => {
      await app.press("End");
      await eventually(app, 460, () => document.querySelector(".thumbnail img").naturalWidth);
      await click(app, thumbnail(6));
      await app.press("Home");
      await isAt(1);
      await app.evaluate(() => document.querySelector('[data-focus="content"]').scrollTo(0, 1e6));
      await drawn(app, 60);
      await app.press("minus");
      await eventually(app, 420, () => document.querySelector(".thumbnail img").naturalWidth);
      await onScreen(app, 59);
      await app.press("Home");
      await onScreen(app, 1);
    },
  );

  await t.test("the outline and Go to page move to a page", async () => {
    await click(app, await app.find(".bookmark", "Chapter at 41"));
    await isAt(41);
    await app.press("ctrl+g");
    await focused(app, "dialog input");
    await app.type("23");
    await app.press("Return");
    await isAt(23);
    await app.find(".bookmark.current", "Chapter at 21");
  });

  await t.test("search filters the grid and marks the hit in the preview", async () => {
    await app.press("ctrl+f");
    await focused(app, 'input[type="search"]');
    await app.type("NEEDLE");
    await showsPages(app, [7, 27, 47]);
    await app.press("Return");
    await isAt(27);
    await app.press("Down");
    await focused(app, '[role="listbox"]');
    await app.press("space");
    await previewed(app, 27);
    const hit = await app.evaluate(() => {
      const { x, y, width } = document.querySelector(".page .highlights path").getBBox();
      return { x, y, width };
    });
    assert.ok(
      hit.x > 0.09 && hit.x < 0.13 && hit.y < 0.15 && hit.width < 0.12,
      JSON.stringify(hit),
    );
    await app.press("Right");
    await previewed(app, 47);
    await app.press("Escape", "Escape");
    await drawn(app, 48);
  });

  await t.test("the page view has both neighbours decoded before they are reached", async () => {
    await app.press("space");
    const sharp = () =>
      [...document.querySelectorAll('.page[data-sharp="true"]')].map((it) =>
        Number(it.dataset.page),
      );
    await eventually(app, [46, 47, 48], sharp);
    await app.press("Right");
    await onScreen(app, 48, 100_000);
    await eventually(app, [47, 48, 49], sharp);
  });

  await t.test("zoom keeps the spot under the pointer, is sharp at 800%, and pans", async () => {
    const centre = await pointOn(app, 48, 0.5, 0.5);
    const window = await app.bounds();
    const pointer = { x: centre.x + 200, y: centre.y };
    const spot = () =>
      app.evaluate(
        (x, y) => {
          const page = document.querySelector('.page[data-page="48"]').getBoundingClientRect();
          return { x: (x - page.x) / page.width, y: (y - page.y) / page.height };
        },
        pointer.x - window.x,
        pointer.y - window.y,
      );
    const before = await spot();
    await app.desktop.clickAt(pointer, { button: 4, count: 3, hold: ["ctrl"] });
    await app.press(...Array(12).fill("plus"));
    await app.find(".zoom", "800%");
    const after = await spot();
    assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 0.005, JSON.stringify(after));

    // The edge of the coloured half crosses the view. Enlarged, it would be a blur many pixels deep.
    await waitFor("a sharp edge", async () => {
      const screen = await app.screenshot();
      const column = range(-150, 150).map((dy) => screen.pixel(600, pointer.y - window.y + dy));
      const count = (color) => column.filter((it) => color.every((v, i) => v === it[i])).length;
      const [white, coloured] = [count([255, 255, 255]), count(pageColor(48))];
      return white > 0 && coloured > 0 && white + coloured >= column.length - 2;
    });

    await app.desktop.xdotool("mousedown", 1, "mousemove_relative", 0, 250);
    await waitFor("the page to move", async () => (await spot()).y < after.y - 0.04);
    await app.desktop.xdotool("mouseup", 1);
    await app.press("1");
    await app.find(".zoom", "100%");
    await app.press("0");
  });

  await t.test("saving the file again refreshes it and keeps the place", async () => {
    const color = () => pageColor(100);
    renameSync(
      await writePdf(join(folder, "new"), 50, { size: SLIDE, color }),
      join(folder, "book.pdf"),
    );
    await isAt(48, 50);
    await onScreen(app, 100, 100_000);
  });

  await t.test("Ctrl+W closes the document and leaves the window", async () => {
    await app.press("ctrl+w");
    await app.find("h1", "Drop PDFs");
    await eventually(app, 0, () => document.querySelectorAll('img[src^="page:"]').length);
  });
});

test("the sample deck has titles, notes, a hidden slide and Korean to search for", async (t) => {
  const { app } = await openWith(t, () => []);
  await click(app, await app.find("button", "Try the sample deck"));
  await drawn(app, 12);
  await app.find(`${thumbnail(9)} .caption`, "Hidden");
  await app.find("button", "Export 11 slides");
  await click(app, await app.find(".bookmark", "Look closer"));
  await app.press("space");
  await app.find(".notes", "drawn ahead of time");

  await app.press("ctrl+f");
  await focused(app, 'input[type="search"]');
  await app.evaluate(() => document.execCommand("insertText", false, "가장자리"));
  await showsPages(app, [7]);
  await app.find(".page .highlights");
});

test("page labels stand beside page numbers, and Go to page takes them", async (t) => {
  const write = async (folder) => {
    const path = await writePdf(join(folder, "book.pdf"), 4);
    // The stale offsets that this leaves are mended by any reader, as in many real files.
    const labels = "/Type /Catalog /PageLabels << /Nums [0 << /S /r >>] >>";
    writeFileSync(path, readFileSync(path, "latin1").replace("/Type /Catalog", labels), "latin1");
    return path;
  };
  const { app } = await openWith(t, write);
  await app.find(`${thumbnail(2)} .caption`, "(ii)");
  await app.press("ctrl+g");
  await focused(app, "dialog input");
  await app.type("III");
  await app.press("Return");
  await app.find(".position", "Page 3 of 4 (iii)");
});

test("on a HiDPI screen images have a pixel for every pixel of the screen", async (t) => {
  const write = (folder) => writeDeck(join(folder, "talk.pptx"), 2);
  const { app } = await openWith(t, write, { scale: 2, width: 900, height: 640 });
  const density = async (image) =>
    app.evaluate((it) => it.naturalWidth / it.getBoundingClientRect().width, await image);
  assert.equal(await density(drawn(app, 1)), 2);
  await app.press("space");
  await previewed(app, 1);
  assert.equal(await density(app.find('.page [data-priority="preview"] img')), 2);
});
