// A small two-column paper with a figure, citations, web links and headings.

import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";

import PDFDocument from "pdfkit";

export const SIZE = [612, 792];
const LEADING = 16;

/** Each page has both, and a paragraph runs from the foot of the first to the top of the second. */
export const column = (page, side) =>
  Array.from(
    { length: 6 },
    (_, line) => `${side} column of page ${page} has line ${line + 1} here`,
  );

/** In points: the start of a line of a column, and a point just past its end. */
export const startOf = (side, line) => [side === "Left" ? 60 : 330, 106 + (line - 1) * LEADING];
export const endOf = (side, line) => [startOf(side, line)[0] + 225, startOf(side, line)[1]];

/** On page 1: red on its left half and blue on its right. */
export const FIGURE = { x: 144, y: 360, width: 288, height: 144 };
export const WEB = "https://example.org/data?set=1";
export const MAIL = "mailto:author@example.org";
/** How far down the last page but one its heading is, in points. */
export const HEADING_TOP = 400;

export async function writePaper(path, pages = 6) {
  const pdf = new PDFDocument({ autoFirstPage: false, size: SIZE, margin: 0 });
  const written = pipeline(pdf, createWriteStream(path));
  for (let page = 1; page <= pages; page += 1) {
    pdf.addPage().fillColor("black").fontSize(12);
    for (const side of ["Left", "Right"]) {
      column(page, side).forEach((text, index) => {
        const [x, y] = startOf(side, index + 1);
        pdf.text(text, x, y - 5, { lineBreak: false });
      });
    }
    if (page === 1) writeFront(pdf);
    if (page === pages - 1) {
      pdf.fontSize(18).text("References", 60, HEADING_TOP);
      const place = ["XYZ", 0, HEADING_TOP, null];
      pdf.addNamedDestination("references", ...place);
      const entry = pdf.outline.addItem("References");
      entry.outlineData.Dest = [pdf.page.dictionary, "XYZ", 0, SIZE[1] - HEADING_TOP, null];
    }
  }
  pdf.end();
  await written;
  return path;
}

function writeFront(pdf) {
  const { x, y, width, height } = FIGURE;
  pdf.rect(x, y, width / 2, height).fill([200, 0, 0]);
  pdf.rect(x + width / 2, y, width / 2, height).fill([0, 0, 200]);
  pdf.fillColor("black");
  pdf.text("[1] cited", 60, 540, { goTo: "references" });
  pdf.text("the data", 60, 560, { link: WEB });
  pdf.text("the author", 60, 580, { link: MAIL });
  pdf.text("a local file", 60, 600, { link: "file:///notes.txt" });
}
