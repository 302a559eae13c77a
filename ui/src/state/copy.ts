// Ctrl+C: the selected text, or else the region, or else the page that the user sees as chosen.

import * as shell from "../backend/shell";
import { t } from "../locales/pages";
import { library } from "./library.svelte";
import { notices } from "./notices.svelte";
import { search } from "./search.svelte";
import { view } from "./view.svelte";

export async function copy(): Promise<void> {
  const { reader } = library;
  if (!reader) return;
  const { id, crop, text } = reader;
  if (text.range) {
    await shell.text.copy(id, ...text.range);
    return notices.tell(t.copiedText);
  }
  if (crop) {
    await shell.pages.copy(id, crop.page, crop.area);
    return notices.tell(t.copiedRegion);
  }

  // Someone who types a word and copies at once means the page that has the word.
  await search.answered();
  const { chosen, cursor, inView } = reader;
  const isRead = view.mode === "page";
  const page = isRead || chosen.includes(cursor) ? cursor : (chosen[0] ?? cursor);
  if (!isRead && !inView.includes(page)) return;
  await shell.pages.copy(id, page, null);
  notices.tell(t.copied(page, reader.isDeck));
}
