// The kernel's view of running processes, read from /proc.

import { readdirSync, readFileSync } from "node:fs";

/**
 * @typedef {object} ProcessEntry
 * @property {number} pid
 * @property {number} parent
 * @property {number} session
 * @property {string} name the kernel's short name, cut to 15 characters
 * @property {string[]} args
 */

/** The text of /proc/PID/FILE, or "" if the process has gone. */
export function readProc(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch (error) {
    if (error.code === "ENOENT" || error.code === "ESRCH") return "";
    throw error;
  }
}

/** @returns {ProcessEntry | undefined} nothing for a process that has exited, reaped or not */
function describe(pid) {
  const fields = /^\d+ \((.*)\) (\S) (\d+) \d+ (\d+)/s.exec(readProc(pid, "stat"));
  if (!fields || fields[2] === "Z") return undefined;
  const args = readProc(pid, "cmdline").split("\0").slice(0, -1);
  return { pid, parent: Number(fields[3]), session: Number(fields[4]), name: fields[1], args };
}

export function isAlive(pid) {
  return describe(pid) !== undefined;
}

/** @returns {ProcessEntry[]} */
export function allProcesses() {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => describe(Number(name)) ?? []);
}

/** @returns {ProcessEntry[]} `pid` first, then its living descendants */
export function processTree(pid, all = allProcesses()) {
  const tree = all.filter((entry) => entry.pid === pid);
  for (const member of tree) {
    tree.push(...all.filter((entry) => entry.parent === member.pid));
  }
  return tree;
}

/** `RssAnon + RssShmem + VmSwap` in bytes, or 0 if the process has gone. */
export function privateBytes(pid) {
  const rows = readProc(pid, "status").matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s+(\d+) kB/gm);
  return [...rows].reduce((total, row) => total + Number(row[1]) * 1024, 0);
}
