// From the drop of a PDF to a full screen of thumbnails, for several builds in turn.
//
// Usage: node bench/full-screen.js PDF BIN_DIR...

import { join, resolve } from "node:path";

import { App, Desktop } from "../tests/window/harness/index.js";
import { started } from "../tests/window/memory/user.js";
import { median, milliseconds, table } from "./report.js";
import { primed, untilStill } from "./stopwatch.js";

const [pdf, ...builds] = process.argv.slice(2).map((path) => resolve(path));
const RUNS = process.env.BENCH_QUICK ? 3 : 9;

async function time(build) {
  const desktop = await Desktop.start();
  try {
    // PDFium is unpacked once for each user, which is not what is being timed.
    await desktop.run(join(build, "deckle"), ["info", pdf]);
    const app = await App.launch(desktop, { path: join(build, "deckle-desktop"), driver: false });
    await started(app);
    await app.dragIn(pdf);
    // The status bar is left out: its total changes by itself.
    const { height, ...bounds } = await app.bounds();
    const drop = await primed(desktop, "mouseup 1");
    return await untilStill(desktop, drop, { ...bounds, height: height - 40 });
  } finally {
    await desktop.close();
  }
}

const times = builds.map(() => []);
for (let run = 0; run < RUNS; run += 1) {
  for (const [index, build] of builds.entries()) times[index].push(await time(build));
}
table(
  "From drop to a full screen of thumbnails",
  builds.map((Build, index) => ({
    Build,
    Median: milliseconds(median(times[index])),
    Fastest: milliseconds(Math.min(...times[index])),
  })),
);
