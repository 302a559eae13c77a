// A long-running program that the harness started and is sure to end: `Program`.

import { spawn } from "node:child_process";
import { once } from "node:events";

import { allProcesses, isAlive, processTree } from "./proc.js";
import { waitFor } from "./wait.js";

export class Program {
  /** Everything it has printed so far. */
  stdout = "";
  stderr = "";

  /** @param {{ env: NodeJS.ProcessEnv, cwd?: string }} options */
  constructor(command, args, { env, cwd }) {
    // The death signal covers a test runner that is killed before it can tear down. `detached`
    // starts a session, by which even orphaned descendants can be found later.
    const child = spawn("setpriv", ["--pdeathsig", "TERM", command, ...args], {
      env,
      cwd,
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    child.stdout.setEncoding("utf8").on("data", (text) => (this.stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (this.stderr += text));
    this.command = command;
    this.pid = child.pid;
    /** @type {Promise<{ code: number | null, signal: string | null }>} */
    this.exited = once(child, "exit").then(([code, signal]) => ({ code, signal }));
  }

  /** Waits until `check` gives something truthy, and fails at once if the program exits first. */
  async until(what, check, options) {
    const gone = Symbol("gone");
    const result = await waitFor(
      what,
      async () => (await check()) || (!isAlive(this.pid) && gone),
      options,
    );
    if (result === gone) throw new Error(`${this.command} exited before ${what}:\n${this.stderr}`);
    return result;
  }

  /** Waits for standard output to match `pattern`, and returns the match. */
  printed(pattern) {
    return this.until(`it printed ${pattern}`, () => pattern.exec(this.stdout), { interval: 10 });
  }

  /** Ends the program and all that it started. `signal` goes to the program alone, first. */
  async stop(signal = "SIGKILL") {
    if (this.#stopped) return;
    const doomed = new Set(this.#family());
    if (doomed.has(this.pid)) kill(this.pid, signal);
    await this.exited;
    await waitFor(`the children of ${this.command} to end`, () => {
      const left = [...doomed, ...this.#family()].filter(isAlive);
      left.forEach((pid) => kill(pid, "SIGKILL"));
      return left.length === 0;
    });
    this.#stopped = true;
  }

  #stopped = false;

  #family() {
    const all = allProcesses();
    return all
      .filter((entry) => entry.session === this.pid)
      .flatMap((entry) => processTree(entry.pid, all))
      .map((entry) => entry.pid);
  }
}

function kill(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}
