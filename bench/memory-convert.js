// The command line's peak memory on the documents that are hardest on it.

import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { binary } from "../tests/window/harness/index.js";
import { MB } from "../tests/window/memory/kernel.js";
import { measureOrThrow } from "./measure.js";
import { poster, scans } from "./memory/documents.js";
import { table } from "./report.js";

const scratch = mkdtempSync(join(tmpdir(), "deckle-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

async function row(name, path, limit) {
  console.error(`Converting ${name}`);
  const command = (out) => [binary("deckle"), "convert", path, "--jobs", "2", "-o", out];
  const { peak, files } = await measureOrThrow(command, { scratch, quick: true });
  const [fileSize, peakSize] = [statSync(path).size, peak].map((bytes) => (bytes / MB).toFixed(0));
  return {
    Document: name,
    "File, MB": fileSize,
    Images: files.length,
    "Peak, MB": peakSize,
    Limit: limit,
  };
}

const pages = process.env.BENCH_QUICK ? 150 : 600;
table("Peak memory of `deckle convert --jobs 2`, all processes", [
  await row(`${pages} pages, each a different picture`, await scans(scratch, pages), 128),
  await row("One page of 324 megapixels", await poster(scratch), 200),
]);
