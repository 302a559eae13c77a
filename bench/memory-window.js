// The window's memory: through a long book, over many cycles, with the panel open, and at rest.
//
// Usage: node bench/memory-window.js FOLDER [book|cycles|panel]...

import { Desktop, sleep } from "../tests/window/harness/index.js";
import { footprint } from "../tests/window/memory/kernel.js";
import * as scenarios from "../tests/window/memory/scenarios.js";
import { open } from "../tests/window/memory/user.js";
import { book, mixture } from "./memory/documents.js";
import { median, table } from "./report.js";

const [corpus, ...chosen] = process.argv.slice(2);
const SIZE = process.env.BENCH_QUICK
  ? { pages: 200, cycles: 40, minutes: 2 }
  : { pages: 850, cycles: 200, minutes: 30 };

const signed = (value) => `${value < 0 ? "" : "+"}${value.toFixed(1)}`;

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

const benchmarks = {
  async book(desktop) {
    const { path, pages } = await book(corpus, desktop.home, SIZE.pages);
    const app = await scenarios.launch(desktop);
    const { empty, peak } = await scenarios.readBook(app, path, pages);
    await sleep(10_000);
    const closed = footprint(app.pid);
    const load = await scenarios.idleLoad(app, 60);
    table(`Paging through a book of ${pages} pages`, [
      { Figure: "Empty window, MB", Measured: empty.toFixed(1) },
      { Figure: "Peak above empty, MB", Measured: signed(peak - empty), Limit: 150 },
      { Figure: "10 s after Ctrl+W, above empty, MB", Measured: signed(closed - empty), Limit: 20 },
      { Figure: "The next idle minute, % of a core", Measured: load.toFixed(2), Limit: 0.5 },
    ]);
  },

  async cycles(desktop) {
    const paths = await mixture(corpus, desktop.home);
    const app = await scenarios.launch(desktop);
    const tell = (readings) =>
      console.error(`Cycle ${readings.length}`, JSON.stringify(readings.at(-1)));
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
  const desktop = await Desktop.start();
  try {
    await benchmarks[name](desktop);
  } finally {
    await desktop.close();
  }
}
