// The other ways out: TIFF, black and white, regions, originals and PDFs, each beside its peers.

import { binary } from "../../tests/window/harness/index.js";
import { soffice } from "../converters.js";
import { measure, measureOrThrow } from "../measure.js";
import { warmUp } from "../race.js";
import { geometricMean, megabytes, seconds, sum, table, times } from "../report.js";

const convert =
  (...flags) =>
  (source, out) => [binary("deckle"), "convert", source, "-o", out, ...flags];
const pdftoppm =
  (...flags) =>
  (pdf, out) => ["pdftoppm", "-cropbox", ...flags, pdf, `${out}/page`];
const mutool =
  (...flags) =>
  (pdf, out) => ["mutool", "draw", "-q", ...flags, "-o", `${out}/%d.png`, pdf];

/** A peer is listed only where it can make the same thing. */
const OUTPUTS = [
  {
    name: "TIFF",
    ours: convert("--format", "tiff"),
    peers: { pdftoppm: pdftoppm("-r", "150", "-tiff", "-tiffcompression", "deflate") },
  },
  {
    name: "Group 4 TIFF at 300 DPI",
    ours: convert("--format", "tiff", "--mono", "--dpi", "300"),
    peers: { pdftoppm: pdftoppm("-r", "300", "-tiff", "-mono", "-tiffcompression", "ccittfax4") },
  },
  {
    name: "Black and white PNG at 300 DPI",
    ours: convert("--mono", "--dpi", "300"),
    peers: { pdftoppm: pdftoppm("-r", "300", "-png", "-mono") },
  },
  {
    name: "A square inch at 1200 DPI",
    ours: convert("--crop", "72,72,72,72", "--dpi", "1200"),
    peers: { pdftoppm: pdftoppm(..."-r 1200 -x 1200 -y 1200 -W 1200 -H 1200 -png".split(" ")) },
  },
  {
    name: "Turned PNG",
    ours: convert("--rotate", "90"),
    peers: { mutool: mutool("-r", "150", "-R", "90") },
  },
  {
    name: "Originals",
    ours: (pdf, out) => [binary("deckle"), "pictures", pdf, "-o", out],
    // With -all, a scan would stay as bare fax or JBIG2 data, which no viewer opens.
    peers: { pdfimages: (pdf, out) => ["pdfimages", "-png", "-j", "-jp2", pdf, `${out}/picture`] },
  },
  {
    name: "First page as a PDF",
    ours: convert("--format", "pdf", "--pages", "1"),
    peers: { qpdf: (pdf, out) => qpdf(pdf, "1", out) },
  },
  {
    name: "Every page as a PDF",
    ours: convert("--format", "pdf"),
    peers: { qpdf: (pdf, out) => qpdf(pdf, "1-z", out) },
  },
  {
    name: "A deck as a PDF",
    sources: "decks",
    ours: convert("--format", "pdf"),
    peers: { soffice: (deck, out, scratch) => soffice([deck], scratch, out) },
  },
];

function qpdf(pdf, pages, out) {
  return ["qpdf", "--warning-exit-0", pdf, "--pages", ".", pages, "--", `${out}/pages.pdf`];
}

export async function outputs(options) {
  await warmUp(options);
  const rows = [];
  for (const output of OUTPUTS) {
    const races = [];
    for (const source of options[output.sources ?? "pdfs"]) {
      console.error(`${source.name}: ${output.name}`);
      const result = await race(output, source.path, options);
      if (result) races.push({ ...result, name: source.name });
    }
    if (races.length > 0) rows.push(row(output, races));
  }
  table("Other outputs against the fastest peer for each document", rows);
}

/** Nothing if no peer could do it. */
async function race({ ours, peers }, path, options) {
  let fastest;
  for (const peer of Object.values(peers)) {
    const result = await measure((out) => peer(path, out, options.scratch), options);
    if (result.outcome === "done" && !(fastest?.seconds <= result.seconds)) fastest = result;
  }
  return fastest && { fastest, ours: await measureOrThrow((out) => ours(path, out), options) };
}

function row({ name, peers }, races) {
  const speedUp = ({ ours, fastest }) => fastest.seconds / ours.seconds;
  const worst = races.reduce((a, b) => (speedUp(a) <= speedUp(b) ? a : b));
  const both = (format, combine, pick) =>
    ["ours", "fastest"].map((who) => format(combine(races.map((it) => pick(it[who]))))).join(" / ");
  const largest = (values) => Math.max(...values);
  return {
    Output: name,
    Peer: Object.keys(peers).join(", "),
    Documents: races.length,
    "Speed-up, geometric mean": times(geometricMean(races.map(speedUp))),
    Worst: `${times(speedUp(worst))} (${worst.name})`,
    "Total s, Deckle / peer": both(seconds, sum, (it) => it.seconds),
    "Output MB": both(megabytes, sum, (it) => it.bytes),
    "Peak MB": both(megabytes, largest, (it) => it.peak),
  };
}
