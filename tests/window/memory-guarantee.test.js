// Memory comes back, for the whole process tree and as the kernel counts it. These are the bounded
// forms of `bench/memory-window.js`.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { writeDeck } from "./deck.js";
import { App, openDesktop, readProc, waitFor, writePdf } from "./harness/index.js";
import { footprint, resources } from "./memory/kernel.js";
import { launch, longDay, readBook, repeatCycles, rises } from "./memory/scenarios.js";
import { present } from "./memory/user.js";
import { onScreen } from "./steps.js";

test("paging through a book stays within 100 MB, and closing it within 10 MB", async (t) => {
  const PAGES = 100;
  const desktop = await openDesktop(t);
  const book = await writePdf(join(desktop.home, "book.pdf"), PAGES);
  const app = await launch(desktop);

  const { empty, peak } = await readBook(app, book, PAGES, () => onScreen(app, PAGES, 50_000));

  assert.ok(peak - empty <= 100, `${empty} MB when empty, and ${peak} MB at the peak`);
  await waitFor(`the tree to come back to ${empty} MB`, () => footprint(app.pid) - empty <= 10);
  assert.deepEqual(app.workers(), []);
});

test("documents that come and go beside one that stays open leave nothing behind", async (t) => {
  const desktop = await openDesktop(t);
  const kept = await writePdf(join(desktop.home, "kept.pdf"), 20);
  const paths = [
    await writePdf(join(desktop.home, "report.pdf"), 120),
    await writeDeck(join(desktop.home, "talk.pptx"), 30),
  ];
  const app = await launch(desktop);

  const readings = (await longDay(app, kept, paths, 30)).map(({ memory }) => memory);

  // An interface that keeps its closed grids adds 15 MB here.
  // The lowest of a few, because the collector runs when it likes.
  const [early, late] = [readings.slice(6, 12), readings.slice(-6)].map((it) => Math.min(...it));
  assert.ok(late - early < 3, readings.map((reading) => reading.toFixed(1)).join(" "));
});

test("the root has no style variables, under which WebKit would keep old styles for good", async (t) => {
  const app = await App.launch(await openDesktop(t));
  await app.find("main");
  const variablesOf = (selector) =>
    [...getComputedStyle(document.querySelector(selector))].filter((name) => name.startsWith("--"));
  assert.ok((await app.evaluate(variablesOf, "body")).includes("--backdrop"));
  assert.deepEqual(await app.evaluate(variablesOf, ":root"), []);
});

test("a window that fills a 4K screen keeps no frames in shared memory", async (t) => {
  const desktop = await openDesktop(t, { width: 1920, height: 1080, scale: 2 });
  const book = await writePdf(join(desktop.home, "book.pdf"), 100);
  const app = await launch(desktop, { maximised: true });

  const { empty, peak } = await readBook(app, book, 5, () => present(app, 3));

  assert.ok(peak - empty <= 170, `${empty} MB when empty, and ${peak} MB at the peak`);
  await waitFor(`the tree to come back to ${empty} MB`, () => footprint(app.pid) - empty <= 20);
  const shared = Number(/^RssShmem:\s+(\d+)/m.exec(readProc(app.pid, "status"))[1]) / 1024;
  assert.ok(shared < 16, `${shared} MB of shared memory, where one frame is 32 MB`);
});

test("cycles of open, browse, export and close leave nothing behind", async (t) => {
  const desktop = await openDesktop(t);
  const paths = [
    await writePdf(join(desktop.home, "report.pdf"), 40),
    await writeDeck(join(desktop.home, "talk.pptx"), 5),
  ];
  const app = await launch(desktop);
  // GTK opens a few connections, once, some time after the first export.
  const warm = (await repeatCycles(app, paths, 4)).at(-1);

  const readings = await repeatCycles(app, paths, 6);

  assert.ok(rises(readings).memory < 5, JSON.stringify(readings));
  await waitFor("descriptors, threads and files to be given back", () => {
    const now = resources(app);
    // WebKit's pools differ by one or two. A leak of one for each deck alone would make three.
    const grown = ["descriptors", "threads"].filter((name) => now[name] >= warm[name] + 3);
    assert.equal(now.files, 0);
    assert.deepEqual(grown, [], JSON.stringify({ warm, now }));
    return true;
  });
});
