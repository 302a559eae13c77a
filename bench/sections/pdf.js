// PDFs to images: Deckle beside each peer, and beside PDFium's bare render time.

import { compareWithFloor } from "../floor.js";
import { measureDeckle, racePeers, summarise, verdict, warmUp } from "../race.js";
import { table, timeOf } from "../report.js";

export async function pdf(options) {
  if (options.pdfs.length === 0) return console.error(`No PDF was chosen in ${options.folder}.`);
  await warmUp(options);

  const byFormat = new Map();
  for (const format of options.formats) {
    const races = [];
    for (const source of options.pdfs) {
      console.error(`${source.name} to ${format}`);
      const { peers, fastest } = await racePeers(source.path, format, options);
      const ours = await measureDeckle(source.path, format, fastest.files.length, options);
      races.push({ ...source, ours, peers, fastest });
    }
    table(`PDF to ${format}, in seconds`, races.map(row));
    byFormat.set(format, races);
  }

  const summary = [...byFormat].flatMap(([format, races]) => summarise(format, races));
  table("PDFs against the fastest peer for each", summary);
  await compareWithFloor(byFormat, options);
}

function row(race) {
  const peers = Object.entries(race.peers).map(([name, result]) => [name, timeOf(result)]);
  return {
    Document: `${race.name} (${race.ours.files.length})`,
    Deckle: timeOf(race.ours),
    ...Object.fromEntries(peers),
    ...verdict(race),
  };
}
