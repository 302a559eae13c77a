// What the window survives, and what its web view is not allowed to do.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { writeDeck } from "./deck.js";
import { App, isAlive, openDesktop, pageColor, waitFor, writePdf } from "./harness/index.js";
import {
  assertIsPage,
  click,
  clickButton,
  drawn,
  numberIn,
  onScreen,
  openSheet,
  openWith,
  readSettings,
  settingsFile,
  writeSettings,
} from "./steps.js";

test("a damaged settings file is set aside, and the window says so", async (t) => {
  const desktop = await openDesktop(t);
  writeSettings(desktop, '{ "version": 1, "preferences": { "the');
  const app = await App.launch(desktop);
  await app.find(".notice", "The settings file was damaged");
  assert.ok(existsSync(settingsFile(desktop).replace(".json", ".damaged.json")));

  await app.press("ctrl+comma");
  await click(app, 'input[value="dark"]');
  await waitFor("new settings", () => readSettings(desktop).preferences.theme === "dark");
  assert.equal(readSettings(desktop).version, 1);
});

test("after the web view crashes, the document is back at the same page", async (t) => {
  const write = (folder) => writePdf(join(folder, "book.pdf"), 100);
  const { app } = await openWith(t, write, { driver: false });
  const webView = () => app.processes().find(({ args }) => args[0].endsWith("WebKitWebProcess"));
  await onScreen(app, 1);
  await app.press("End");
  await onScreen(app, 100);

  const { pid } = webView();
  process.kill(pid, "SIGKILL");
  await waitFor("a new web view", () => webView().pid !== pid);
  // Only a web view that is alive can enlarge page 100 from the keyboard.
  // A key is lost until it has loaded. Enter can be repeated, since it does nothing in the page view.
  await waitFor("the page view", async () => {
    await app.press("Return");
    return (await app.screenshot()).count(pageColor(100), 3) >= 100_000;
  });
});

test("closing the window mid-export leaves whole files, and no process or leftover", async (t) => {
  const { app, folder } = await openWith(t, async (folder) => [
    await writePdf(join(folder, "book.pdf"), 3000),
    await writeDeck(join(folder, "talk.pptx"), 300),
  ]);
  await drawn(app, 1);
  await openSheet(app);
  await app.press("Return");
  await waitFor("the first image", () => existsSync(join(folder, "book/book-0001.png")));

  const helpers = app.processes().filter(({ args }) => !args[0].includes("WebKit"));
  await app.quit();
  assert.deepEqual(
    helpers.filter(({ pid }) => isAlive(pid)),
    [],
  );
  const kept = readdirSync(join(folder, "book")).sort();
  assert.ok(kept.length < 3000);
  for (const name of kept.slice(-4)) await assertIsPage(join(folder, "book", name), numberIn(name));
  const leftovers = [folder, app.desktop.tmp].flatMap((it) => readdirSync(it));
  assert.deepEqual(
    leftovers.filter((name) => name.includes("deckle")),
    [],
  );

  const [, count] = /the export was cancelled; images kept in .*: (\d+)/.exec(app.log);
  const next = await App.launch(app.desktop);
  await next.find(
    '.export[data-state="cancelled"]',
    `with ${Number(count).toLocaleString("en")} image`,
  );
});

test("an export to a folder that cannot be written says so", async (t) => {
  const { app, folder } = await openWith(t, (to) => writePdf(join(to, "book.pdf"), 1));
  await drawn(app, 1);
  await openSheet(app);
  await click(app, 'input[name="zip"]');
  // A folder in the archive's place refuses even the superuser, and even with consent.
  app.desktop.folder("home/Documents/book.zip/inside");
  await app.press("Return");
  await clickButton(app, "Replace", "dialog");
  await app.find(".report", `${join(folder, "book.zip")} could not be written.`);
});

test("the web view has no network, no files and none of Tauri's own commands", async (t) => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String((requests += 1))));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close());
  const { app, folder } = await openWith(t, (to) => writePdf(join(to, "book.pdf"), 1));
  await drawn(app, 1);

  const attempts = async (address, path) => {
    const image = (src) => Object.assign(new Image(), { src }).decode();
    const { invoke } = window.__TAURI_INTERNALS__;
    const tries = {
      fetch: fetch(address, { mode: "no-cors" }),
      image: image(address),
      file: fetch(`file://${path}`),
      imageByPath: image(`page://localhost/${encodeURIComponent(path)}`),
      window: invoke("plugin:window|title"),
      path: invoke("plugin:path|resolve_directory", { directory: 21 }),
      ownCommand: invoke("stop_search"),
    };
    const outcomes = await Promise.allSettled(Object.values(tries));
    return Object.keys(tries).filter((_, index) => outcomes[index].status === "fulfilled");
  };
  const address = `http://127.0.0.1:${server.address().port}/`;
  assert.deepEqual(await app.evaluate(attempts, address, join(folder, "book.pdf")), ["ownCommand"]);
  assert.equal(requests, 0);
});
