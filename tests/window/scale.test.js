// Very long documents and very many. These count work and check order: benchmarks take the times.

import assert from "node:assert/strict";
import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { openApp, pageColor, waitFor, writePdf } from "./harness/index.js";
import {
  assertIsPage,
  click,
  clickButton,
  copiesText,
  drawn,
  focused,
  goTo,
  isAt,
  numberIn,
  onScreen,
  openSheet,
  openWith,
  previewed,
  textOf,
  thumbnail,
} from "./steps.js";

const elements = (app) => app.evaluate(() => document.querySelectorAll("*").length);

test("a PDF of 10,000 pages", async (t) => {
  const bookmark = (page) => `Section ${page}`;
  const write = (folder) => writePdf(join(folder, "long.pdf"), 10_000, { bookmark });
  const { app, folder } = await openWith(t, write);
  const output = join(folder, "long");
  await drawn(app, 1);

  await t.test("draws only what is in view, at either end", async () => {
    await app.press("End");
    await drawn(app, 10_000);
    await onScreen(app, 10_000);
    await app.find(".bookmark.current", "Section 10000");
    assert.ok((await elements(app)) < 1500);
    await app.press("Escape");
  });

  await t.test("shows the right pages after its images' URLs have gone round", async () => {
    await app.evaluate(() => {
      window.urls = new Set();
      window.loads = 0;
      const note = ({ addedNodes: [node] }) =>
        node?.src && window.urls.add(node.src) && window.loads++;
      const observer = new MutationObserver((changes) => changes.forEach(note));
      observer.observe(document.body, { childList: true, subtree: true });
    });
    await app.press(...Array(3).fill("minus"));
    let page = 1;
    while ((await app.evaluate(() => window.loads)) < 1300) {
      page += 151;
      await goTo(app, page);
      await drawn(app, page + 10);
    }
    assert.ok((await app.evaluate(() => window.urls.size)) < 1100);
    await waitFor(`page ${page} in its own place`, async () => {
      const [point, window] = [await app.pointOf(`${thumbnail(page)} img`), await app.bounds()];
      const pixel = (await app.screenshot()).pixel(point.x - window.x, point.y - window.y + 20);
      assert.deepEqual([...pixel].slice(0, 3), pageColor(page));
      return true;
    });
  });

  await t.test("is scrolled, jumped through and selected from at 800%", async () => {
    await app.press("space", ...Array(14).fill("plus"));
    await app.find(".zoom", "800%");
    await goTo(app, 9000);
    await previewed(app, 9000);
    await app.evaluate((view) => view.scrollBy(0, 2000), await app.find(".scroller"));
    await app.evaluate((view) => view.scrollBy(0, 2000), await app.find(".scroller"));
    await onScreen(app, 9000, 100_000);
    await app.evaluate((view) => view.scrollTo(0, view.scrollHeight), await app.find(".scroller"));
    await isAt(app, 10_000);
    await app.press("0", "F7");
    await app.find(".caret");
    await app.press("shift+Up", "shift+Up");
    await copiesText(app, "Page 9998\nPage 9999\n");
    assert.ok((await elements(app)) < 1500);
    await app.press("Escape", "Escape");
    await focused(app, '[role="listbox"]');
  });

  await t.test("is previewed ahead of its own running export", async () => {
    await openSheet(app);
    await click(app, 'input[value="print"]');
    await app.press("Return");
    await waitFor("the export to be under way", () =>
      readdirSync(output).some((name) => name.endsWith(".png")),
    );
    await app.press("space");
    for (const [key, page] of [
      ["Home", 1],
      ["End", 10_000],
      ["Left", 9999],
    ]) {
      await app.press(key);
      await previewed(app, page);
    }
    await app.find('.export[data-state="running"]', "of 10,000");
  });

  await t.test("keeps what was saved when that is cancelled, and says how much", async () => {
    await clickButton(app, "Cancel", ".export");
    const outcome = await textOf(app, '.export[data-state="cancelled"]');
    const kept = readdirSync(output).sort();
    assert.match(outcome.replace(/(\d),/, "$1"), new RegExp(`with ${kept.length} images? kept`));
    await assertIsPage(join(output, kept.at(-1)), numberIn(kept.at(-1)));
  });
});

test("a drop of 500 files is listed in order, and any of them can be shown", async (t) => {
  const app = await openApp(t);
  const folder = app.desktop.folder("home/many");
  const paths = Array.from({ length: 500 }, (_, index) => join(folder, `${index + 1}.pdf`));
  await writePdf(paths[0], 1);
  for (const path of paths.slice(1, -1)) copyFileSync(paths[0], path);
  await writePdf(paths.at(-1), 3);

  await app.drop(...paths);
  await onScreen(app, 1);
  await app.find("nav header", "500");
  await app.press("ctrl+Prior");
  await app.find(".document.shown", "500.pdf");
  await onScreen(app, 3);
  assert.ok((await elements(app)) < 1000);

  await app.press("ctrl+shift+w");
  await app.find("h1", "Drop PDFs");
});
