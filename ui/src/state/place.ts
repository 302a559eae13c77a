// The page being read, kept where it outlives a crash of the web view but not the window.

import { NOTHING, type Selection } from "./selection";

export function notePlace(document: number, page: number): void {
  sessionStorage.setItem("document", String(document));
  sessionStorage.setItem("page", String(page));
}

export function recallPlace(document: number): Selection {
  if (sessionStorage.getItem("document") !== String(document)) return NOTHING;
  const page = Number(sessionStorage.getItem("page"));
  return { ...NOTHING, cursor: page, anchor: page };
}
