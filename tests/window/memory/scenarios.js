// The guarantee, as scenarios that give figures. The tests run them small and the benchmarks in full.

import { App, sleep, waitFor } from "../harness/index.js";
import { footprint, peakDuring, processorSeconds, resources, rise, settled } from "./kernel.js";
import { close, cycle, open, pageThrough, press, started, visit } from "./user.js";

/** The app as a user runs it, with its empty window at rest. */
export async function launch(desktop, { maximised = false } = {}) {
  const app = await App.launch(desktop, { driver: false });
  if (maximised) await app.maximise();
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

/** Keeps `kept` open while `count` others come and go, and gives the resources after each. */
export async function longDay(app, kept, paths, count, onVisit = () => {}) {
  await open(app, kept);
  const readings = [];
  for (let done = 0; done < count; done += 1) {
    await visit(app, paths[done % paths.length], kept);
    await waitFor("PDFium to be released", () => app.workers().length === 0);
    await settled(app.pid);
    readings.push(resources(app));
    onVisit(readings);
  }
  return readings;
}

/** Milliseconds of the tree's processor time for each frame of scrolling. It needs WebDriver. */
export async function scrolledFrame(app, frames, pixelsPerFrame) {
  await settled(app.pid);
  const before = processorSeconds(app.pid);
  await app.evaluate(
    async (frames, step) => {
      const content = document.querySelector('[data-focus="content"]');
      for (let frame = 0; frame < frames; frame += 1) {
        content.scrollTop += step;
        await new Promise(requestAnimationFrame);
      }
    },
    frames,
    pixelsPerFrame,
  );
  return (1000 * (processorSeconds(app.pid) - before)) / frames;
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
