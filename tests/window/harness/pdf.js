// Simple PDFs whose pages can be told apart by their text and by a single pixel.

import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";

import PDFDocument from "pdfkit";

/** The `[red, green, blue]` that fills the bottom half of a page. It repeats every 125 pages. */
export function pageColor(page) {
  const level = (digit) => 30 + 40 * (Math.floor(page / 5 ** digit) % 5);
  return [level(0), level(1), level(2)];
}

/**
 * Writes a PDF of `pages` pages and returns its path. Each page has `text(page)` at the top and
 * `color(page)` over its bottom half. `bookmark(page)` may give a page a bookmark.
 */
export async function writePdf(path, pages, options = {}) {
  const {
    size = [612, 792],
    text = (page) => `Page ${page}`,
    color = pageColor,
    bookmark = () => undefined,
    title,
    password,
  } = options;
  const [width, height] = size;
  const pdf = new PDFDocument({
    autoFirstPage: false,
    pdfVersion: "1.7",
    userPassword: password,
    info: title ? { Title: title } : {},
  });
  const written = pipeline(pdf, createWriteStream(path));
  for (let page = 1; page <= pages; page += 1) {
    pdf.addPage({ size, margin: 0 });
    pdf.rect(0, height / 2, width, height / 2).fill(color(page));
    pdf.fillColor("black").fontSize(height / 20);
    pdf.text(text(page), width / 12, height / 12, { width: (width * 5) / 6, height: height / 3 });
    if (bookmark(page)) pdf.outline.addItem(bookmark(page));
  }
  pdf.end();
  await written;
  return path;
}
