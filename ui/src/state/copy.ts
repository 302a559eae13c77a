// Ctrl+C: the selected text, or else the region, or else the page that the user sees as chosen.

import * as shell from "../backend/commands";
import { t } from "../locales/pages";
import { documents } from "./documents.svelte";
import { notices } from "./notices.svelte";
import { search } from "./search.svelte";
import { view } from "./view.svelte";

export async function copy(): Promise<void> {
  const { reader } = documents;
  if (!reader) return;
  const { id, crop, text } = reader;
  if (text.range) {
    await shell.copyText(id, ...text.range);
    return notices.tell(t.copiedText);
  }
  if (crop) {
    await shell.copyPage(id, crop.page, crop.area);
    return notices.tell(t.copiedRegion);
  }

  // Someone who types a word and copies at once means the page that has the word.
  await search.answered();
  const { chosen, cursor, inView } = reader;
  const isRead = view.mode === "page";
  const page = isRead || chosen.includes(cursor) ? cursor : (chosen[0] ?? cursor);
  if (!isRead && !inView.includes(page)) return;
  await shell.copyPage(id, page, null);
  notices.tell(t.copied(page, reader.isDeck));
}
