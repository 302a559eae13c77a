// Decks to images, singly and as a folder: Deckle beside plain LibreOffice plus the fastest peer,
// and beside betteroffice-pptx.

import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";

import { betterOffice, soffice } from "../converters.js";
import { measure, measureOrThrow } from "../measure.js";
import { measureDeckle, racePeers, summarise, verdict, warmUp } from "../race.js";
import { geometricMean, megabytes, seconds, sum, table, timeOf, times } from "../report.js";

export async function decks(options) {
  if (options.decks.length === 0) return console.error(`No deck was chosen in ${options.folder}.`);
  await warmUp(options);
  // This makes the profile ready.
  await convert([options.decks[0].path], options);

  const byFormat = new Map(options.formats.map((format) => [format, []]));
  for (const deck of options.decks) {
    console.error(deck.name);
    const office = await convert([deck.path], options);
    for (const [format, races] of byFormat) {
      const { peers, fastest: renderer } = await racePeers(office.files[0], format, options);
      const ours = await measureDeckle(deck.path, format, renderer.files.length, options);
      const fastest = {
        seconds: office.seconds + renderer.seconds,
        peak: Math.max(office.peak, renderer.peak),
      };
      const direct =
        format === "png" ? await measure(betterOffice(deck.path, options.scratch), options) : null;
      races.push({ ...deck, ours, peers, office, renderer, fastest, direct });
    }
  }

  for (const [format, races] of byFormat) table(`Deck to ${format}, in seconds`, races.map(row));
  const summary = [...byFormat].flatMap(([format, races]) => summarise(format, races));
  table("Decks against soffice and the fastest peer for each", summary);
  if (byFormat.has("png")) againstBetterOffice(byFormat.get("png"));
  await wholeFolder(byFormat, options);
}

function convert(paths, options) {
  const out = join(options.scratch, "converted");
  return measureOrThrow(() => soffice(paths, options.scratch, out), { ...options, out });
}

function row(race) {
  return {
    Document: `${race.name} (${race.ours.files.length})`,
    Deckle: seconds(race.ours.seconds),
    soffice: seconds(race.office.seconds),
    "then the fastest peer": `${seconds(race.renderer.seconds)} (${race.renderer.name})`,
    ...verdict(race),
  };
}

/** It writes PNG alone. A deck that it cannot draw is listed, and left out of the mean. */
function againstBetterOffice(races) {
  const speedUp = ({ direct, ours }) => direct.seconds / ours.seconds;
  const done = races.filter(({ direct }) => direct.outcome === "done");
  const rows = races.map((race) => ({
    Document: `${race.name} (${race.ours.files.length})`,
    Deckle: seconds(race.ours.seconds),
    "betteroffice-pptx": timeOf(race.direct),
    "Speed-up": done.includes(race) ? times(speedUp(race)) : "",
    "Peak MB, Deckle": megabytes(race.ours.peak),
    "Peak MB, betteroffice-pptx": done.includes(race) ? megabytes(race.direct.peak) : "",
  }));
  rows.push({
    Document: "Geometric mean",
    "Speed-up": times(geometricMean(done.map(speedUp))),
    "Peak MB, Deckle": megabytes(geometricMean(races.map(({ ours }) => ours.peak))),
    "Peak MB, betteroffice-pptx": megabytes(geometricMean(done.map(({ direct }) => direct.peak))),
  });
  table("Deck to png against betteroffice-pptx, in seconds", rows);
}

/** The peers get one soffice for all the decks, then whichever renderer was fastest for each. */
async function wholeFolder(byFormat, options) {
  console.error("all the decks as a folder");
  const folder = join(options.scratch, "decks");
  mkdirSync(folder);
  const copies = options.decks.map((deck, index) => {
    const copy = join(folder, `${index + 1}.pptx`);
    copyFileSync(deck.path, copy);
    return copy;
  });
  const office = await convert(copies, options);

  const rows = [];
  for (const [format, races] of byFormat) {
    const images = sum(races.map((race) => race.ours.files.length));
    const ours = await measureDeckle(folder, format, images, options);
    const rendering = sum(races.map((race) => race.renderer.seconds));
    rows.push({
      Format: format,
      Slides: images,
      Deckle: seconds(ours.seconds),
      "One soffice": seconds(office.seconds),
      "then the fastest peers": seconds(rendering),
      "Speed-up": times((office.seconds + rendering) / ours.seconds),
      "Peak MB, Deckle / soffice": `${megabytes(ours.peak)} / ${megabytes(office.peak)}`,
    });
  }
  table(`A folder of ${copies.length} decks, in seconds`, rows);
}
