// The memory panel, through the real window and against the kernel's own figures.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  answerFileDialog,
  privateBytes,
  readProc,
  seriousFindings,
  waitFor,
  writePdf,
} from "./harness/index.js";
import { footprint, MB } from "./memory/kernel.js";
import {
  clickButton,
  closeLast,
  drawn,
  eventually,
  exported,
  openSheet,
  openWith,
  readSettings,
  textOf,
} from "./steps.js";

const part = (name) => `.memory-panel [data-part="${name}"]`;
const HOLD = `${part("manager")} input`;

/** The app with a document open and browsed, PDFium released again, and the panel showing. */
async function openPanel(t) {
  const write = (folder) => writePdf(join(folder, "salaries.pdf"), 12);
  const { app, folder } = await openWith(t, write);
  await drawn(app, 1);
  await app.click('.memory-status[data-state="released"]');
  await app.find(part("headline"));
  return { app, folder };
}

async function hold(app) {
  await app.click(HOLD);
  await app.find(`${part("manager")} li`, "Hold");
  await app.find('tbody[data-role="worker"]');
}

/** The numbers in an element's text, as the panel wrote them. */
async function numbersIn(app, selector) {
  const text = await app.evaluate((element) => element.textContent, await app.find(selector));
  return text.match(/\d[\d.]*/g).map(Number);
}

/** `shown` is rounded for display, which alone is more than 5% of a small figure. */
function assertNear(what, shown, real) {
  const rounding = shown < 10 ? 0.05 : 0;
  const isNear = Math.abs(shown - real) <= real * 0.05 + rounding;
  assert.ok(isNear, `${what}: the panel says ${shown} MB and the kernel ${real} MB`);
}

test("every figure is within 5% of the kernel's", async (t) => {
  const { app } = await openPanel(t);
  await hold(app);
  await clickButton(app, "Details", part("processes"));

  const kilobytes = (pid, file, field) =>
    Number(new RegExp(`^${field}:\\s+(\\d+)`, "m").exec(readProc(pid, file))[1]);
  const readRows = () =>
    [...document.querySelectorAll("tbody[data-pid]")].map((row) => ({
      pid: Number(row.dataset.pid),
      ...Object.fromEntries(
        [...row.querySelectorAll("[data-figure]")].map((cell) => [
          cell.dataset.figure,
          parseFloat(cell.textContent),
        ]),
      ),
    }));
  const pids = (processes) => processes.map(({ pid }) => pid).sort();

  await waitFor("the panel and the kernel to agree", async () => {
    const rows = await app.evaluate(readRows);
    assert.deepEqual(pids(rows), pids(app.processes()));
    for (const { pid, ...shown } of rows) {
      assertNear("footprint", shown.footprint, privateBytes(pid) / MB);
      assertNear("frames", shown.frames || 0, kilobytes(pid, "status", "RssShmem") / 1024);
      assertNear("RSS", shown.rss, kilobytes(pid, "status", "VmRSS") / 1024);
      assertNear("peak", shown.peak, kilobytes(pid, "status", "VmHWM") / 1024);
      assertNear("PSS", shown.pss, kilobytes(pid, "smaps_rollup", "Pss") / 1024);
    }
    const [total] = await numbersIn(app, `${part("headline")} strong`);
    assertNear("total", total, footprint(app.pid));
    return true;
  });
  assert.deepEqual(await seriousFindings(app), []);

  await app.press("ctrl+shift+m");
  await waitFor("the status bar to agree with the panel closed", async () => {
    assertNear("status", (await numbersIn(app, ".memory-status")).at(-1), footprint(app.pid));
    return true;
  });
});

test("Hold and keep-warm are leases, and Free now drops them step by step", async (t) => {
  const { app } = await openPanel(t);
  await hold(app);
  await app.find(".memory-status", "1 lease");
  await app.evaluate(
    (select) => {
      select.value = "300";
      select.dispatchEvent(new Event("change", { bubbles: true }));
    },
    await app.find(`${part("manager")} select`),
  );
  await app.find(`${part("manager")} li`, "Keep warm");
  await app.find(".memory-status", "2 leases");
  assert.equal(app.workers().length, 1);

  await clickButton(app, "Free now");

  const [before, after] = await numbersIn(app, ".freed");
  assert.ok(before > 0 && after > 0);
  assert.deepEqual(app.workers(), []);
  await app.find(`${HOLD}:not(:checked)`);
  assert.equal((await numbersIn(app, '[data-cache="images"] p'))[0], 0);
  const [, held] = await numbersIn(app, `${part("release")} p`);
  const changes = await app.evaluate(() =>
    [...document.querySelectorAll('[data-step] [data-figure="change"]')].map((cell) =>
      parseFloat(cell.textContent.replace("−", "-")),
    ),
  );
  assert.equal(changes.length, 4);
  assert.ok(Math.abs(changes.reduce((left, change) => left + change, held)) < 0.3, `${changes}`);
});

