// Search: counting matches, speaker notes, many documents, and pages with no text.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { writeDeck } from "./deck.js";
import { seriousFindings, writePdf } from "./harness/index.js";
import { drawn, eventually, focused, isAt, openWith, range, showsPages, textOf } from "./steps.js";

async function searchFor(app, text) {
  await app.press("ctrl+f");
  await focused(app, 'input[type="search"]');
  await app.type(text);
}

const listed = () =>
  [...document.querySelectorAll(".document")].map((it) =>
    it.textContent.replace(/\s+/g, " ").trim(),
  );

test("a word is found in whichever of 30 documents has it", async (t) => {
  const WITH_WORD = { 17: "One zebra, then another zebra", 29: "A last Zebra" };
  const write = (folder) =>
    Promise.all(
      range(1, 30).map((number) => {
        const text = (page) => (page === 3 && WITH_WORD[number]) || `Page ${page}`;
        return writePdf(join(folder, `${number}.pdf`), 4, { text });
      }),
    );
  const { app } = await openWith(t, write);
  await drawn(app, 1);

  await searchFor(app, "zebra");
  await eventually(app, ["1.pdf 0 matches", "17.pdf 2 matches", "29.pdf 1 match"], listed);
  await app.find("main", "Found in 2 other documents");
  assert.doesNotMatch(await textOf(app, "main"), /scans/);
  assert.deepEqual(await seriousFindings(app), []);

  await app.press("Return");
  await showsPages(app, [3]);
  await app.find(".summary", "2 matches on 1 page");
  await app.find('[role="search"]', "1/2");
  await app.press("Return");
  await app.find('[role="search"]', "2/2");
  await app.press("Return");
  await app.find(".document.shown", "29.pdf");
  await app.find('[role="search"]', "1/1");

  await app.press("Escape");
  await app.find(".document", "28.pdf");
});

test("search looks in speaker notes, and blames scans only where there is no text", async (t) => {
  const notes = (slide) => (slide === 2 ? "Mention the (old) zebra" : undefined);
  const title = (slide) => (slide === 4 ? "The (old) zebra" : `Slide ${slide}`);
  const write = async (folder) => [
    await writeDeck(join(folder, "talk.pptx"), 5, { notes, title }),
    await writePdf(join(folder, "scan.pdf"), 3, { text: (page) => (page === 1 ? "Cover" : "") }),
  ];
  const { app } = await openWith(t, write);
  await drawn(app, 1);
  await app.press("space");

  await searchFor(app, "(OLD) z");
  await showsPages(app, [2, 4]);
  await isAt(app, 2);
  await app.find(".notes mark", "(old) z");
  await app.press("Return");
  await app.find('[data-page="4"] .current-match');

  await app.press("ctrl+a", "BackSpace", "ctrl+Next");
  await app.find(".document.shown", "scan.pdf");
  await searchFor(app, "lion");
  await app.find(".hint", "There is no text on 2 pages of 3, and words in scans");
});
