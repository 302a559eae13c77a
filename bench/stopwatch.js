// Timing what a user sees: from just before an action until its result is on the screen.

import { spawn } from "node:child_process";
import { once } from "node:events";

import { captureScreen, sleep, waitFor } from "../tests/window/harness/index.js";

/** Every 16th row and column finds any thumbnail, and costs the app next to no processor time. */
const STEP = 16;
const POLL = { interval: 3 };
const STILL_MILLISECONDS = 700;

const areaOf = (desktop, color) => captureScreen(desktop, undefined, STEP).count(color) * STEP ** 2;

/**
 * After a pause, an action that gives xdotool a command. The program is started beforehand,
 * because that takes several milliseconds in which the app has been told nothing.
 */
export async function primed(desktop, command) {
  const xdotool = spawn("xdotool", ["-"], {
    env: desktop.env,
    stdio: ["pipe", "ignore", "inherit"],
  });
  const exited = once(xdotool, "exit");
  await pause();
  return () => {
    xdotool.stdin.end(`${command}\n`);
    return exited;
  };
}

/** Milliseconds from starting `action` until `color` covers `pixels` pixels of the screen. */
export async function untilColor(desktop, action, color, pixels = 2000) {
  const start = performance.now();
  const covered = () => areaOf(desktop, color) >= pixels && performance.now();
  const [, end] = await Promise.all([action(), waitFor(`the colour ${color}`, covered, POLL)]);
  return end - start;
}

/** Milliseconds from starting `action` until `color` has appeared and stopped spreading. */
export async function untilFilled(desktop, action, color) {
  const start = performance.now();
  let [area, changed] = [0, start];
  const isStill = () => {
    const now = areaOf(desktop, color);
    if (now !== area) [area, changed] = [now, performance.now()];
    return area > 0 && performance.now() - changed > STILL_MILLISECONDS;
  };
  await Promise.all([action(), waitFor(`the colour ${color} to settle`, isStill, POLL)]);
  return changed - start;
}

/** Milliseconds from starting `action` until the last change within `bounds`. */
export async function untilStill(desktop, action, bounds) {
  const look = () => captureScreen(desktop, bounds, STEP / 2).data;
  let [seen, changed] = [look(), undefined];
  const start = performance.now();
  const isStill = () => {
    const now = look();
    if (!now.equals(seen)) [seen, changed] = [now, performance.now()];
    return performance.now() - changed > STILL_MILLISECONDS;
  };
  await Promise.all([action(), waitFor("the screen to settle", isStill, POLL)]);
  return changed - start;
}

/**
 * Milliseconds from starting `action` until a new image that matches `selector` has been painted.
 * This is for pictures whose colours are not known beforehand.
 */
export async function untilImage(app, action, selector) {
  await app.evaluate((selector) => {
    const old = new Set(document.querySelectorAll(selector));
    window.isThere = () => [...document.querySelectorAll(selector)].some((it) => !old.has(it));
  }, selector);
  return untilPainted(app, action);
}

/** Milliseconds from starting `action` until every thumbnail on the screen has been painted. */
export async function untilScreenOfThumbnails(app, action) {
  await app.evaluate(() => {
    window.isThere = () => {
      const isOnScreen = (paper) => paper.getBoundingClientRect().top < innerHeight;
      const papers = [...document.querySelectorAll(".thumbnail .paper")].filter(isOnScreen);
      return papers.length > 0 && papers.every((paper) => paper.querySelector("img"));
    };
  });
  return untilPainted(app, action);
}

/** Waits for a change to the page after which `window.isThere()` holds. */
async function untilPainted(app, action) {
  await app.evaluate(() => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    window.painted = new Promise((resolve) => {
      const observer = new MutationObserver(async () => {
        if (!window.isThere()) return;
        observer.disconnect();
        // The first callback comes before the frame that has the image, and the second after it.
        await nextFrame().then(nextFrame);
        resolve(Date.now());
      });
      observer.observe(document.body, { childList: true, subtree: true });
    });
  });
  const start = Date.now();
  await action();
  return (await app.evaluate(() => window.painted)) - start;
}

/** Lets the app finish its background work, as it would while a person reads. */
export const pause = () => sleep(STILL_MILLISECONDS);
