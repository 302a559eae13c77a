// What a user does with the window, by keys and by dropping files. These run without WebDriver,
// whose own scripts would be counted as the app's memory.

import { readdirSync, rmSync } from "node:fs";
import { dirname, join, parse } from "node:path";

import { waitFor } from "../harness/index.js";
import { settled } from "./kernel.js";

export async function press(app, ...keys) {
  for (const key of keys) {
    await app.press(key);
    await settled(app.pid);
  }
}

function titled(app, pattern) {
  return waitFor(`a title like ${pattern}`, async () => {
    return pattern.test(await app.desktop.property(app.window, "_NET_WM_NAME"));
  });
}

/** Waits until the empty window has been drawn and has come to rest. */
export async function started(app) {
  const ACCENT = [0x31, 0x52, 0xd4];
  await waitFor("the empty window", async () => (await app.screenshot()).count(ACCENT) > 500);
  await settled(app.pid);
}

export async function open(app, path) {
  await app.drop(path);
  await titled(app, / – Deckle"/);
  await app.desktop.focus(app.window);
  await settled(app.pid);
}

export async function close(app) {
  await press(app, "ctrl+w");
  await titled(app, /= "Deckle"/);
}

/** Presses `key` until the window stops changing, and returns how many presses changed it. */
export async function pressToEnd(app, key) {
  // The status bar is left out: its total changes by itself.
  const look = async () => {
    const { data, width } = await app.screenshot();
    return data.subarray(0, -40 * width * 4);
  };
  let [before, presses] = [await look(), 0];
  for (let unchanged = 0; unchanged < 3;) {
    await press(app, key);
    const after = await look();
    [unchanged, presses] = after.equals(before) ? [unchanged + 1, presses] : [0, presses + 1];
    before = after;
  }
  return presses;
}

/** Scrolls through every thumbnail, then turns through every page in the preview. */
export async function pageThrough(app, pages) {
  await pressToEnd(app, "Next");
  await press(app, "Home", "space", ...Array(pages - 1).fill("Right"));
}

/** Opens a document, browses it, exports three pages, which land beside it, and closes it. */
export async function cycle(app, path) {
  const output = join(dirname(path), parse(path).name);
  await open(app, path);
  await press(app, "Next", "End", "Home", "space", "Right", "Left", "Escape");
  await press(app, "Home", "shift+Right", "shift+Right", "ctrl+e", "Return");
  await waitFor("three images", () => {
    return readdirSync(output).filter((name) => name.endsWith(".png")).length === 3;
  });
  await settled(app.pid);
  await close(app);
  rmSync(output, { recursive: true });
}
