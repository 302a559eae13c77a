// Real X11 drags between the app and a small GTK window, driven by the pointer.

import { fileURLToPath, pathToFileURL } from "node:url";

/** The distribution's Python, which is the one that has the GTK bindings. */
const PYTHON = "/usr/bin/python3";
const PEER = fileURLToPath(new URL("drag_peer.py", import.meta.url));
const OVER_PEER = { x: 10, y: 10 };

async function startPeer(desktop, ...args) {
  const peer = desktop.start(PYTHON, [PEER, ...args]);
  await peer.printed(/ready/);
  return peer;
}

/** Drag and drop advances only on pointer motion, so keep moving until the peer reports `step`. */
function wiggleUntil(desktop, { x, y }, peer, step) {
  let moves = 0;
  return peer.until(`the drag was ${step}`, async () => {
    await desktop.moveTo({ x: x + (moves++ % 4) * 4, y });
    return peer.stdout.includes(step);
  });
}

/**
 * Picks up `paths` and holds them over `point` until the window there has agreed to take them.
 * Finish with `drop` or `cancel`.
 */
export async function dragFilesTo(desktop, paths, point) {
  const peer = await startPeer(desktop, "source", ...paths.map((path) => pathToFileURL(path).href));
  await desktop.moveTo(OVER_PEER);
  await desktop.xdotool("mousedown", 1);
  await wiggleUntil(desktop, { x: 30, y: 30 }, peer, "began");
  await wiggleUntil(desktop, point, peer, "accepted");

  const drop = async () => {
    await desktop.xdotool("mouseup", 1);
    await peer.printed(/ended/);
    await peer.stop();
  };
  const cancel = async () => {
    await desktop.press("Escape");
    await drop();
  };
  return { drop, cancel };
}

/** Drags whatever is at `point` to another program, and returns the paths that arrive there. */
export async function dragOutFrom(desktop, point) {
  const peer = await startPeer(desktop, "target");
  await desktop.moveTo(point);
  await desktop.xdotool("mousedown", 1);
  for (const distance of [4, 12, 24, 40]) {
    await desktop.moveTo({ x: point.x - distance, y: point.y });
  }
  await wiggleUntil(desktop, OVER_PEER, peer, "hovered");
  // The peer's answer to the first motion may still be on its way to the app.
  await wiggleUntil(desktop, OVER_PEER, peer, "hovered\nhovered\nhovered");
  await desktop.xdotool("mouseup", 1);
  const [, uris] = await peer.printed(/received (.*)\n/);
  await peer.stop();
  return uris.split(" ").map((uri) => fileURLToPath(uri));
}
