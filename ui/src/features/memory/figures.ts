// Memory figures as the panel writes them.

import { megabytes } from "../../locales/format";
import { MB } from "./bands";

/** A difference with its sign. One that would show as 0 has none. */
export function change(bytes: number): string {
  if (Math.abs(bytes) < MB / 20) return megabytes(0);
  return (bytes < 0 ? "−" : "+") + megabytes(Math.abs(bytes));
}
