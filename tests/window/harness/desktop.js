// A private desktop for one test: an X server, a window manager, a session bus and a home folder.

import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

import { Program } from "./program.js";
import { waitFor } from "./wait.js";

/** The only variables that reach a test's programs, so that a developer's session cannot leak in. */
const INHERITED =
  /^(PATH|USER|LOGNAME|RUST_LOG|RUST_BACKTRACE|DECKLE_.*|WEBKIT_DISABLE_COMPOSITING_MODE)$/;

const DUMMY_SERVER = `
Section "ServerFlags"
  Option "AutoAddDevices" "false"
  Option "AutoAddGPU" "false"
EndSection
Section "Device"
  Identifier "card"
  Driver "dummy"
  VideoRam 65536
EndSection
Section "Screen"
  Identifier "screen"
  Device "card"
  DefaultDepth 24
EndSection
`;

export class Desktop {
  #programs = [];

  /**
   * `width` and `height` are in logical pixels: the screen has `scale` times as many.
   * `env` is added to the environment of everything started on this desktop.
   * With `projector`, a second monitor of that `{ width, height }` stands to the right.
   */
  static async start({ width = 1400, height = 1000, scale = 1, env = {}, projector } = {}) {
    const desktop = new Desktop(scale, env);
    try {
      await desktop.#boot(width * scale, height * scale, projector);
    } catch (error) {
      await desktop.close();
      throw error;
    }
    return desktop;
  }

