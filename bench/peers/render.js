// Renders a PDF with @hyzyla/pdfium, while sharp encodes earlier pages on the other cores.
//
// Usage: render.js PDF FOLDER FORMAT DPI QUALITY

import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";

import { PDFiumLibrary } from "@hyzyla/pdfium";
import sharp from "sharp";

const [source, folder, format, dpi, quality] = process.argv.slice(2);
// Given a quality, sharp would reduce a PNG to a palette.
const options = format === "png" ? {} : { quality: Number(quality) };

const library = await PDFiumLibrary.init();
const pdf = await library.loadDocument(readFileSync(source));
const encoding = [];
for (const page of pdf.pages()) {
  const { data, width, height } = await page.render({ scale: dpi / 72, render: "bitmap" });
  const image = sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
  const path = `${folder}/${page.number + 1}.${format}`;
  encoding.push(image.removeAlpha().toFormat(format, options).toFile(path));
  page.close();
  if (encoding.length > availableParallelism()) await encoding.shift();
}
await Promise.all(encoding);
