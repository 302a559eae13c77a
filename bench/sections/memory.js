// The memory benchmarks. Each `bench/memory*.js` is a program that prints its own tables.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

import { repository } from "../../tests/window/harness/index.js";

export function memory({ folder, quick }) {
  const bench = join(repository, "bench");
  const env = { ...process.env, ...(quick && { BENCH_QUICK: "1" }) };
  for (const name of readdirSync(bench).filter((name) => /^memory.*\.js$/.test(name))) {
    execFileSync(process.execPath, [join(bench, name), folder], { env, stdio: "inherit" });
  }
}
