// What is chosen on the export sheet, and the options that it comes to.

import type { ExportOptions } from "../../backend/types";

export const KINDS = ["images", "long", "sheet", "pdf", "pictures"] as const;
export type Kind = (typeof KINDS)[number];

/** A choice that does not apply to the kind is kept, so that it is back when the kind is. */
export interface Draft extends ExportOptions {
  kind: Kind;
  columns: number;
}

const SHEET_COLUMNS = 4;

/** Each choice that nobody expects to find still made for another document, as it is when unmade. */
const UNUSUAL = {
  pages: null,
  sheet: null,
  handout: null,
  pictures: false,
  crop: null,
  trim: false,
  rotate: 0,
  pad: false,
  gray: false,
  mono: false,
  transparent: false,
  noAnnotations: false,
  includeHidden: false,
  builds: false,
  notes: false,
} satisfies Partial<ExportOptions>;

export function draftOf(options: ExportOptions): Draft {
  const { sheet } = options;
  const kind = sheet === null ? "images" : sheet === 1 ? "long" : "sheet";
  return { ...options, kind, columns: sheet !== null && sheet > 1 ? sheet : SHEET_COLUMNS };
}

/** What is worth remembering for every document. */
export function usualOf(draft: Draft): ExportOptions {
  const format = draft.format === "tiff" ? "png" : draft.format;
  return optionsOf({ ...draft, ...UNUSUAL, kind: "images", format }, false);
}

/** Which choices apply. */
export function offers({ kind, format, size, mono }: Draft) {
  const pixels = kind !== "pdf" && kind !== "pictures";
  const looseFiles = pixels && format !== "tiff";
  return {
    pixels,
    pages: kind !== "pictures",
    /** Text, notes and names, which need a folder or an archive. */
    looseFiles,
    zip: looseFiles || kind === "pictures",
    quality: pixels && (format === "jpeg" || format === "webp"),
    mono: pixels && (format === "png" || format === "tiff"),
    transparent: pixels && format !== "jpeg" && !(mono && format !== "webp"),
    pad: pixels && size !== null && "fit" in size,
  };
}

export function optionsOf(draft: Draft, hasDecks: boolean): ExportOptions {
  const { kind, columns, ...chosen } = draft;
  const has = offers(draft);
  const handout = chosen.handout === "notes" && !hasDecks ? null : chosen.handout;
  return {
    ...chosen,
    format: has.pixels ? chosen.format : kind === "pdf" ? "pdf" : "png",
    sheet: kind === "long" ? 1 : kind === "sheet" ? columns : null,
    handout: kind === "pdf" ? handout : null,
    pictures: kind === "pictures",
    size: has.pixels ? chosen.size : null,
    crop: has.pixels ? chosen.crop : null,
    trim: has.pixels && chosen.trim,
    pad: has.pad && chosen.pad,
    gray: has.pixels && chosen.gray,
    mono: has.mono && chosen.mono,
    transparent: has.transparent && chosen.transparent,
    builds: has.pages && chosen.builds,
    text: has.looseFiles && chosen.text,
    notes: has.looseFiles && chosen.notes && hasDecks,
    name: has.looseFiles ? chosen.name : null,
    zip: has.zip && chosen.zip,
  };
}
