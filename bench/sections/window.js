// The window, on a private X server: how soon a document first shows, and how soon keys act.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { App, binary, Desktop, pageColor, writePdf } from "../../tests/window/harness/index.js";
import { scrolledFrame } from "../../tests/window/memory/scenarios.js";
import { soffice } from "../converters.js";
import { measureOrThrow } from "../measure.js";
import { geometricMean, median, milliseconds, table, times } from "../report.js";
import { pause, primed, untilColor, untilFilled, untilImage, untilScreenOfThumbnails } from "../stopwatch.js";

/** Colours that neither the interface nor `pageColor` has. */
const [FIRST, ENDING] = [
  [250, 0, 250],
  [0, 250, 250],
];
/** More than any thumbnail covers, and less than half a previewed page. */
const PREVIEW_PIXELS = 50_000;

const writeCover = ({ scratch }) => writePdf(join(scratch, "cover.pdf"), 1, { color: () => FIRST });

/** The median of each figure that `session` returns, each time on a desktop of its own. */
async function medians(session, warmUp, { quick }) {
  const results = [];
  while (results.length < (quick ? 1 : 5)) results.push(await onDesktop(warmUp, session));
  const medianOf = (name) => [name, median(results.map((result) => result[name]))];
  return Object.fromEntries(Object.keys(results[0]).map(medianOf));
}

export async function deckDrops(options) {
  const warmUp = await writeCover(options);
  const [rows, speedUps] = [[], []];
  for (const { name, path, pages } of withPageCounts(options.decks)) {
    console.error(`dropping ${name}`);
    const convert = (out) => soffice([path], options.scratch, out);
    // This makes the profile ready.
    if (rows.length === 0) await measureOrThrow(convert, { ...options, quick: true });
    const office = (await measureOrThrow(convert, options)).seconds * 1000;
    const { deckle } = await medians((desktop) => dropDeck(desktop, path), warmUp, options);
    speedUps.push(office / deckle);
    rows.push({
      Document: `${name} (${pages})`,
      Deckle: milliseconds(deckle),
      "soffice, whole deck": milliseconds(office),
      Sooner: times(office / deckle),
    });
  }
  rows.push({ Document: "Geometric mean", Sooner: times(geometricMean(speedUps)) });
  table("From the drop of a deck to a full screen of thumbnails", rows);
}

export async function windowTimings(options) {
  const warmUp = await writeCover(options);
  const repeat = (session) => medians(session, warmUp, options);

  const firstSights = [];
  for (const [name, path] of await longPdfs(warmUp, options)) {
    console.error(`first sight of ${name}`);
    const result = await repeat((desktop) => pdfFirstSight(desktop, path, warmUp));
    firstSights.push(
      firstSightRow(name, result.deckle, "Evince, launch to first page", result.evince),
    );
  }
  table("From drop to first thumbnail on the screen", firstSights);

  const bySize = [];
  for (const pages of [1000, 10_000]) {
    console.error(`browsing ${pages} pages`);
    const path = await writeBook(options.scratch, pages);
    bySize.push(await repeat((desktop) => browse(desktop, path, pages)));
  }
  const [usual, large] = bySize;
  const rows = Object.keys(usual).map((action) => ({
    Action: action,
    "1,000 pages": milliseconds(usual[action]),
    "10,000 pages": milliseconds(large[action]),
    Growth: times(large[action] / usual[action]),
  }));
  table("From a key to its result on the screen", rows);
}

async function onDesktop(warmUp, session) {
  const desktop = await Desktop.start();
  try {
    // PDFium is unpacked once for each user, which is not what is being timed.
    await desktop.run(binary("deckle"), ["convert", warmUp, "-o", desktop.folder("warm-up")]);
    return await session(desktop);
  } finally {
    await desktop.close();
  }
}

function withPageCounts(documents) {
  return documents.map((source) => {
    const info = execFileSync(binary("deckle"), ["info", "--json", source.path], {
      maxBuffer: 1 << 28,
    });
    return { ...source, pages: JSON.parse(info).pages.length };
  });
}

