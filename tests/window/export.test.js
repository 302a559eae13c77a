// The export sheet, and the other ways to take pages out.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import JSZip from "jszip";

import { writeDeck } from "./deck.js";
import { answerFileDialog, App, imageInfo, openDesktop, readImage } from "./harness/index.js";
import { repository, waitFor, writePdf } from "./harness/index.js";
import {
  assertIsPage,
  click,
  clickButton,
  drawn,
  eventually,
  exported,
  hasSelected,
  numberIn,
  openSheet,
  openWith,
  range,
  textOf,
  thumbnail,
  typeIn,
} from "./steps.js";

/** Replaces what a field of the sheet holds. */
async function fill(app, selector, text) {
  await click(app, `dialog ${selector}`);
  await app.press("ctrl+a", "BackSpace");
  await typeIn(app, text);
}

async function tick(app, ...names) {
  for (const name of names) await click(app, `dialog input[name="${name}"]`);
}

const choose = (app, value) => click(app, `dialog input[type="radio"][value="${value}"]`);

const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });

async function dismissOutcome(app) {
  await click(app, '.export[data-state="finished"] button[aria-label="Close"]');
  await eventually(app, null, () => document.querySelector(".export"));
}

test("the export sheet", async (t) => {
  const desktop = await openDesktop(t);
  const folder = desktop.folder("home/Documents");
  const output = join(folder, "100% #1");
  // Takes the place of the desktop's file manager.
  const bin = desktop.folder("bin");
  writeFileSync(join(bin, "xdg-open"), `#!/bin/sh\nprintf %s "$1" > "$HOME/revealed"\n`);
  chmodSync(join(bin, "xdg-open"), 0o755);
  const args = [await writePdf(join(folder, "100% #1.pdf"), 8)];
  let app = await App.launch(desktop, { args, env: { PATH: `${bin}:${process.env.PATH}` } });
  await drawn(app, 8);

  await t.test("its range mirrors the selection, both ways, and names what is wrong", async () => {
    await app.press("Right", "shift+Right", "shift+Right");
    await hasSelected(app, [2, 3, 4]);
    await click(app, thumbnail(7), { hold: ["ctrl"] });
    await openSheet(app);
    await eventually(app, "2-4, 7", () => document.activeElement.value);
    await app.find(".outcome", "4 images · 1275 × 1650 px");

    await fill(app, '[name="pages"]', "3-9");
    await app.press("Return");
    await app.find(".outcome", "There is no page 9: the last is 8.");
    await fill(app, '[name="pages"]', "1, 7-");
    await hasSelected(app, [1, 7, 8]);
  });

  await t.test("a preset gives the size and name that it promised", async () => {
    await click(app, 'input[value="vision"]');
    await app.find(".outcome", "3 images · 1212 × 1568 px");
    const name = await textOf(app, ".example");
    await app.find(".destination", "~/Documents/100% #1");
    await app.find(".details", "KB");
    const size = await textOf(app, ".details");
    // The page's shape, at twice the size that it is shown.
    await eventually(app, [130, 168], () => {
      const { width, height } = document.querySelector(".sample canvas");
      return [width, height];
    });
    await app.press("Return");
    await exported(app);
    const expected = { format: "png", width: 1212, height: 1568 };
    assert.deepEqual(await imageInfo(join(output, name)), expected);
    assert.deepEqual(readdirSync(output).sort().map(numberIn), [1, 7, 8]);
    assert.equal(size.trim(), `${Math.round(statSync(join(output, name)).size / 1024)} KB`);
  });

  await t.test("it ends with Show in folder", async () => {
    await clickButton(app, "Show in folder");
    const revealed = join(desktop.home, "revealed");
    await waitFor("the folder to open", () => readFileSync(revealed, "utf8") === output);
  });

  await t.test("it asks before replacing, and Enter alone replaces nothing", async () => {
    const first = join(output, readdirSync(output).sort()[0]);
    writeFileSync(first, "mine");
    const ask = async () => {
      await openSheet(app);
      await app.press("Return");
      await app.find("dialog", "Replace 3 files?");
    };
    await ask();
    await app.press("Return");
    await eventually(app, null, () => document.querySelector("dialog, .export"));
    assert.equal(readFileSync(first, "utf8"), "mine");

    await ask();
    await clickButton(app, "Keep both", "dialog");
    await exported(app);
    assert.deepEqual(readdirSync(`${output}-2`).sort().map(numberIn), [1, 7, 8]);
    assert.equal(readFileSync(first, "utf8"), "mine");
    await dismissOutcome(app);

    await ask();
    await clickButton(app, "Replace", "dialog");
    await exported(app);
    await assertIsPage(first, 1);
  });

  await t.test("selected pages can be dragged out as files", async () => {
    const files = await app.dragOut(thumbnail(7));
    assert.deepEqual(files.map(numberIn), [1, 7, 8]);
    assert.match(basename(files[0]), /^100% #1-/);
    for (const file of files) await assertIsPage(file, numberIn(file));
    assert.equal((await app.all(".document")).length, 1);
    await click(app, thumbnail(2));
    await hasSelected(app, [2]);
  });

  await t.test("it remembers its settings and its folder, but not its range", async () => {
    const chosen = desktop.folder("home/Chosen");
    await dismissOutcome(app);
    await openSheet(app);
    await click(app, 'input[value="webp"]');
    await clickButton(app, "Change…");
    await answerFileDialog(desktop, chosen);
    await app.find(".destination", "~/Chosen");
    await clickButton(app, "Export", "dialog");
    await exported(app);
    await app.quit();
    assert.deepEqual(
      readdirSync(desktop.tmp).filter((name) => name.includes("deckle")),
      [],
    );

    app = await App.launch(desktop, { args });
    await drawn(app, 1);
    await openSheet(app);
    await app.find(".outcome", "8 images · 1212 × 1568 px");
    await app.find(".example", ".webp");
    await app.find(".destination", "~/Chosen");
    assert.deepEqual(readdirSync(join(chosen, "100% #1")).map(numberIn), [2]);
  });
});

test("the sheet has the rest of the command line's options", async (t) => {
  const deck = { hidden: [2], notes: (slide) => `Say this on ${slide}` };
  const { app, folder } = await openWith(t, (to) => writeDeck(join(to, "talk.pptx"), 3, deck));
  await drawn(app, 3);

  await openSheet(app);
  await app.find(".outcome", "1 hidden left out");
  await click(app, 'input[value="custom"]');
  await fill(app, 'input[aria-label="Resolution"]', "36");
  await clickButton(app, "More options");
  await tick(app, "includeHidden", "notes", "zip", "transparent", "noAnnotations");
  await choose(app, "gray");
  await fill(app, '[name="name"]', "{title} p{page}");
  await fill(app, '[aria-label="Pages at once"]', "1");
  await fill(app, '[aria-label="Time limit (s)"]', "200");
  await app.press("Return");
  await exported(app);

  const archive = await JSZip.loadAsync(readFileSync(join(folder, "talk.zip")));
  assert.equal(archive.file(/Slide \d p\d+\.png$/).length, 3);
  const image = await readImage(await archive.file(/Slide 2/)[0].async("nodebuffer"));
  const [red, green, blue] = image.pixel(240, 200);
  assert.deepEqual([image.width, green, blue], [480, red, red]);
  assert.match(await archive.file(/manifest\.json$/)[0].async("string"), /Say this on 2/);
  assert.ok(!existsSync(join(folder, "talk")));

  await dismissOutcome(app);
  await openSheet(app);
  await tick(app, "notes", "zip");
  await choose(app, "long");
  await app.press("Return");
  await exported(app);
  const long = await imageInfo(join(folder, "talk/talk-sheet.png"));
  assert.ok(long.width < 2 * 480 && long.height >= 3 * 270, JSON.stringify(long));
});

test("slides 3 to 20 become a handout in five actions, and the next deck's do not", async (t) => {
  const { app, folder } = await openWith(t, (to) => writeDeck(join(to, "talk.pptx"), 24));
  await drawn(app, 1);

  await openSheet(app);
  await typeIn(app, "3-20");
  await choose(app, "pdf");
  await choose(app, "6");
  await app.find(".outcome", "18 pages in one file");
  await app.find(".sample:not(.stale) canvas");
  await app.press("Return");
  await exported(app);
  const pdf = join(folder, "talk.pdf");
  assert.equal(run("qpdf", "--show-npages", pdf).trim(), "3");
  const titles = run("mutool", "draw", "-q", "-F", "txt", pdf).match(/\d+/g).map(Number);
  assert.deepEqual(titles, range(3, 20));

  await app.drop(await writeDeck(join(folder, "next.pptx"), 2));
  await app.desktop.findWindow("_NET_WM_NAME", /next\.pptx/);
  await drawn(app, 1);
  await openSheet(app);
  await app.find(".example", "next-001.png");
});

test("a scan is turned into a Group 4 TIFF in six actions, and a PDF spares its source", async (t) => {
  const scan = (to) => {
    copyFileSync(join(repository, "tests/cases/scan-size.pdf"), join(to, "scan.pdf"));
    return join(to, "scan.pdf");
  };
  const { app, folder } = await openWith(t, scan);
  await drawn(app, 1);

  await openSheet(app);
  for (const value of ["print", "tiff", "mono", "90"]) await choose(app, value);
  await app.press("Return");
  await exported(app);
  const described = run("tiffinfo", join(folder, "scan.tif"));
  assert.match(described, /Width: 3508 Image Length: 2480.*CCITT Group 4/s);

  await dismissOutcome(app);
  await openSheet(app);
  await choose(app, "pdf");
  await app.find(".example", "scan-pages.pdf");
  await app.press("Return");
  await exported(app);
  run("qpdf", "--check", join(folder, "scan-pages.pdf"));

  await dismissOutcome(app);
  await openSheet(app);
  await choose(app, "pictures");
  await clickButton(app, "Save pictures", "dialog");
  await app.find(".export", "Exported 1 picture");
  const { width, height } = await imageInfo(join(folder, "scan/scan-001-picture-01.png"));
  assert.deepEqual([width, height], [2480, 3508]);
});

test("a folder is exported again after two files are added, and only those are written", async (t) => {
  const fillFolder = async (to) => {
    for (const name of ["a", "b"]) await writePdf(join(to, `${name}.pdf`), 2);
    return to;
  };
  const { app, folder } = await openWith(t, fillFolder);
  await drawn(app, 1);
  await openSheet(app);
  await app.press("Return");
  await app.find(".export", "Exported 4 images");
  await dismissOutcome(app);
  writeFileSync(join(folder, "a/a-001.png"), "mine");

  for (const name of ["c", "d"]) await writePdf(join(folder, `${name}.pdf`), 1);
  await app.drop(folder);
  await eventually(app, 4, () => document.querySelectorAll(".document").length);
  await openSheet(app);
  await app.find(".outcome", "4 documents");
  await app.press("Return");
  await clickButton(app, "Keep existing", "dialog");
  await app.find(".export", "Exported 2 images · 4 existing kept");
  assert.equal(readFileSync(join(folder, "a/a-001.png"), "utf8"), "mine");
  await assertIsPage(join(folder, "d/d-001.png"), 1);
});