  constructor(scale, env) {
    this.scale = scale;
    this.root = mkdtempSync(join(tmpdir(), "window-test-"));
    this.home = this.folder("home");
    this.tmp = this.folder("tmp");
    this.env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
      HOME: this.home,
      TMPDIR: this.tmp,
      XDG_CONFIG_HOME: this.folder("home/.config"),
      XDG_CACHE_HOME: this.folder("home/.cache"),
      XDG_DATA_HOME: this.folder("home/.local/share"),
      XDG_RUNTIME_DIR: this.folder("run"),
      LANG: "C.UTF-8",
      GDK_BACKEND: "x11",
      GDK_SCALE: String(scale),
      // Services that GTK would otherwise start on the bus, and wait for.
      NO_AT_BRIDGE: "1",
      GIO_USE_VFS: "local",
      GSETTINGS_BACKEND: "memory",
      ...env,
    };
  }

  async #boot(width, height, projector) {
    if (projector) await this.#startTwoMonitors({ width, height }, projector);
    else {
      const screen = ["-screen", "0", `${width}x${height}x24`, "-fbdir", this.root];
      await this.#startServer("Xvfb", screen);
    }

    const address = `--address=unix:path=${this.env.XDG_RUNTIME_DIR}/bus`;
    const bus = this.start("dbus-daemon", ["--session", "--nofork", "--print-address", address]);
    this.env.DBUS_SESSION_BUS_ADDRESS = (await bus.printed(/(.+)\n/))[1];

    await this.start("openbox", ["--sm-disable", "--startup", "echo ready"]).printed(/ready/);
  }

  async #startServer(program, args) {
    const common = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-nocursor"];
    const server = this.start(program, [...common, ...args]);
    this.env.DISPLAY = `:${(await server.printed(/(\d+)\n/))[1]}`;
  }

  /** Xvfb has one output. Xorg's dummy driver has several, and touches no device. */
  async #startTwoMonitors(first, second) {
    const config = join(this.root, "xorg.conf");
    writeFileSync(config, DUMMY_SERVER);
    const files = ["-config", config, "-logfile", join(this.root, "xorg.log")];
    await this.#startServer("/usr/lib/xorg/Xorg", files);
    for (const [index, { width, height }] of [first, second].entries()) {
      const [mode, output] = [`monitor-${index}`, `DUMMY${index}`];
      const timings = [60, ...Array(4).fill(width), ...Array(4).fill(height)].map(String);
      const place = index === 0 ? ["--primary"] : ["--right-of", "DUMMY0"];
      await this.run("xrandr", ["--newmode", mode, ...timings]);
      await this.run("xrandr", ["--addmode", output, mode]);
      await this.run("xrandr", ["--output", output, "--mode", mode, ...place]);
    }
    // The driver calls an output connected only once it has been asked again.
    await this.run("xrandr", ["--query"]);
    this.hasProjector = true;
  }

  /** Makes a folder that is removed with the desktop, and returns its path. */
  folder(name) {
    const path = join(this.root, name);
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return path;
  }

  /** Starts a program that runs until it is stopped or the desktop closes. */
  start(command, args = [], { env = {}, cwd = this.home } = {}) {
    const program = new Program(command, args, { env: { ...this.env, ...env }, cwd });
    this.#programs.push(program);
    return program;
  }

  /** Runs a program to its end and returns its output: text, or bytes with `encoding: "buffer"`. */
  async run(command, args = [], options = {}) {
    const defaults = { env: this.env, timeout: 90_000, maxBuffer: 1 << 30 };
    return (await promisify(execFile)(command, args, { ...defaults, ...options })).stdout;
  }

  async xdotool(...args) {
    return (await this.run("xdotool", args.map(String))).trim();
  }

  /** Presses keys in turn, named as xdotool names them: `press("ctrl+e", "Tab", "Return")`. */
  press(...keys) {
    return this.xdotool("key", "--delay", 30, ...keys);
  }

  type(text) {
    return this.xdotool("type", "--delay", 30, "--", text);
  }

  /** Moves the pointer to a point in the screen's own pixels. */
  moveTo({ x, y }) {
    return this.xdotool("mousemove", Math.round(x), Math.round(y));
  }

  /** `hold` lists keys such as "shift". Button 3 is the right one; 4 and 5 turn the wheel. */
  async clickAt(point, { button = 1, count = 1, hold = [] } = {}) {
    await this.moveTo(point);
    await this.xdotool(
      ...hold.flatMap((key) => ["keydown", key]),
      ...["click", "--repeat", count, "--delay", 30, button],
      ...hold.flatMap((key) => ["keyup", key]),
    );
  }

  /** The X ids of the windows that the window manager shows, oldest first. */
  async windows() {
    const list = await this.run("xprop", ["-root", "_NET_CLIENT_LIST"]);
    return (list.match(/0x[0-9a-f]+/g) ?? []).map(Number);
  }

  /** The text of an X property of a window, as xprop prints it. */
  property(window, name) {
    return this.run("xprop", ["-id", String(window), name]);
  }

  /** Waits for a window whose `property` matches `pattern`, and returns its X id. */
  findWindow(property, pattern) {
    return waitFor(`a window whose ${property} matches ${pattern}`, async () => {
      for (const window of await this.windows()) {
        if (pattern.test(await this.property(window, property))) return window;
      }
      return undefined;
    });
  }

  focus(window) {
    return this.xdotool("windowactivate", "--sync", window);
  }

  /** Where a window's contents are, without its frame, in the screen's own pixels. */
  async bounds(window) {
    const info = await this.run("xwininfo", ["-id", String(window)]);
    const field = (label) => Number(new RegExp(`${label}: +(-?\\d+)`).exec(info)[1]);
    return {
      x: field("Absolute upper-left X"),
      y: field("Absolute upper-left Y"),
      width: field("Width"),
      height: field("Height"),
    };
  }

  /** The clipboard's contents as bytes. The type "TARGETS" lists the types on offer. */
  clipboard(type = "image/png") {
    const args = ["-selection", "clipboard", "-out", "-target", type];
    return this.run("xclip", args, { encoding: "buffer" });
  }

  async close() {
    const [server, ...clients] = this.#programs;
    for (const program of clients.reverse()) await program.stop();
    // Asked politely, the X server removes its socket.
    await server?.stop("SIGTERM");
    rmSync(this.root, { recursive: true, force: true });
  }
}
