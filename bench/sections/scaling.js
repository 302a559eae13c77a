// The command line at a usual size and at ten times that. Nothing may grow faster than its input.

import { join } from "node:path";

import { binary, writePdf } from "../../tests/window/harness/index.js";
import { measureOrThrow } from "../measure.js";
import { megabytes, seconds, table, times } from "../report.js";

const convert = (...flags) => ({
  label: `\`convert ${flags.join(" ")}\``,
  args: (pdf, out) => ["convert", pdf, "-o", out, ...flags],
});

const JOBS = [
  { pages: 1000, label: "`info`", args: (pdf) => ["info", pdf] },
  { pages: 1000, ...convert("--pages", "1") },
  { pages: 100, ...convert("--text") },
  { pages: 100, ...convert("--zip") },
  { pages: 100, ...convert("--format", "tiff") },
  { pages: 1000, ...convert("--format", "pdf") },
  { pages: 1000, ...convert("--format", "pdf", "--handout", "6") },
  { pages: 1000, label: "`pictures`", args: (pdf, out) => ["pictures", pdf, "-o", out] },
  { pages: 20, ...convert("--sheet", "4") },
];

export async function scaling(options) {
  const rows = [];
  for (const { pages, label, args } of JOBS) {
    console.error(label);
    const results = [];
    for (const count of [pages, pages * 10]) {
      const pdf = await writePdf(join(options.scratch, `${count}.pdf`), count);
      results.push(await measureOrThrow((out) => [binary("deckle"), ...args(pdf, out)], options));
    }
    const [usual, large] = results;
    rows.push({
      Job: label,
      Pages: `${pages} / ${pages * 10}`,
      Seconds: `${seconds(usual.seconds)} / ${seconds(large.seconds)}`,
      Growth: times(large.seconds / usual.seconds),
      "Peak MB": `${megabytes(usual.peak)} / ${megabytes(large.peak)}`,
    });
  }
  table("The command line at a usual size and at ten times that", rows);
}
