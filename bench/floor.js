// How close Deckle is to PDFium's bare render time, and where the rest of its time goes.

import { availableParallelism } from "node:os";
import { join } from "node:path";

import { writePdf } from "../tests/window/harness/index.js";
import { bareRender, deckle } from "./converters.js";
import { measureOrThrow } from "./measure.js";
import { geometricMean, seconds, sum, table, times } from "./report.js";

/** `byFormat` maps each format to its races, in the order of `options.pdfs`. */
export async function compareWithFloor(byFormat, options) {
  const [races] = byFormat.values();
  const floors = [];
  for (const { path, ours } of races) {
    const bare = await measureOrThrow(() => bareRender(path), options);
    // As if the work were shared evenly among as many cores as there are pages.
    floors.push(bare.seconds / Math.min(availableParallelism(), ours.files.length));
  }
  printMultiples(byFormat, floors, options);
  await printShares(byFormat, floors, options);
}

function printMultiples(byFormat, floors, { pdfs }) {
  const rows = pdfs.map(({ name }, i) => ({ Document: name, "Floor, s": seconds(floors[i]) }));
  const means = { Document: "Geometric mean" };
  for (const [format, races] of byFormat) {
    const multiples = races.map(({ ours }, i) => ours.seconds / floors[i]);
    races.forEach(({ fastest }, i) => {
      rows[i][format] = times(multiples[i]) + (floors[i] > fastest.seconds ? " †" : "");
    });
    means[format] = times(geometricMean(multiples));
  }
  table("Deckle's time as a multiple of PDFium's bare render time", [...rows, means]);
  console.log("\n† marks a floor that alone is more than the fastest peer's whole time.");
}

async function printShares(byFormat, floors, options) {
  const speck = await writePdf(join(options.scratch, "speck.pdf"), 1, {
    size: [8, 8],
    text: () => "",
  });
  const startUp = (await measureOrThrow((out) => deckle(speck, "png", out), options)).seconds;

  const rows = [...byFormat].map(([format, races]) => {
    const total = sum(races.map(({ ours }) => ours.seconds));
    const [starting, drawing] = [startUp * races.length, sum(floors)];
    const share = (part) => `${Math.round((100 * part) / total)}%`;
    return {
      Format: format,
      "Total, s": seconds(total),
      "Starting and stopping": share(starting),
      "PDFium drawing": share(drawing),
      "The rest: encoding, writing, idle cores": share(total - starting - drawing),
    };
  });
  table("Where Deckle's time goes", rows);
}
