// Errors and warnings in the user's language, by their codes. The type checker requires every code.

import type { Fault, Warning } from "../backend/types";
import * as en from "./faults.en";
import * as ko from "./faults.ko";
import { translations } from "./language.svelte";

export type Explanation = [cause: string, remedy?: string];

/** For each code: its text, or a function from the fields that come with that code. */
type ByCode<Coded extends { code: string }, Text> = {
  [Code in Coded["code"]]: Text | ((coded: Extract<Coded, { code: Code }>) => Text);
};

export type FaultTable = ByCode<Fault, Explanation>;
export type WarningTable = ByCode<Warning, string>;

const faults = translations(en.faults, ko.faults);
const warnings = translations(en.warnings, ko.warnings);

export function explain(fault: Fault): Explanation {
  const text = faults[fault.code] as Explanation | ((fault: Fault) => Explanation) | undefined;
  // Tauri's own refusals are plain strings, with no code.
  return typeof text === "function" ? text(fault) : (text ?? [String(fault)]);
}

export function explainWarning(warning: Warning): string {
  const text = warnings[warning.code] as string | ((warning: Warning) => string);
  return typeof text === "function" ? text(warning) : text;
}

/** What the system or a library said, which is not translated. */
export function technicalDetail(fault: Fault): string | undefined {
  return "reason" in fault ? fault.reason : undefined;
}
