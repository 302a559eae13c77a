// The variables that keep the web view small are for the web view alone.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { writeOdp } from "./deck.js";
import { App, binary, openDesktop, readProc, waitFor, writePdf } from "./harness/index.js";
import { clickButton, drawn, exported, openSheet } from "./steps.js";

const USERS = { JSC_useJIT: "true", MALLOC_ARENA_MAX: "3" };

/** Of a list of NAME=VALUE, those of the kinds in question. WebDriver sets an inspector's address. */
function variablesIn(text) {
  const lines = text.split(/[\0\n]/).filter((it) => /^(JSC|WEBKIT(?!_INSPECTOR)|MALLOC)_/.test(it));
  return Object.fromEntries(lines.map((line) => line.split("=")));
}

/** A program that notes its environment in HOME, under `name`, and then does `rest`. */
function writeRecorder(path, name, rest = "") {
  const note = `env > "$HOME/$$" && mv "$HOME/$$" "$HOME/${name}.env"`;
  writeFileSync(path, `#!/bin/sh\n${note}\n${rest}\n`, { mode: 0o755 });
}

test("the web view's variables reach no other program, and the user's own win", async (t) => {
  const desktop = await openDesktop(t);
  const recorded = (name) =>
    waitFor(name, () => variablesIn(readFileSync(join(desktop.home, `${name}.env`), "utf8")));
  // A confined process hides its environment, so the helper beside a copy of the app notes it.
  const bin = desktop.folder("bin");
  const path = join(bin, "deckle-desktop");
  copyFileSync(binary("deckle-desktop"), path);
  writeRecorder(join(bin, "deckle"), "$1", `exec "${binary("deckle")}" "$@"`);
  writeRecorder(join(bin, "xdg-open"), "xdg-open");
  const folder = desktop.folder("home/Documents");
  const args = [await writePdf(join(folder, "report.pdf"), 2)];
  const env = { ...USERS, PATH: `${bin}:${process.env.PATH}` };
  const app = await App.launch(desktop, { path, args, env });
  await drawn(app, 1);
  const of = ({ pid }) => variablesIn(readProc(pid, "environ"));

  const webView = of(app.processes().find(({ name }) => name.startsWith("WebKitWebProc")));
  assert.deepEqual(webView, { ...webView, ...USERS, JSC_useCodeCache: "false" });

  await openSheet(app);
  await app.press("Return");
  await exported(app);
  await clickButton(app, "Show in folder");
  assert.deepEqual(await recorded("xdg-open"), USERS);
  assert.deepEqual(await recorded("worker"), USERS);

  await app.drop(await writeOdp(folder, "talk", 1));
  assert.deepEqual(await recorded("supervise"), USERS);
});
