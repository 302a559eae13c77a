// Reading the screen of a private desktop. Xvfb keeps its frame buffer in an XWD file, so this
// starts no process and is quick enough for benchmarks to poll.

import { execFileSync } from "node:child_process";
import { closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";

import { Image } from "./images.js";

const HEADER_BYTES = 100;
const COLOR_ENTRY_BYTES = 12;

function readLayout(file) {
  const header = Buffer.alloc(HEADER_BYTES);
  readSync(file, header, { position: 0 });
  const field = (index) => header.readUInt32BE(index * 4);
  return {
    width: field(4),
    height: field(5),
    pixelBytes: field(11) / 8,
    stride: field(12),
    firstPixel: field(0) + field(19) * COLOR_ENTRY_BYTES,
  };
}

/** What the screen shows now, or the part within `bounds`, taking every `step`th row and column. */
export function captureScreen(desktop, bounds, step = 1) {
  const path = join(desktop.root, "Xvfb_screen0");
  // The server for two monitors keeps no such file.
  if (desktop.hasProjector) execFileSync("xwd", ["-root", "-out", path], { env: desktop.env });
  const file = openSync(path);
  try {
    const screen = readLayout(file);
    const area = bounds ?? { x: 0, y: 0, ...screen };
    const [left, top] = [Math.max(area.x, 0), Math.max(area.y, 0)];
    const width = Math.ceil((Math.min(area.x + area.width, screen.width) - left) / step);
    const height = Math.ceil((Math.min(area.y + area.height, screen.height) - top) / step);

    const [row, size] = [Buffer.alloc(screen.stride), screen.pixelBytes];
    const data = Buffer.alloc(width * height * 4, 255);
    for (let y = 0, to = 0; y < height; y += 1) {
      readSync(file, row, { position: screen.firstPixel + (top + y * step) * screen.stride });
      for (let x = 0, from = left * size; x < width; x += 1, from += step * size, to += 4) {
        data[to] = row[from + 2];
        data[to + 1] = row[from + 1];
        data[to + 2] = row[from];
      }
    }
    return new Image(data, width, height);
  } finally {
    closeSync(file);
  }
}
