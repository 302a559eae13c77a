// What the window's tests do and look for again and again.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { App, openDesktop, pageColor, readImage, waitFor } from "./harness/index.js";

/** Launches the app on the paths that `write` returns. It is given a folder to write them in. */
export async function openWith(t, write, options = {}) {
  const desktop = await openDesktop(t, options);
  const folder = desktop.folder("home/Documents");
  if (options.preferences) writeSettings(desktop, { version: 1, preferences: options.preferences });
  const args = [await write(folder)].flat();
  return { app: await App.launch(desktop, { ...options, args }), folder };
}

export const settingsFile = (desktop) => join(desktop.env.XDG_CONFIG_HOME, "deckle/settings.json");

export const readSettings = (desktop) => JSON.parse(readFileSync(settingsFile(desktop), "utf8"));

export function writeSettings(desktop, settings) {
  mkdirSync(dirname(settingsFile(desktop)), { recursive: true });
  const text = typeof settings === "string" ? settings : JSON.stringify(settings);
  writeFileSync(settingsFile(desktop), text);
}

export const thumbnail = (page) => `.thumbnail[data-page="${page}"]`;

/** Waits until a page's thumbnail has its image. */
export const drawn = (app, page) => app.find(`${thumbnail(page)} img`);

/** Waits until the large view shows a page at full sharpness. */
export const previewed = (app, page) => app.find(`.page[data-page="${page}"][data-sharp="true"]`);

/** Waits until at least `pixels` of the real screen have a page's colour. */
export function onScreen(app, page, pixels = 2000, options = {}) {
  const enough = async () => (await app.screenshot()).count(pageColor(page), 3) >= pixels;
  return waitFor(`page ${page} to be on the screen`, enough, options);
}

/** Waits until `read`, run in the page, gives `expected`. */
export function eventually(app, expected, read, ...args) {
  return waitFor(JSON.stringify(expected), async () => {
    assert.deepEqual(await app.evaluate(read, ...args), expected);
    return true;
  });
}

/** Waits until the thumbnails within `scope` are exactly those of `pages`. */
export function showsPages(app, pages, scope = "") {
  const read = (scope) =>
    [...document.querySelectorAll(`${scope} .thumbnail`)].map((it) => Number(it.dataset.page));
  return eventually(app, pages, read, scope);
}

export const hasSelected = (app, pages) => showsPages(app, pages, '[aria-selected="true"]');

export async function textOf(app, selector) {
  return app.evaluate((element) => element.textContent, await app.find(selector));
}

/** Types into the focused field, and waits: a click that follows could overtake queued keys. */
export async function typeIn(app, text) {
  await app.type(text);
  await eventually(app, text, () => document.activeElement.value);
}

export const focused = (app, selector) => app.find(`${selector}:focus`);

export async function openSheet(app) {
  await app.press("ctrl+e");
  await app.find("dialog .example");
}

export async function closeDialog(app) {
  await app.press("Escape");
  await eventually(app, null, () => document.querySelector("dialog"));
}

/** Closes the last documents with `keys`. */
export async function closeLast(app, keys = "ctrl+w") {
  await app.press(keys);
  await app.desktop.findWindow("_NET_WM_NAME", /= "Deckle"/);
  await app.find(".welcome");
}

export const exported = (app) => app.find('.export[data-state="finished"]');

/** Clicks, and waits for the page to have seen it: keys that follow could overtake it otherwise. */
export async function click(app, target, options) {
  await app.evaluate(() => {
    window.clicked = false;
    addEventListener("mouseup", () => (window.clicked = true), { once: true, capture: true });
  });
  await app.click(target, options);
  await eventually(app, true, () => window.clicked);
}

export async function clickButton(app, text, scope = "") {
  await click(app, await app.find(`${scope} button`, text));
}

/** Checks that an image, given by path or as bytes, is of the page with this number. */
export async function assertIsPage(source, page) {
  const image = await readImage(source);
  const pixel = image.pixel(image.width / 2, image.height * 0.8);
  const isNear = pageColor(page).every((value, channel) => Math.abs(value - pixel[channel]) <= 4);
  assert.ok(isNear, `expected page ${page}, coloured ${pageColor(page)}, and found ${pixel}`);
  return image;
}

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

/** The number that an exported file's name ends in. */
export const numberIn = (name) => Number(/(\d+)\.\w+$/.exec(name)[1]);
