// Decks to images, singly and as a folder: Deckle beside plain LibreOffice plus the fastest peer.

import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";

import { soffice } from "../converters.js";
import { measureOrThrow } from "../measure.js";
import { measureDeckle, racePeers, summarise, verdict, warmUp } from "../race.js";
import { megabytes, seconds, sum, table, times } from "../report.js";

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
      races.push({ ...deck, ours, peers, office, renderer, fastest });
    }
  }

  for (const [format, races] of byFormat) table(`Deck to ${format}, in seconds`, races.map(row));
  const summary = [...byFormat].flatMap(([format, races]) => summarise(format, races));
  table("Decks against soffice and the fastest peer for each", summary);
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
