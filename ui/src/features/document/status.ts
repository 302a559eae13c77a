// A document's status, in words.

import type { DocumentSummary } from "../../backend/types";
import { t } from "../../locales/documents";
import { explain } from "../../locales/faults";
import { t as pageText } from "../../locales/pages";

export function isLocked({ status }: DocumentSummary): boolean {
  return status.is === "failed" && status.fault.code.startsWith("password-");
}

export function isBusy({ status }: DocumentSummary): boolean {
  return status.is === "opening" || status.is === "converting";
}

export function describeStatus(document: DocumentSummary): string {
  const { status, pages, deck } = document;
  switch (status.is) {
    case "opening":
      return t.opening;
    case "converting":
      return t.converting;
    case "ready":
      return pageText.count(pages, deck);
    case "failed":
      return isLocked(document) ? t.locked : explain(status.fault)[0];
  }
}
