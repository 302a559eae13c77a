// The guarantee, as scenarios that give figures. The tests run them small and the benchmarks in full.

import { App, sleep, waitFor } from "../harness/index.js";
import { footprint, peakDuring, processorSeconds, resources, rise } from "./kernel.js";
import { close, cycle, open, pageThrough, press, started } from "./user.js";

/** The app as a user runs it, with its empty window at rest. */
export async function launch(desktop) {
  const app = await App.launch(desktop, { driver: false });
  await started(app);
  return app;
}

/** Opens a book, pages through all of it and closes it. Figures are in MB. */
export async function readBook(app, path, pages, atLastPage = async () => {}) {
  // The lowest of a few seconds, because what start-up frees late must not count as credit.
  let empty = Infinity;
  for (let second = 0; second < 4; second += 1) {
    await sleep(1000);
    empty = Math.min(empty, footprint(app.pid));
  }
  const peak = await peakDuring(app.pid, async () => {
    await open(app, path);
    await pageThrough(app, pages);
    await atLastPage();
  });
  // The harder case: with PDFium gone already, no teardown follows the close to tidy up.
  await waitFor("PDFium to be released", () => app.workers().length === 0);
  await close(app);
  return { empty, peak };
}

/** Goes through `paths` again and again, and gives the resources in use after each cycle. */
export async function repeatCycles(app, paths, count, onCycle = () => {}) {
  const readings = [];
  for (let done = 0; done < count; done += 1) {
    await cycle(app, paths[done % paths.length]);
    readings.push(resources(app));
    onCycle(readings);
  }
  return readings;
}

/** Opens the panel and leaves it alone, with a reading every `interval` seconds. */
export async function watchPanel(app, seconds, interval) {
  await press(app, "ctrl+shift+m");
  const readings = [];
  while (readings.length * interval < seconds) {
    await sleep(interval * 1000);
    readings.push(resources(app));
  }
  await press(app, "ctrl+shift+m");
  return readings;
}

/** The share of one core, in percent, that the tree uses while it is left alone. */
export async function idleLoad(app, seconds) {
  const before = processorSeconds(app.pid);
  await sleep(seconds * 1000);
  return (100 * (processorSeconds(app.pid) - before)) / seconds;
}

/** For each resource, how much its trend rises over `readings`. */
export function rises(readings) {
  const riseOf = (name) => [name, rise(readings.map((reading) => reading[name]))];
  return Object.fromEntries(Object.keys(readings[0]).map(riseOf));
}
