// What a user does with the window, by keys and by dropping files. These run without WebDriver,
// whose own scripts would be counted as the app's memory.

import { readdirSync, rmSync } from "node:fs";
import { dirname, join, parse } from "node:path";

import { captureScreen, waitFor } from "../harness/index.js";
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

/** Every fourth row and column of the window, which is quick even at 4K. */
const glance = async (app) => captureScreen(app.desktop, await app.bounds(), 4);

/** Waits until the empty window has been drawn and has come to rest. */
export async function started(app) {
  const ACCENT = [0x31, 0x52, 0xd4];
  await waitFor("the empty window", async () => (await glance(app)).count(ACCENT) > 30);
  await settled(app.pid);
}

export const shows = (app, path) => titled(app, new RegExp(`"${parse(path).name}.* – Deckle"`));

export async function open(app, path) {
  await app.drop(path);
  await shows(app, path);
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
    const { data, width } = await glance(app);
    return data.subarray(0, -10 * app.desktop.scale * width * 4);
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

/** Presents the first `slides` pages, and leaves the show. */
export async function present(app, slides) {
  await press(app, "Home", "F5", ...Array(slides - 1).fill("Right"), "Escape");
}

/**
 * Opens a document beside `kept`, pages through its thumbnails, previews some pages and closes it.
 * Keys come in bursts, as a person's do, so that some images are still on their way when they go.
 */
export async function visit(app, path, kept) {
  await open(app, path);
  for (const burst of [
    ["Home", "Next", "Next", "Next", "End"],
    ["Home", "space"],
    ["Right", "Right", "Right", "Right", "End"],
    ["Escape", "ctrl+w"],
  ]) {
    await app.press(...burst);
    await settled(app.pid);
  }
  await shows(app, kept);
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
