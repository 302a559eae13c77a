// Deckle against its peers on one document, and the summary of many such races.

import { join } from "node:path";

import { writePdf } from "../tests/window/harness/index.js";
import { deckle, PEERS } from "./converters.js";
import { measure, measureOrThrow } from "./measure.js";
import { geometricMean, megabytes, seconds, sum, times } from "./report.js";

/** Output sizes are compared with this peer's, so it is never stopped early. */
const SIZE_REFERENCE = "pypdfium2";

const peersFor = (format, options) =>
  options.peers.filter((name) => PEERS[name].formats.includes(format));

/** Runs every program once, so that none is timed while the system first reads it from disk. */
export async function warmUp(options) {
  const pdf = await writePdf(join(options.scratch, "warm-up.pdf"), 1);
  await measureOrThrow((out) => deckle(pdf, "png", out), options);
  await racePeers(pdf, "png", { ...options, quick: false });
}

/** Each peer's measurement by name, and the `fastest` of them. */
export async function racePeers(pdf, format, options) {
  const peers = {};
  let fastest;
  for (const name of peersFor(format, options)) {
    const limit = options.quick && name !== SIZE_REFERENCE ? fastest?.seconds : undefined;
    const result = await measure((out) => PEERS[name].command(pdf, format, out), {
      ...options,
      limit,
    });
    peers[name] = result;
    if (result.outcome === "done" && !(fastest?.seconds <= result.seconds)) {
      fastest = { ...result, name };
    }
  }
  if (!fastest) throw new Error(`No chosen peer could turn ${pdf} into ${format}.`);
  return { peers, fastest };
}

/** Deckle's measurement, which must have produced as many images as the peer's did. */
export async function measureDeckle(input, format, images, options) {
  const result = await measureOrThrow((out) => deckle(input, format, out), options);
  if (result.files.length !== images) {
    throw new Error(
      `Deckle made ${result.files.length} images of ${input}; its peer made ${images}.`,
    );
  }
  return result;
}

/** The columns that end each race's row. */
export function verdict({ ours, fastest, peers }) {
  const reference = peers[SIZE_REFERENCE]?.bytes;
  return {
    "Speed-up": times(fastest.seconds / ours.seconds),
    "Peak MB, Deckle / fastest": `${megabytes(ours.peak)} / ${megabytes(fastest.peak)}`,
    [`Output MB, Deckle / ${SIZE_REFERENCE}`]: `${megabytes(ours.bytes)} / ${reference ? megabytes(reference) : "-"}`,
  };
}

/** A row for each half of the documents, and one for both together. */
export function summarise(format, races) {
  const halves = [...new Set(races.map((race) => race.half))];
  const groups = halves.map((half) => [half, races.filter((race) => race.half === half)]);
  if (halves.length > 1) groups.push(["all", races]);

  return groups.map(([half, group]) => {
    const speedUps = group.map(({ ours, fastest }) => fastest.seconds / ours.seconds);
    const total = (pick) => sum(group.map(pick));
    const size =
      total((race) => race.ours.bytes) / total((race) => race.peers[SIZE_REFERENCE]?.bytes);
    return {
      Format: format,
      Documents: `${group.length} (${half})`,
      "Speed-up, geometric mean": times(geometricMean(speedUps)),
      Worst: times(Math.min(...speedUps)),
      Best: times(Math.max(...speedUps)),
      "Deckle, total s": seconds(total((race) => race.ours.seconds)),
      "Fastest peers, total s": seconds(total((race) => race.fastest.seconds)),
      [`Bytes against ${SIZE_REFERENCE}`]: Number.isNaN(size) ? "-" : times(size),
    };
  });
}
