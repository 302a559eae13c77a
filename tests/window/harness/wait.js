// Waiting for conditions, so that no test depends on how fast the machine is.

import { setTimeout as sleep } from "node:timers/promises";

export { sleep };

/**
 * Calls `check` until it gives something truthy, and returns that. A `check` that throws counts as
 * "not yet", so it may hold assertions; the last failure is reported if time runs out.
 *
 * @template T
 * @param {string} what completes the sentence "Timed out waiting for ..."
 * @param {() => T | Promise<T>} check
 * @returns {Promise<T>}
 */
export async function waitFor(what, check, { timeout = 90_000, interval = 50 } = {}) {
  const deadline = performance.now() + timeout;
  for (;;) {
    let cause;
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    if (performance.now() > deadline) {
      throw new Error(`Timed out waiting for ${what}`, { cause });
    }
    await sleep(interval);
  }
}
