// A document's stage, in words.

import type { DocumentSummary } from "../../backend/types";
import { t } from "../../locales/documents";
import { explain } from "../../locales/faults";
import { t as pageText } from "../../locales/pages";

export function isLocked({ stage }: DocumentSummary): boolean {
  return stage.is === "failed" && stage.fault.code.startsWith("password-");
}

export function isBusy({ stage }: DocumentSummary): boolean {
  return stage.is === "opening" || stage.is === "converting";
}

export function describeStage(document: DocumentSummary): string {
  const { stage, pages, deck } = document;
  switch (stage.is) {
    case "opening":
      return t.opening;
    case "converting":
      return t.converting;
    case "ready":
      return pageText.count(pages, deck);
    case "failed":
      return isLocked(document) ? t.locked : explain(stage.fault)[0];
  }
}
