// What the window's tests do and look for again and again.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { App, openDesktop, pageColor, readImage, waitFor } from "./harness/index.js";
import { settled } from "./memory/kernel.js";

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
export function onScreen(app, page, pixels = 2000) {
  const enough = async () => (await app.screenshot()).count(pageColor(page), 3) >= pixels;
  return waitFor(`page ${page} to be on the screen`, enough);
}

/** Waits until `read`, run in the web view, gives `expected`. */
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

export async function goTo(app, page) {
  await app.press("ctrl+g");
  await focused(app, "dialog input");
  await app.type(String(page));
  await app.press("Return");
  await eventually(app, null, () => document.querySelector("dialog"));
}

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

/** Where a point of a page, in fractions of it as shown, is on the screen. */
export async function pointOn(app, page, across, down) {
  const { x, y } = await app.evaluate(
    (element, across, down) => {
      const box = element.getBoundingClientRect();
      return { x: box.x + box.width * across, y: box.y + box.height * down };
    },
    await app.find(`.page[data-page="${page}"]`),
    across,
    down,
  );
  const window = await app.bounds();
  return { x: window.x + x * app.desktop.scale, y: window.y + y * app.desktop.scale };
}

/** Drags the pointer from one point of the screen to another. `meanwhile` runs before the release. */
export async function dragBetween(app, from, to, meanwhile = () => {}) {
  await app.desktop.moveTo(from);
  await app.desktop.xdotool("mousedown", 1);
  await app.desktop.moveTo({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
  await app.desktop.moveTo(to);
  await meanwhile();
  await app.desktop.xdotool("mouseup", 1);
}

/** Presses Ctrl+C until the clipboard has what `check` accepts, and returns that. */
export function copied(app, type, check) {
  return waitFor("the clipboard", async () => {
    await app.press("ctrl+c");
    const content = await app.desktop.clipboard(type);
    await check(content);
    return content;
  });
}

export const copiesText = (app, expected) =>
  copied(app, "UTF8_STRING", (text) => assert.equal(String(text), expected));

export const isAt = (app, page) => app.find(".position", ` ${page.toLocaleString("en")} of `);

/** Turns the wheel down where the pointer is, a notch at a time, until `page` is the current one. */
export function wheelTo(app, page) {
  const position = () => document.querySelector(".position").textContent;
  return waitFor(`page ${page}`, async () => {
    if ((await app.evaluate(position)).includes(` ${page} of `)) return true;
    await app.desktop.xdotool("click", 5);
    await settled(app.pid);
    return false;
  });
}

export const exported = (app) => app.find('.export[data-state="finished"]');

/** Clicks, and waits for the interface to have seen it: keys that follow could overtake it otherwise. */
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
