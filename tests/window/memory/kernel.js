// What the kernel says about a tree of processes. Nothing here asks Deckle.

import { readdirSync } from "node:fs";

import { privateBytes, readProc, sleep, waitFor } from "../harness/index.js";

export const MB = 2 ** 20;

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The entries of /proc/PID/FOLDER, or none if the process has gone. */
function entries(pid, folder) {
  try {
    return readdirSync(`/proc/${pid}/${folder}`);
  } catch (error) {
    // A confined worker's descriptors are closed to other processes.
    if (["ENOENT", "ESRCH", "EACCES"].includes(error.code)) return [];
    throw error;
  }
}

/** Follows the kernel's lists of children, which is cheap enough to do many times a second. */
function pids(root) {
  const childrenOf = (thread) => readProc(root, `task/${thread}/children`).match(/\d+/g) ?? [];
  return [root, ...entries(root, "task").flatMap(childrenOf).flatMap(pids)];
}

/** The fields of a `stat` file that follow the program's name. The first is the state. */
const statFields = (pid, file) => readProc(pid, file).split(") ").at(-1).split(" ");

/** The private footprint of the whole tree, in MB. */
export function footprint(root) {
  return sum(pids(root).map(privateBytes)) / MB;
}

/** All that an app could leak. */
export function resources({ pid, desktop }) {
  const tree = pids(pid);
  return {
    memory: sum(tree.map(privateBytes)) / MB,
    descriptors: sum(tree.map((member) => entries(member, "fd").length)),
    threads: sum(tree.map((member) => entries(member, "task").length)),
    files: readdirSync(desktop.tmp, { recursive: true }).length,
  };
}

/** The processor time that the tree has used, its ended children's included. */
export function processorSeconds(root) {
  const TICKS_PER_SECOND = 100;
  const ticks = (pid) => sum(statFields(pid, "stat").slice(11, 15).map(Number));
  return sum(pids(root).map(ticks)) / TICKS_PER_SECOND;
}

/** Runs `work`, and returns the highest footprint that the tree had meanwhile. */
export async function peakDuring(root, work, interval = 25) {
  let peak = 0;
  const timer = setInterval(() => (peak = Math.max(peak, footprint(root))), interval);
  try {
    await work();
  } finally {
    clearInterval(timer);
  }
  return peak;
}

/** Waits until no thread of the tree has wanted a processor for a few frames. */
export function settled(root) {
  const isWorking = (pid) =>
    entries(pid, "task").some((thread) => /[RD]/.test(statFields(pid, `task/${thread}/stat`)[0]));
  const staysQuiet = async () => {
    const tree = pids(root);
    for (let look = 0; look < 4; look += 1) {
      if (tree.some(isWorking)) return false;
      await sleep(12);
    }
    return true;
  };
  return waitFor("the app to come to rest", staysQuiet, { interval: 20 });
}

/** How much a least-squares line through `values` rises from the first to the last. */
export function rise(values) {
  const middle = (values.length - 1) / 2;
  const weighted = sum(values.map((value, index) => value * (index - middle)));
  return (weighted / sum(values.map((_, index) => (index - middle) ** 2))) * (values.length - 1);
}
