// The window's memory: through a long book and a long day, over many cycles, with the panel open, and at rest.
//
// Usage: node bench/memory-window.js FOLDER [book|book4k|day|frames|cycles|panel]...

import { join } from "node:path";

import { App, Desktop, sleep, writePdf } from "../tests/window/harness/index.js";
import { footprint } from "../tests/window/memory/kernel.js";
import * as scenarios from "../tests/window/memory/scenarios.js";
import { open, present, press } from "../tests/window/memory/user.js";
import { book, mixture } from "./memory/documents.js";
import { median, table } from "./report.js";

const [corpus, ...chosen] = process.argv.slice(2);
const SIZE = process.env.BENCH_QUICK
  ? { pages: 200, cycles: 40, minutes: 2 }
  : { pages: 850, cycles: 200, minutes: 30 };

const FOUR_K = { width: 1920, height: 1080, scale: 2 };
const SCREENS = { book4k: FOUR_K, frames: FOUR_K };

const signed = (value) => `${value < 0 ? "" : "+"}${value.toFixed(1)}`;

const tell = (readings) => console.error(readings.length, JSON.stringify(readings.at(-1)));

/** The medians of the four quarters of a run, and the trend after the first, which is warm-up. */
function trendTable(title, readings) {
  const length = Math.floor(readings.length / 4);
  const quarters = [0, 1, 2, 3].map((index) =>
    readings.slice(index * length, (index + 1) * length),
  );
  const trend = scenarios.rises(readings.slice(length));
  const names = {
    memory: "Memory, MB",
    descriptors: "Descriptors",
    threads: "Threads",
    files: "Temporary files",
  };
  const row = ([key, name]) => {
    const middle = (quarter) => Number(median(quarter.map((reading) => reading[key])).toFixed(1));
    const medians = quarters.map((quarter, index) => [`Quarter ${index + 1}`, middle(quarter)]);
    return {
      Resource: name,
      ...Object.fromEntries(medians),
      "Trend over 2 to 4": signed(trend[key]),
    };
  };
  table(title, Object.entries(names).map(row));
}

async function readBook(desktop, { where, maximised, mostAtPeak, mostLeft }) {
  const { path, pages } = await book(corpus, desktop.home, SIZE.pages);
  const app = await scenarios.launch(desktop, { maximised });
  const { empty, peak } = await scenarios.readBook(app, path, pages, () => present(app, 20));
  await sleep(10_000);
  const left = footprint(app.pid) - empty;
  const load = await scenarios.idleLoad(app, 60);
  table(`Paging through a book of ${pages} pages and presenting 20, ${where}`, [
    { Figure: "Empty window, MB", Measured: empty.toFixed(1) },
    { Figure: "Peak above empty, MB", Measured: signed(peak - empty), Limit: mostAtPeak },
    { Figure: "10 s after Ctrl+W, above empty, MB", Measured: signed(left), Limit: mostLeft },
    { Figure: "The next idle minute, % of a core", Measured: load.toFixed(2), Limit: 0.5 },
  ]);
}

const benchmarks = {
  book: (desktop) => readBook(desktop, { where: "at 1200 x 800", mostAtPeak: 100, mostLeft: 10 }),

  book4k: (desktop) =>
    readBook(desktop, { where: "maximised at 4K", maximised: true, mostAtPeak: 170, mostLeft: 20 }),

  async day(desktop) {
    const paths = await mixture(corpus, desktop.home);
    const kept = await writePdf(join(desktop.home, "kept.pdf"), 40);
    const app = await scenarios.launch(desktop);
    const readings = await scenarios.longDay(app, kept, paths, SIZE.cycles, tell);
    const title = `${SIZE.cycles} documents opened, previewed and closed beside one that stays open`;
    trendTable(title, readings);
    const growth = signed(readings.at(-1).memory - readings[9].memory);
    table("Growth", [{ Figure: "From the tenth to the last, MB", Measured: growth, Limit: 5 }]);
  },

  async frames(desktop) {
    const { path } = await book(corpus, desktop.home, SIZE.pages);
    const app = await App.launch(desktop, { args: [path] });
    await app.maximise();
    await app.find(".thumbnail img");
    const measure = async (View) => {
      const time = await scenarios.scrolledFrame(app, 200, 20);
      return { View, "Processor time, ms": time.toFixed(1), Limit: 25 };
    };
    const grid = await measure("Grid");
    await press(app, "Home", "space", "1");
    table("A frame scrolled by 20 px, maximised at 4K", [grid, await measure("Page, at 100%")]);
  },

  async cycles(desktop) {
    const paths = await mixture(corpus, desktop.home);
    const app = await scenarios.launch(desktop);
    const readings = await scenarios.repeatCycles(app, paths, SIZE.cycles, tell);
    trendTable(`${SIZE.cycles} cycles of open, browse, export and close`, readings);
  },

  async panel(desktop) {
    const [path] = await mixture(corpus, desktop.home);
    const app = await scenarios.launch(desktop);
    await open(app, path);
    const readings = await scenarios.watchPanel(app, SIZE.minutes * 60, 5);
    trendTable(`${SIZE.minutes} minutes with the panel open`, readings);
  },
};

for (const name of chosen.length > 0 ? chosen : Object.keys(benchmarks)) {
  console.error(`Memory of the window: ${name}`);
  const desktop = await Desktop.start(SCREENS[name]);
  try {
    await benchmarks[name](desktop);
  } finally {
    await desktop.close();
  }
}
