// Memory comes back, for the whole process tree and as the kernel counts it. These are the bounded
// forms of `bench/memory-window.js`.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { writeDeck } from "./deck.js";
import { openDesktop, waitFor, writePdf } from "./harness/index.js";
import { footprint, resources } from "./memory/kernel.js";
import { idleLoad, launch, readBook, repeatCycles, rises } from "./memory/scenarios.js";
import { onScreen } from "./steps.js";

test("paging through a book stays within 150 MB, and closing it within 20 MB", async (t) => {
  const PAGES = 100;
  const desktop = await openDesktop(t);
  const book = await writePdf(join(desktop.home, "book.pdf"), PAGES);
  const app = await launch(desktop);

  const { empty, peak } = await readBook(app, book, PAGES, () => onScreen(app, PAGES, 50_000));

  assert.ok(peak - empty <= 150, `${empty} MB when empty, and ${peak} MB at the peak`);
  await waitFor(`the tree to come back to ${empty} MB`, () => footprint(app.pid) - empty <= 20);
  assert.deepEqual(app.workers(), []);

  // Any stretch will do, since a loaded machine may still be winding up during the first.
  await waitFor("under 0.5% of a core while idle", async () => (await idleLoad(app, 5)) < 0.5);
});

test("cycles of open, browse, export and close leave nothing behind", async (t) => {
  const desktop = await openDesktop(t);
  const paths = [
    await writePdf(join(desktop.home, "report.pdf"), 40),
    await writeDeck(join(desktop.home, "talk.pptx"), 5),
  ];
  const app = await launch(desktop);
  const warm = (await repeatCycles(app, paths, 2)).at(-1);

  const readings = await repeatCycles(app, paths, 6);

  assert.ok(rises(readings).memory < 10, JSON.stringify(readings));
  await waitFor("descriptors, threads and files to be given back", () => {
    const now = resources(app);
    // WebKit's pools differ by one or two. A leak of one for each deck alone would make three.
    const grown = ["descriptors", "threads"].filter((name) => now[name] >= warm[name] + 3);
    assert.equal(now.files, 0);
    assert.deepEqual(grown, [], JSON.stringify({ warm, now }));
    return true;
  });
});
