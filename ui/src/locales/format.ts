// Numbers as the current language writes them.

import { language } from "./language.svelte";

/** Making a format costs far more than using one. */
const formats: Record<string, Intl.NumberFormat> = {};

export function number(value: number, digits = 0): string {
  const { current } = language;
  const options = { maximumFractionDigits: digits };
  return (formats[current + digits] ??= new Intl.NumberFormat(current, options)).format(value);
}

/** An English count with its noun: "1 page", "1,200 pages". */
export function plural(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function megabytes(bytes: number): string {
  const value = bytes / 2 ** 20;
  return `${number(value, Math.abs(value) < 10 ? 1 : 0)} MB`;
}
