// The documents for the memory benchmarks: real ones where the folder has them, or else generated.

import { execFileSync } from "node:child_process";
import { copyFileSync, createWriteStream, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";

import PDFDocument from "pdfkit";
import sharp from "sharp";

import { writeDeck } from "../../tests/window/deck.js";
import { binary, writePdf } from "../../tests/window/harness/index.js";

function real(corpus, extension) {
  const folder = join(corpus, `${extension}-real`);
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  return names.filter((name) => name.endsWith(extension)).map((name) => join(folder, name));
}

function pagesOf(path) {
  const info = execFileSync(binary("deckle"), ["info", path, "--json"], { maxBuffer: 1 << 28 });
  return JSON.parse(info).pages;
}

/** A book of at least `least` pages, joined from the longest PDFs in the corpus. */
export async function book(corpus, folder, least) {
  const path = join(folder, "book.pdf");
  const parts = real(corpus, "pdf").map((path) => ({ path, pages: pagesOf(path).length }));
  const [chosen, longestFirst] = [[], parts.toSorted((a, b) => b.pages - a.pages)];
  let pages = 0;
  for (const part of longestFirst) {
    if (pages >= least) break;
    chosen.push(part.path);
    pages += part.pages;
  }
  if (pages < least) return { path: await writePdf(path, least), pages: least };
  execFileSync("mutool", ["merge", "-o", path, ...chosen], { stdio: "ignore" });
  return { path, pages };
}

/** Ten documents, PDFs and decks in turn, in a folder where they can be exported. */
export async function mixture(corpus, folder) {
  const suits = (path) => {
    const pages = pagesOf(path);
    return pages.length >= 5 && pages.slice(0, 3).every(({ hidden }) => !hidden);
  };
  const [pdfs, decks] = ["pdf", "pptx"].map((extension) => real(corpus, extension).filter(suits));
  const paths = [];
  for (let index = 0; index < 10; index += 1) {
    const [found, extension, write] =
      index % 2 === 0 ? [pdfs, "pdf", writePdf] : [decks, "pptx", writeDeck];
    const path = join(folder, `document-${index}.${extension}`);
    const source = found[Math.floor((index / 10) * found.length)];
    if (source) copyFileSync(source, path);
    else await write(path, 20 + index);
    paths.push(path);
  }
  return paths;
}

async function generate(path, draw) {
  const pdf = new PDFDocument({ autoFirstPage: false, margin: 0 });
  const written = pipeline(pdf, createWriteStream(path));
  await draw(pdf);
  pdf.end();
  await written;
  return path;
}

/** Letter pages that are each covered by a different JPEG of 1 MB, as a scanner makes them. */
export function scans(folder, pages) {
  const noise = { type: "gaussian", mean: 128, sigma: 30 };
  const create = { width: 1275, height: 1650 + pages, channels: 3, noise };
  return generate(join(folder, "scans.pdf"), async (pdf) => {
    const { data, info } = await sharp({ create }).raw().toBuffer({ resolveWithObject: true });
    for (let top = 0; top < pages; top += 1) {
      const area = { left: 0, top, width: 1275, height: 1650 };
      const scan = await sharp(data, { raw: info }).extract(area).jpeg({ quality: 88 }).toBuffer();
      pdf.addPage({ size: "letter" }).image(scan, 0, 0, { width: 612 });
    }
  });
}

/** One page of 120 inches square, with text on a gradient: 324 megapixels at 150 DPI. */
export function poster(folder) {
  const SIDE = 120 * 72;
  return generate(join(folder, "poster.pdf"), (pdf) => {
    pdf.addPage({ size: [SIDE, SIDE], margin: 0 });
    const gradient = pdf.linearGradient(0, 0, SIDE, SIDE).stop(0, "#ffe9b0").stop(1, "#8fb4ff");
    pdf.rect(0, 0, SIDE, SIDE).fill(gradient);
    pdf.fillColor("black").fontSize(120);
    pdf.text("Memory comes back. ".repeat(400), 100, 100, {
      width: SIDE - 200,
      height: SIDE - 200,
    });
  });
}
