// Timing a whole process, with the peak memory of its tree and the bytes that it writes.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

import { privateBytes, readProc } from "../tests/window/harness/index.js";
import { median } from "./report.js";

const RUNS = 3;
const QUICK_SECONDS = 1;
const SAMPLE_MILLISECONDS = 20;

/**
 * @typedef {object} Measurement
 * @property {"done" | "stopped" | "failed"} outcome
 * @property {number} seconds
 * @property {number} peak bytes of private memory
 * @property {number} bytes of output
 * @property {string[]} files of output, which last until `out` is used again
 */

/**
 * The median of several runs of `command(out)`, where `out` is an empty folder.
 * A run that takes more than `limit` seconds is stopped.
 *
 * @returns {Promise<Measurement>}
 */
export async function measure(command, { scratch, quick, limit, out = join(scratch, "out") }) {
  const runs = [];
  let spent = 0;
  while (runs.length < RUNS && !(quick && spent > QUICK_SECONDS)) {
    const run = await runOnce(command(out), out, limit);
    if (run.outcome !== "done") return run;
    runs.push(run);
    spent += run.seconds;
  }
  return {
    ...runs.at(-1),
    seconds: median(runs.map((run) => run.seconds)),
    peak: Math.max(...runs.map((run) => run.peak)),
  };
}

/** Like `measure`, for a command without which there is nothing to report. */
export async function measureOrThrow(command, options) {
  const result = await measure(command, options);
  if (result.outcome !== "done") throw new Error(`This failed: ${command("OUT").join(" ")}`);
  return result;
}

async function runOnce([program, ...args], out, limit = Infinity) {
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out);

  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  const child = spawn(program, args, { detached: true, stdio: ["ignore", "ignore", "pipe"] });
  const stop = () => process.kill(-child.pid, "SIGKILL");
  let [peak, errors, stopped] = [0, "", false];
  child.stderr.on("data", (text) => (errors += text));
  process.on("exit", stop);
  const sampler = setInterval(() => {
    peak = Math.max(peak, treeBytes(child.pid));
    if (elapsed() > limit) stopped ||= stop();
  }, SAMPLE_MILLISECONDS);

  const [code] = await once(child, "exit").finally(() => {
    clearInterval(sampler);
    process.off("exit", stop);
  });
  const seconds = elapsed();
  if (stopped) return { outcome: "stopped", seconds: limit };
  if (code !== 0) {
    console.error(`${program} ${args.join(" ")} failed:\n${errors.slice(-500)}`);
    return { outcome: "failed" };
  }

  const paths = readdirSync(out, { recursive: true }).map((name) => join(out, name));
  const files = paths.filter((path) => statSync(path).isFile());
  const bytes = files.reduce((total, path) => total + statSync(path).size, 0);
  return { outcome: "done", seconds, peak, bytes, files };
}

/** Follows the kernel's lists of children, since a scan of all processes would disturb the timing. */
function treeBytes(pid) {
  let threads;
  try {
    threads = readdirSync(`/proc/${pid}/task`);
  } catch {
    return 0;
  }
  return threads
    .flatMap((thread) => readProc(pid, `task/${thread}/children`).match(/\d+/g) ?? [])
    .reduce((total, child) => total + treeBytes(child), privateBytes(pid));
}
