// An idle window does no work. This counts wake-ups; the benchmarks measure processor time.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { readProc, sleep, waitFor, writePdf } from "./harness/index.js";
import { onScreen, openWith } from "./steps.js";

/** Any timer that ticks more often than this is caught. */
const STRETCH_MS = 3000;

/**
 * How often each thread that runs Deckle's code has stopped or been interrupted: the main threads
 * and the engine's. WebKit's others look at the system's memory every few seconds.
 */
function switches(app) {
  return app.processes().flatMap(({ pid }) =>
    readdirSync(`/proc/${pid}/task`)
      .map((thread) => ({ thread, status: readProc(pid, `task/${thread}/status`) }))
      .filter(({ thread, status }) => Number(thread) === pid || /^Name:\s+tokio/.test(status))
      .map(({ thread, status }) => [thread, ...status.match(/ctxt_switches:\s+\d+/g)].join(" ")),
  );
}

test("with a document open and nobody at the keys, nothing wakes up", async (t) => {
  const write = (folder) => writePdf(join(folder, "report.pdf"), 3);
  const { app } = await openWith(t, write, { driver: false });
  await onScreen(app, 3);

  await waitFor("a stretch with no wake-up", async () => {
    const before = switches(app);
    await sleep(STRETCH_MS);
    assert.deepEqual(switches(app), before);
    return true;
  });
});
