// Reading images and their pixels.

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
