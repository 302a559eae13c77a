// The window on machines, and with folders, that are not as tidy as a developer's.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { App, binary, isAlive, openDesktop, waitFor, writePdf } from "./harness/index.js";
import { click, clickButton, drawn, onScreen, openSheet, openWith } from "./steps.js";

test("with no display it says so, and points to the command line", async (t) => {
  const desktop = await openDesktop(t);
  const program = desktop.start("env", ["-u", "DISPLAY", binary("deckle-desktop")]);
  assert.equal((await program.exited).code, 1);
  await waitFor("the message", () => /no display[^]*deckle convert/.test(program.stderr));
  assert.doesNotMatch(program.stderr, /panic/);
});

test("with a home folder that cannot be made, the sample is shown and nothing is left", async (t) => {
  const desktop = await openDesktop(t, { projector: { width: 800, height: 600 } });
  // A file in the way refuses even the superuser.
  writeFileSync(join(desktop.root, "file"), "");
  const home = join(desktop.root, "file/home");
  const env = { HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home, XDG_DATA_HOME: home };
  const app = await App.launch(desktop, { env });
  await clickButton(app, "Try the sample deck");
  await drawn(app, 1);
  await app.press("F5");
  await app.find(".presenter");
  await app.press("Escape");
  const processes = app.processes();
  await app.quit();
  await waitFor("the web view's processes to end", () => !processes.some(({ pid }) => isAlive(pid)));
  assert.deepEqual(
    readdirSync(desktop.tmp).filter((name) => name.includes("deckle")),
    [],
  );
});

test("a folder", async (t) => {
  const { app, folder } = await openWith(t, async (folder) => {
    mkdirSync(join(folder, "build/pdf"), { recursive: true });
    await writePdf(join(folder, "build/pdf/paper.pdf"), 1);
    writeFileSync(join(folder, "notes.txt"), "A PDF starts with %PDF-1.7");
    writeFileSync(join(folder, "messages.pot"), 'msgid ""');
    return folder;
  });
  const build = join(folder, "build");
  const rebuild = (pages) => {
    mkdirSync(join(build, "pdf"), { recursive: true });
    return writePdf(join(build, "pdf/paper.pdf"), pages);
  };

  await t.test("has its other files counted and named", async () => {
    await click(app, await app.find(".skipped summary", "2 other files skipped"));
    await app.find(".skipped li", "messages.pot");
    assert.equal((await app.all(".document")).length, 1);
  });

  await t.test("is followed when it is removed or moved away, and made again", async () => {
    await onScreen(app, 1);
    rmSync(build, { recursive: true });
    await rebuild(2);
    await onScreen(app, 2);
    renameSync(build, `${build}.old`);
    await rebuild(3);
    await onScreen(app, 3);
    await rebuild(4);
    await onScreen(app, 4);
  });

  await t.test("gives a contact sheet of the command line's size", async () => {
    await openSheet(app);
    await click(app, "button.more");
    await click(app, 'input[value="sheet"]');
    await app.find(".outcome", "1 image · 1980 ×");
  });
});

test("with more documents than descriptors, the open ones are drawn and the rest say why", async (t) => {
  const desktop = await openDesktop(t);
  const folder = desktop.folder("home/many");
  const first = await writePdf(join(folder, "1.pdf"), 2);
  for (let copy = 2; copy <= 300; copy += 1) copyFileSync(first, join(folder, `${copy}.pdf`));
  const path = join(desktop.root, "limited");
  const script = `#!/bin/sh\nulimit -n 256\nexec "${binary("deckle-desktop")}" "$@"\n`;
  writeFileSync(path, script, { mode: 0o755 });

  const app = await App.launch(desktop, { path, args: [folder] });
  await onScreen(app, 2);
  await app.press("ctrl+Prior");
  await app.find("main", "documents open");
});
