// The benchmarks' entry point. `cargo xtask bench` builds Deckle, installs the peers and runs this.

import { mkdtempSync, rmSync } from "node:fs";
import { cpus, availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";

import { readOptions } from "./options.js";
import { decks } from "./sections/decks.js";
import { memory } from "./sections/memory.js";
import { outputs } from "./sections/outputs.js";
import { pdf } from "./sections/pdf.js";
import { scaling } from "./sections/scaling.js";
import { deckDrops, windowTimings } from "./sections/window.js";

const SECTIONS = { pdf, decks, outputs, drops: deckDrops, scaling, window: windowTimings, memory };

const options = readOptions(Object.keys(SECTIONS));
const scratch = mkdtempSync(join(tmpdir(), "bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

console.log(`Measured on ${availableParallelism()} cores of ${cpus()[0].model}.`);
for (const name of options.sections) {
  const start = performance.now();
  try {
    await SECTIONS[name]({ ...options, scratch });
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
  console.error(`The ${name} section took ${Math.round((performance.now() - start) / 1000)} s.`);
}