test("the trade-off and the baseline reach a report that names no file", async (t) => {
  const { app, folder } = await openPanel(t);
  await clickButton(app, "Set baseline");
  await app.find(part("headline"), "since the baseline");
  await hold(app);

  await clickButton(app, "Measure");
  await app.find(part("trade-off"), "Releasing gives back");
  await app.find(`${HOLD}:checked`);

  const path = join(folder, "report.json");
  await clickButton(app, "Export report");
  await answerFileDialog(app.desktop, path);
  const report = await waitFor("the report", () => JSON.parse(readFileSync(path, "utf8")));
  assert.doesNotMatch(JSON.stringify(report), /salaries|\//);
  assert.equal(report.tradeOff.released.idleBytes, 0);
  assert.ok(report.tradeOff.held.idleBytes > MB);
  assert.ok(report.baseline.total > 0);
  assert.ok(report.timeline.samples.some(({ workers }) => workers.length > 0));
});

test("the timeline zooms and pauses by keyboard", async (t) => {
  const { app } = await openPanel(t);
  const use = async (label) => {
    await app.evaluate((button) => button.focus(), await app.find(`[aria-label="${label}"]`));
    await app.press("Return");
  };
  await app.find('.chart[aria-label*="over 60 s"] canvas');

  await use("Zoom out");
  await app.find('.chart[aria-label*="over 5 min"]');

  // A pause keeps whatever is shown, and late thumbnails may have started a worker again.
  const workers = async () => (await numbersIn(app, `${part("timeline")} [data-role="worker"]`))[0];
  await waitFor("no worker on the timeline", async () => {
    return app.workers().length === 0 && (await workers()) === 0;
  });
  await use("Pause");
  await app.find('[aria-label="Resume"]');
  await hold(app);
  assert.equal(await workers(), 0);

  await use("Resume");
  await waitFor("the worker to be on the timeline", async () => (await workers()) > 0);
});

test("marks and the list say what happened, to which document and where memory settled", async (t) => {
  const { app, folder } = await openPanel(t);
  await app.find(`${part("settled")} [data-mark="open"]`, "salaries.pdf");
  const release = await app.find(`${part("timeline")} [data-mark="release"]`);
  await app.evaluate((mark) => mark.dispatchEvent(new MouseEvent("mouseenter")), release);
  assert.match(
    await textOf(app, ".told"),
    /Release · Browsing · salaries\.pdf · held for [\d.]+ s/,
  );

  await app.press("ctrl+w");
  await app.find(`${part("timeline")} [data-mark="close"]`);
  await app.find(`${part("settled")} [data-mark="close"]`, "MB");
  await app.drop(join(folder, "salaries.pdf"));
  await drawn(app, 1);
  await app.press("ctrl+w");
  await app.find(part("settled"), "to the last of 2 closes");
  await waitFor("the list to agree with the kernel", async () => {
    const [total] = await numbersIn(app, `${part("settled")} tbody td:last-child`);
    assertNear("settled", total, footprint(app.pid));
    return true;
  });

  await app.evaluate((list) => list.focus(), await app.find(`${part("timeline")} [role=listbox]`));
  await app.press("Home");
  await app.find(".told", "Opened · salaries.pdf");
  assert.deepEqual(await seriousFindings(app), []);
});

test("the panel is resized by its edge, and a reader's status bar has no leases", async (t) => {
  const { app } = await openPanel(t);
  await hold(app);
  const edge = await app.pointOf('.memory-panel [role="separator"]');
  await app.desktop.moveTo(edge);
  await app.desktop.xdotool("mousedown", 1, "mousemove_relative", "--", -100, 0, "mouseup", 1);
  await eventually(app, 480, () => document.querySelector(".memory-panel").offsetWidth);
  await waitFor("the width to be saved", () => {
    return readSettings(app.desktop).preferences.memoryWidth === 480;
  });

  await app.press("ctrl+shift+m");
  await app.find('.memory-status[data-state="ready"]', "Memory");
  assert.doesNotMatch(await textOf(app, "footer"), /lease|PDFium/);
});

test("closing the last document keeps the web view, and a finished export's report", async (t) => {
  const { app } = await openPanel(t);
  await app.evaluate((bytes) => void (window.ballast = new Uint8Array(bytes).fill(1)), 64 * MB);
  await openSheet(app);
  await app.press("Return");
  await exported(app);

  await closeLast(app);

  await app.find(`${part("settled")} [data-mark="close"]`, "MB");
  await exported(app);
  assert.equal(await app.evaluate(() => window.ballast.length), 64 * MB);
});
