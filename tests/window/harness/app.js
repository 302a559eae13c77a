// The running window, as a user and as WebDriver see it: `App`.

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { By } from "selenium-webdriver";

import { dragFilesTo, dragOutFrom } from "./drag.js";
import { startDriven } from "./driver.js";
import { isAlive, processTree } from "./proc.js";
import { captureScreen } from "./screen.js";
import { waitFor } from "./wait.js";

export const repository = fileURLToPath(new URL("../../..", import.meta.url));

/** The path of "deckle" or "deckle-desktop": in `DECKLE_BIN_DIR`, or else the debug build. */
export function binary(name) {
  return resolve(repository, process.env.DECKLE_BIN_DIR ?? "target/debug", name);
}

export class App {
  /**
   * Starts the app and waits for its window. With `driver: false` it runs just as it does for a
   * user, and the methods that look inside the web view are not available. Under Wayland, `window`
   * is the X id of the monitor that the app will fill.
   */
  static async launch(desktop, options = {}) {
    const { path = binary("deckle-desktop"), args = [], env, cwd, driver = true } = options;
    const app = new App();
    app.desktop = desktop;
    if (driver) {
      const { program, session, pid } = await startDriven(desktop, path, args, { env, cwd });
      Object.assign(app, { program, driver: session, pid });
    } else {
      app.program = desktop.start(path, args, { env, cwd });
      app.pid = app.program.pid;
    }
    app.window =
      options.window ?? (await desktop.findWindow("_NET_WM_PID", new RegExp(`= ${app.pid}\n`)));
    await desktop.focus(app.window);
    return app;
  }

  /** What the app and its children have written to standard error. */
  get log() {
    return this.program.stderr;
  }

  /** The app's process first, then all its descendants. */
  processes() {
    return processTree(this.pid);
  }

  workers() {
    return this.processes().filter(({ args }) => args[1] === "worker");
  }

  /** Runs a function, which may be async, inside the web view. It cannot see the test's variables. */
  evaluate(script, ...args) {
    return this.driver.executeScript(script, ...args);
  }

  /** The elements that match a CSS selector now. */
  all(selector) {
    return this.driver.findElements(By.css(selector));
  }

  /** Waits for a visible element that matches `selector` and, if given, contains `text`. */
  find(selector, text = "") {
    const first = (selector, text) =>
      [...document.querySelectorAll(selector)].find(
        (element) => element.getClientRects().length > 0 && element.textContent.includes(text),
      );
    return waitFor(`${selector} ${text}`, () => this.evaluate(first, selector, text));
  }

  /** The middle of an element, or of a selector's first match, on the screen. */
  async pointOf(target) {
    const element = typeof target === "string" ? await this.find(target) : target;
    const { x, fromBottom } = await this.evaluate((element) => {
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
      const box = element.getBoundingClientRect();
      return {
        x: (box.x + box.width / 2) * devicePixelRatio,
        // Measured from the bottom, because a menu bar may sit above the web view.
        fromBottom: (innerHeight - box.y - box.height / 2) * devicePixelRatio,
      };
    }, element);
    const window = await this.bounds();
    return { x: window.x + x, y: window.y + window.height - fromBottom };
  }

  /** A real click on an element or selector. For `options`, see `Desktop.clickAt`. */
  async click(target, options) {
    await this.desktop.clickAt(await this.pointOf(target), options);
  }

  press(...keys) {
    return this.desktop.press(...keys);
  }

  type(text) {
    return this.desktop.type(text);
  }

  /** Holds files over the middle of the window. Finish with the result's `drop` or `cancel`. */
  async dragIn(...paths) {
    const { x, y, width, height } = await this.bounds();
    return dragFilesTo(this.desktop, paths, { x: x + width / 2, y: y + height / 2 });
  }

  async drop(...paths) {
    await (await this.dragIn(...paths)).drop();
  }

  /** Drags an element or selector out of the window, and returns the paths that arrive. */
  async dragOut(target) {
    return dragOutFrom(this.desktop, await this.pointOf(target));
  }

  bounds() {
    return this.desktop.bounds(this.window);
  }

  /** Sets the size of the window's contents in logical pixels. The desktop must be large enough. */
  async resize(width, height) {
    const size = [width, height].map((side) => side * this.desktop.scale);
    await this.desktop.xdotool("windowmove", this.window, 0, 0, "windowsize", this.window, ...size);
    await waitFor("the window to resize", async () => {
      const bounds = await this.bounds();
      return bounds.width === size[0] && bounds.height === size[1];
    });
  }

  /** As a user does it, with a double click on the title bar. */
  async maximise() {
    const before = await this.bounds();
    await this.desktop.clickAt({ x: before.x + before.width / 2, y: before.y - 8 }, { count: 2 });
    await waitFor("the window to grow", async () => (await this.bounds()).width > before.width);
  }

  /** What the window shows on the screen. It is also saved if a `path` is given. */
  async screenshot(path) {
    const image = captureScreen(this.desktop, await this.bounds());
    if (path) await image.save(path);
    return image;
  }

  /** Closes the window as a user would, and waits for the app to exit. */
  async quit() {
    await this.desktop.focus(this.window);
    await this.press("alt+F4");
    await waitFor("the app to exit", () => !isAlive(this.pid));
  }
}
