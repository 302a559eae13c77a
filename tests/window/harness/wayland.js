// A Wayland compositor for one test: `Compositor`. It is sway, and each of its monitors is a window
// on the test's X server, so keys, clicks and screenshots work as they do everywhere else.

import { chownSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { waitFor } from "./wait.js";

const NOBODY = 65534;
/** In logical pixels. */
const MONITOR = { width: 800, height: 600 };
/** Between the monitors' windows, for their frames. */
const GAP = 20;

export class Compositor {
  /** There is a monitor for each of `scales`, from left to right. The desktop must hold them all. */
  static async start(t, desktop, scales) {
    const folder = mkdtempSync(join(tmpdir(), "window-test-sway-"));
    t.after(() => rmSync(folder, { recursive: true, force: true }));
    writeFileSync(join(folder, "config"), configuration(scales), { mode: 0o644 });

    // Sway does not run as root, so there it runs as nobody, in a folder of its own.
    const isRoot = process.getuid() === 0;
    if (isRoot) chownSync(folder, NOBODY, NOBODY);
    const user = isRoot ? [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"] : [];
    const env = {
      HOME: folder,
      XDG_RUNTIME_DIR: folder,
      WLR_BACKENDS: "x11",
      WLR_RENDERER: "pixman",
      WLR_X11_OUTPUTS: String(scales.length),
    };
    const args = [...user, "--pdeathsig=keep", "sway", "--config", join(folder, "config")];
    const sway = desktop.start("setpriv", args, { env, cwd: folder });
    await sway.printed(/ready/);

    const socket = readdirSync(folder).find((name) => /^wayland-\d+$/.test(name));
    const compositor = new Compositor();
    /** For the programs that are to run under it. */
    compositor.env = { WAYLAND_DISPLAY: join(folder, socket), GDK_BACKEND: "wayland" };
    compositor.desktop = desktop;
    /** The X ids of the monitors. */
    compositor.monitors = [];
    let left = 0;
    for (const [index, scale] of scales.entries()) {
      const window = await desktop.findWindow("_NET_WM_NAME", new RegExp(`X11-${index + 1}"`));
      const [width, height] = [MONITOR.width * scale, MONITOR.height * scale];
      await desktop.xdotool("windowmove", window, left, 0, "windowsize", window, width, height);
      await waitFor(
        "the monitor's size",
        async () => (await desktop.bounds(window)).width === width,
      );
      left += width + GAP;
      compositor.monitors.push(window);
    }
    return compositor;
  }

  /** The clipboard's contents as bytes. */
  clipboard(type) {
    const options = { env: { ...this.desktop.env, ...this.env }, encoding: "buffer" };
    return this.desktop.run("wl-paste", ["--no-newline", "--type", type], options);
  }
}

function configuration(scales) {
  const outputs = scales.map(
    (scale, index) => `output X11-${index + 1} scale ${scale} position ${index * MONITOR.width} 0`,
  );
  return `${outputs.join("\n")}
xwayland disable
default_border none
focus_follows_mouse no
swaybg_command -
exec swaymsg focus output X11-1 && echo ready
`;
}
