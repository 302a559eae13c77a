import { expect, test } from "vitest";
import { Queue } from "./queue";

const NEVER = new AbortController().signal;

test("the most urgent job goes first, and one that is aborted while waiting never starts", async () => {
  const queue = new Queue(1);
  const started: string[] = [];
  const add = (name: string, rank: number, signal = NEVER) =>
    queue.run(
      async () => started.push(name),
      () => rank,
      signal,
    );
  const scrolledAway = new AbortController();

  const jobs = [add("near", 9), add("gone", 0, scrolledAway.signal), add("visible", 1)];
  scrolledAway.abort();
  await Promise.allSettled(jobs);
  expect(started).toEqual(["visible", "near"]);
});

test("a job that fails gives its place back", async () => {
  const queue = new Queue(1);
  await expect(
    queue.run(
      () => Promise.reject("no"),
      () => 0,
      NEVER,
    ),
  ).rejects.toBe("no");
  expect(
    await queue.run(
      async () => "yes",
      () => 0,
      NEVER,
    ),
  ).toBe("yes");
});
