// Samples as the bands of a stacked chart: one for each role, and one for each worker.

import type { Role, Sample } from "../../backend/types";

export const MB = 2 ** 20;
export const ROLES: Role[] = ["app", "webView", "worker", "office"];

export interface Band {
  /** The name of a CSS custom property. */
  color: string;
  bytes(sample: Sample): number;
}

/** Neighbouring workers take turns at two shades. */
export function colorOf(role: Role, position = 0): string {
  return role === "worker" && position % 2 === 1 ? "--role-worker-next" : `--role-${role}`;
}

export function bytesOf(role: Role, sample: Sample): number {
  return role === "worker" ? sample.workers.reduce((sum, bytes) => sum + bytes, 0) : sample[role];
}

export function totalOf(sample: Sample): number {
  return ROLES.reduce((sum, role) => sum + bytesOf(role, sample), 0);
}

/** The bands from the top of the stack to the bottom. */
export function bandsFor(workers: number): Band[] {
  const eachWorker = Array.from({ length: workers }, (_, position) => ({
    color: colorOf("worker", position),
    bytes: (sample: Sample) => sample.workers[position] ?? 0,
  }));
  const whole = (role: Role): Band => ({
    color: colorOf(role),
    bytes: (sample) => bytesOf(role, sample),
  });
  return ROLES.flatMap((role) => (role === "worker" ? eachWorker : whole(role))).reverse();
}

/** For each band, the height of its upper edge at each sample, in MB. */
export function stack(bands: Band[], samples: Sample[]): number[][] {
  return bands.map((_, index) => {
    const below = bands.slice(index);
    return samples.map((sample) => below.reduce((sum, band) => sum + band.bytes(sample), 0) / MB);
  });
}