/** The first and last pages have colours of their own, and only the last has a "z" in its text. */
function writeBook(scratch, pages) {
  return writePdf(join(scratch, `book-${pages}.pdf`), pages, {
    text: (page) => (page === pages ? "zenith" : `Page ${page}`),
    color: (page) => (page === 1 ? FIRST : page > pages - 100 ? ENDING : pageColor(page)),
  });
}

/** A made-up book, and the longest real PDF behind a cover that can be recognised on the screen. */
async function longPdfs(cover, { scratch, pdfs }) {
  const books = [["generated book (1000)", await writeBook(scratch, 1000)]];
  const [longest] = withPageCounts(pdfs).sort((a, b) => b.pages - a.pages);
  if (longest) {
    const path = join(scratch, "covered.pdf");
    execFileSync("mutool", ["merge", "-o", path, cover, longest.path]);
    books.push([`${longest.name} (${longest.pages}) with a cover`, path]);
  }
  return books;
}

function firstSightRow(name, ours, peer, theirs) {
  return {
    Document: name,
    Deckle: milliseconds(ours),
    Peer: peer,
    "Its time": milliseconds(theirs),
    "Deckle's share": (ours / theirs).toFixed(2),
  };
}

async function pdfFirstSight(desktop, path, warmUp) {
  const timeEvince = async (file) => {
    // The clock starts once the process exists, so that the harness's own time is left out.
    const evince = desktop.start("evince", [file]);
    const time = await untilColor(desktop, () => {}, FIRST);
    await evince.stop();
    await pause();
    return time;
  };
  await timeEvince(warmUp);
  const evince = await timeEvince(path);

  const app = await App.launch(desktop);
  return { evince, deckle: await untilColor(desktop, await holdOver(app, path), FIRST) };
}

async function dropDeck(desktop, path) {
  const app = await App.launch(desktop);
  return { deckle: await untilScreenOfThumbnails(app, await holdOver(app, path)) };
}

/** Returns the action that drops the file. */
async function holdOver(app, path) {
  await app.find("button");
  await app.dragIn(path);
  return primed(app.desktop, "mouseup 1");
}

async function browse(desktop, path, pages) {
  const timings = {};
  const key = (name) => primed(desktop, `key --delay 0 ${name}`);

  // Start-up is timed without WebDriver, which would add its own.
  let first;
  const launch = () => (first = desktop.start(binary("deckle-desktop"), [path]));
  timings["Launch with the file, to its first thumbnail"] = await untilColor(
    desktop,
    launch,
    FIRST,
  );
  await first.stop();

  const app = await App.launch(desktop, { args: [path] });
  await app.find(".thumbnail img");
  timings["End, to a screen full of thumbnails"] = await untilFilled(
    desktop,
    await key("End"),
    ENDING,
  );

  await desktop.press("Home", "space");
  const turns = [];
  for (let page = 2; page <= 6; page += 1) {
    turns.push(await untilColor(desktop, await key("Right"), pageColor(page), PREVIEW_PIXELS));
  }
  timings["Turn to a prefetched page"] = median(turns);

  const middle = pages / 2 + 7;
  await desktop.press("ctrl+g");
  await app.find("dialog input");
  await desktop.type(String(middle));
  const jump = await key("Return");
  timings["Jump to a page in the middle"] = await untilColor(desktop, jump, pageColor(middle), PREVIEW_PIXELS);

  await desktop.press("F7");
  await app.find(".caret");
  timings["Select a line"] = await untilImage(app, await key("shift+End"), ".selected-text");
  await desktop.press("Escape");
  timings["Processor time for a scrolled frame"] = await scrolledFrame(app, 200, 20);

  const sharp = ".scroller [data-priority=preview] img";
  timings["Zoom to 100%, sharp"] = await untilImage(app, await key("1"), sharp);
  await desktop.press(...Array(20).fill("plus"), "minus");
  timings["Zoom to 800%, sharp"] = await untilImage(app, await key("plus"), sharp);

  await desktop.press("0", "Escape", "Home", "ctrl+f");
  timings["Search, to a hit on the last page"] = await untilColor(desktop, await key("z"), ENDING);
  return timings;
}
