import { expect, test } from "vitest";
import { bandsFor, MB, stack, totalOf } from "./bands";

test("each worker has a band, and the top edge is the total", () => {
  const idle = { at: 0, app: 10 * MB, webView: 20 * MB, workers: [], office: 0 };
  const busy = { ...idle, at: 1, workers: [3 * MB, 4 * MB], office: 50 * MB };

  expect(stack(bandsFor(2), [idle, busy])).toEqual([
    [30, 87],
    [30, 37],
    [30, 33],
    [30, 30],
    [10, 10],
  ]);
  expect(totalOf(busy)).toBe(87 * MB);
});
