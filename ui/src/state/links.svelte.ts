// Following a document's links, and the one that is being pointed at.

import * as shell from "../backend/commands";
import type { LinkTarget } from "../backend/types";
import { t } from "../locales/pages";
import { notices } from "./notices.svelte";

/** The link under the pointer, or with the keyboard. */
export const pointed = $state<{ link: { address: string; element: Element } | null }>({
  link: null,
});

export function addressOf(target: LinkTarget, isDeck: boolean): string {
  return target.kind === "url" ? target.url : t.page(target.page, isDeck);
}

export function follow(target: LinkTarget, goTo: (page: number, top: number | null) => void): void {
  if (target.kind === "page") goTo(target.page, target.top);
  else shell.openLink(target.url).catch(() => notices.tell(t.linkNotOpened, true));
}
