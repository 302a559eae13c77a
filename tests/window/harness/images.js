// Reading images, and the screen of a private desktop.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import sharp from "sharp";

/** Decoded pixels: four bytes each, in the order red, green, blue, alpha. */
export class Image {
  constructor(data, width, height) {
    Object.assign(this, { data, width, height });
  }

  /** @returns {number[]} `[red, green, blue, alpha]` */
  pixel(x, y) {
    const start = (Math.floor(y) * this.width + Math.floor(x)) * 4;
    return [...this.data.subarray(start, start + 4)];
  }

  /** How many pixels are within `tolerance` of `[red, green, blue]` in every channel. */
  count([red, green, blue], tolerance = 8) {
    const near = (index, value) => Math.abs(this.data[index] - value) <= tolerance;
    let total = 0;
    for (let i = 0; i < this.data.length; i += 4) {
      if (near(i, red) && near(i + 1, green) && near(i + 2, blue)) total += 1;
    }
    return total;
  }

  /** Writes the format that the file's extension names. */
  async save(path) {
    const raw = { width: this.width, height: this.height, channels: 4 };
    await sharp(this.data, { raw }).removeAlpha().toFile(path);
  }
}

/** `source` is a path or the bytes of a PNG, JPEG or WebP file. */
export async function readImage(source) {
  const pixels = sharp(source).toColourspace("srgb").ensureAlpha().raw();
  const { data, info } = await pixels.toBuffer({ resolveWithObject: true });
  return new Image(data, info.width, info.height);
}

/** @returns {Promise<{ format: string, width: number, height: number }>} */
export async function imageInfo(source) {
  const { format, width, height } = await sharp(source).metadata();
  return { format, width, height };
}

/**
 * What the screen shows now, or the part within `bounds`. Xvfb keeps its frame buffer in an XWD
 * file, so this starts no process and is quick enough for benchmarks to poll.
 */
export function captureScreen(desktop, bounds) {
  const dump = readFileSync(join(desktop.root, "Xvfb_screen0"));
  const header = (field) => dump.readUInt32BE(field * 4);
  const [screenWidth, screenHeight, stride] = [header(4), header(5), header(12)];
  const firstPixel = header(0) + header(19) * 12;

  const area = bounds ?? { x: 0, y: 0, width: screenWidth, height: screenHeight };
  const [left, top] = [Math.max(area.x, 0), Math.max(area.y, 0)];
  const width = Math.min(area.x + area.width, screenWidth) - left;
  const height = Math.min(area.y + area.height, screenHeight) - top;

  const data = Buffer.alloc(width * height * 4, 255);
  for (let y = 0, to = 0; y < height; y += 1) {
    let from = firstPixel + (top + y) * stride + left * 4;
    for (let x = 0; x < width; x += 1, from += 4, to += 4) {
      data[to] = dump[from + 2];
      data[to + 1] = dump[from + 1];
      data[to + 2] = dump[from];
    }
  }
  return new Image(data, width, height);
}
