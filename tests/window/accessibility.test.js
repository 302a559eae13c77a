// Every view by keyboard and for screen readers, with documents whose text looks like markup.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { writeDeck } from "./deck.js";
import { seriousFindings, writePdf } from "./harness/index.js";
import {
  click,
  closeDialog,
  closeLast,
  drawn,
  eventually,
  exported,
  focused,
  openSheet,
  openWith,
  previewed,
} from "./steps.js";

const MARKUP = "<marquee class=injected>Q&amp;A";

async function writeDocuments(folder) {
  const deck = { title: () => MARKUP, notes: () => MARKUP, hidden: [2] };
  writeFileSync(join(folder, "empty.pdf"), "");
  return [
    await writeDeck(join(folder, `${MARKUP}.pptx`), 3, deck),
    await writePdf(join(folder, "book.pdf"), 2, { bookmark: () => `${MARKUP} in a PDF` }),
    await writePdf(join(folder, "locked.pdf"), 1, { password: "secret" }),
    join(folder, "empty.pdf"),
  ];
}

for (const theme of ["light", "dark"]) {
  test(`in the ${theme} theme, axe finds nothing serious and markup stays text`, async (t) => {
    const { app } = await openWith(t, writeDocuments, { preferences: { theme } });
    /** Waits for a view, which `selector` and `text` identify, and inspects it. */
    const inspect = async (selector, text) => {
      await app.find(selector, text);
      assert.deepEqual(await seriousFindings(app), [], selector);
      assert.deepEqual(await app.all(".injected"), [], selector);
    };

    await drawn(app, 3);
    await app.find(".document .name", MARKUP);
    await app.press("Right");
    await inspect(".bookmark", MARKUP);
    await app.press("space");
    await inspect(".notes", MARKUP);
    await app.press("F5");
    await previewed(app, 3);
    await inspect(".slideshow", MARKUP);
    await app.press("Escape");
    await focused(app, ".scroller");

    await app.press("Escape", "Escape");
    await openSheet(app);
    await click(app, "button.more");
    await inspect(".example", "marquee");
    await click(app, "dialog button.primary");
    await exported(app);
    for (const key of ["ctrl+comma", "question", "ctrl+g"]) {
      await app.press(key);
      await inspect("dialog");
      await closeDialog(app);
    }

    await app.press("ctrl+Next");
    await inspect(".bookmark", `${MARKUP} in a PDF`);
    await app.press("ctrl+Next");
    await inspect('input[type="password"]');
    await app.press("ctrl+Next");
    await inspect("main h2", "The file is empty");
    await closeLast(app, "ctrl+shift+w");
    await inspect(".recent", MARKUP);
  });
}

test("Tab reaches every control, and each has a name", async (t) => {
  const write = (folder) => writePdf(join(folder, "book.pdf"), 2, { bookmark: () => "Chapter" });
  const { app } = await openWith(t, write);
  await drawn(app, 1);
  await app.evaluate(() => {
    window.reached = new Set([document.activeElement]);
    addEventListener("focusin", ({ target }) => window.reached.add(target));
  });
  await app.press(...Array(30).fill("Tab"));

  const missed = () =>
    [...document.querySelectorAll('button, input:not([type="radio"]), :checked, [role="listbox"]')]
      .filter(
        (it) =>
          !window.reached.has(it) ||
          !(it.ariaLabel || it.closest("label, button")?.textContent.trim()),
      )
      .map((it) => it.outerHTML.slice(0, 120));
  await eventually(app, [], missed);
});
