// The export sheet's presets, and the four ways to give a size.

import type { Size } from "../../backend/types";

export const PRESETS = {
  standard: { dpi: 150 },
  screen: { width: 1920 },
  print: { dpi: 300 },
  vision: { fit: { width: 1568, height: 1568 } },
} satisfies Record<string, Size>;

export type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];

export function presetOf(size: Size): Preset | undefined {
  return PRESET_NAMES.find((name) => JSON.stringify(PRESETS[name]) === JSON.stringify(size));
}

/** Each way, with a figure to start from. */
export const WAYS = {
  dpi: { dpi: 150 },
  width: { width: 1920 },
  height: { height: 1080 },
  fit: { fit: { width: 1920, height: 1080 } },
} satisfies Record<string, Size>;

export type Way = keyof typeof WAYS;

export function wayOf(size: Size): Way {
  return Object.keys(size)[0] as Way;
}
