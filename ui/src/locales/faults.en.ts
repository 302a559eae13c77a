// Errors and warnings in English. Remedies name the window's controls, not the command line's.

import type { Limit } from "../backend/types";
import type { FaultTable, WarningTable } from "./faults";
import { number } from "./format";

const LIMITS: Record<Limit, string> = {
  "file-size": "The file is larger than Deckle can open.",
  pages: "The document has more pages than Deckle can open.",
  "unpacked-size": "Unpacked, the deck is larger than Deckle can open.",
  "xml-size": "A part of the deck is larger than Deckle can open.",
  "pdf-size": "On this system, Deckle reads PDFs of up to 4 GiB.",
  "xml-depth": "The deck's XML is nested more deeply than Deckle can read.",
};
const SAVE_AGAIN = "Download or save it again.";
const SAVE_AS_PDF = "Save it as a PDF first.";
const OTHER_FOLDER = "Choose another folder.";
const INSTALL = "Install it from libreoffice.org or your system's software store, then try again.";
const MORE_TIME = "To export it, raise the time limit under More options.";

export const faults: FaultTable = {
  "not-found": ["The file is no longer there.", "It may have been moved, renamed or deleted."],
  unreadable: ["The file cannot be read.", "Check that you have permission to open it."],
  "no-documents": ["The folder holds no PDF or slide deck."],
  "empty-file": ["The file is empty.", SAVE_AGAIN],
  "web-page": [
    "This is a web page, not a PDF or a slide deck.",
    "The download probably gave a sign-in page. Download it again.",
  ],
  "text-document": ["This is a text document, not a PDF or a slide deck.", SAVE_AS_PDF],
  spreadsheet: ["This is a spreadsheet, not a PDF or a slide deck.", SAVE_AS_PDF],
  unsupported: ({ found }) => [
    `This is ${found ? `a ${found} file, ` : ""}not a PDF or a slide deck.`,
    "Deckle opens PDF, PowerPoint and OpenDocument presentations.",
  ],
  damaged: ["The file is damaged or incomplete.", SAVE_AGAIN],
  "no-pages": ["The PDF has no pages."],
  "no-slides": ["The deck has no slides."],
  "password-needed": ["It is protected by a password.", "Unlock it first."],
  "password-wrong": ["The password is wrong."],
  "unsupported-encryption": ({ scheme }) => [
    `Deckle cannot open this kind of encryption (${scheme}).`,
    "Save a copy as PPTX or PDF without it.",
  ],
  "dynamic-xfa": [
    "This is a dynamic XFA form, which has no pages of its own.",
    "Open it in Adobe Reader and print it to a PDF.",
  ],
  portfolio: ({ files }) => [
    "This is a PDF portfolio, a container for other files.",
    `Save them from a PDF reader and open them here: ${files.join(", ")}`,
  ],
  "source-changed": ["The file changed while it was being read.", "Try again once it is saved."],
  "over-limit": ({ limit }) => [LIMITS[limit]],
  "too-many-pixels": ({ pixels }) => [
    `${pixels.width} × ${pixels.height} px is past the limit of one gigapixel.`,
    "Choose a smaller size.",
  ],
  "too-large-for-format": ({ pixels, format, most }) => [
    `${pixels.width} × ${pixels.height} px is too large for ${format.toUpperCase()}, which allows ${number(most)} on a side.`,
    "Choose PNG or a smaller size.",
  ],
  "bad-range": ({ text }) => [`“${text}” is not a page or a range.`, "Write it like 1, 3-5, 8-"],
  "page-past-end": ({ page, count }) => [`There is no page ${page}: the last is ${count}.`],
  "only-hidden": ["Every slide asked for is hidden.", "Include hidden slides to export them."],
  "bad-template": ({ text }) => [
    `The file name cannot be used, because of “${text}”.`,
    "It needs {page}, and no slashes.",
  ],
  "bad-option": ({ option, value }) => [`${value} is not a usable ${option}.`],
  "transparent-jpeg": ["JPEG cannot be transparent.", "Choose PNG or WebP."],
  "options-clash": ({ option, other }) => [`${option} cannot be used with ${other}.`],
  "option-needs": ({ option, other }) => [`${option} needs ${other}.`],
  "crop-outside-page": ["The region lies outside this page."],
  "several-files": ({ count }) => [`This would make ${count} files, where one is needed.`],
  "tiff-too-large": ["A TIFF file holds 4 GiB at most.", "Choose a smaller size or fewer pages."],
  exists: ({ path }) => [`${path} already exists.`],
  "would-replace-source": ({ path }) => [`${path} is one of the documents.`, OTHER_FOLDER],
  "disk-full": ["The disk is full.", "Free some space, or choose a folder on another disk."],
  "write-failed": ({ path }) => [`${path} could not be written.`, OTHER_FOLDER],
  "pdfium-unavailable": ["The renderer could not be started.", "Run “deckle doctor” to see why."],
  "worker-crashed": ["The renderer crashed on it."],
  "render-failed": ["It could not be drawn."],
  "render-timeout": ({ seconds }) => [`Drawing took longer than ${seconds} s.`, MORE_TIME],
  "office-missing": ["This deck needs LibreOffice Impress, which was not found.", INSTALL],
  "office-too-old": ({ version }) => [
    `LibreOffice ${version} is too old: this deck needs 7.4 or later.`,
    INSTALL,
  ],
  "office-failed": ["LibreOffice could not convert the deck.", "Saving it again may help."],
  "office-timeout": ({ seconds }) => [`LibreOffice took longer than ${seconds} s.`, MORE_TIME],
  cancelled: ["Cancelled"],
};

export const warnings: WarningTable = {
  "smart-art-without-drawing": "Its SmartArt was saved without a drawing and may be garbled.",
  "missing-font": ({ script }) => `No font was found for its ${script} text.`,
  "linked-picture-blocked": "It links to a picture outside the file, which is never fetched.",
  "annotation-not-drawn": ({ kind }) => `An annotation (${kind}) has no saved picture to draw.`,
  "overprint-not-shown": "It is made for a press. Inks that print over one another look opaque.",
  "part-damaged": ({ part }) => `${part} is damaged or missing, so what uses it is not drawn.`,
  "not-drawn": ({ what }) => `It holds something that Deckle cannot draw: ${what}.`,
  "object-not-drawn": ({ kind }) => `An embedded object (${kind}) has no saved picture to draw.`,
};
