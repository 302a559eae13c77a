// Applies the shell's events to the window's state.

import type { ListEvent, ShellEvent } from "../backend/types";
import { t } from "../locales/settings";
import { actions, type Action } from "./actions";
import { exporting } from "./exporting.svelte";
import { focus } from "./focus";
import { documents } from "./documents.svelte";
import { notices } from "./notices.svelte";
import { preferences } from "./preferences.svelte";
import { search } from "./search.svelte";
import { view } from "./view.svelte";

export function receive(event: ShellEvent): void {
  switch (event.type) {
    case "started":
      preferences.current = event.preferences;
      // After the first drawing, when the language is known.
      if (event.reset) setTimeout(() => notices.tell(t.wereReset, true));
      break;
    case "recent":
      preferences.recent = event.files;
      break;
    case "hovering":
      view.hover(event.files);
      break;
    case "documents":
      if (event.event.type === "opened") void open(event.event);
      else documents.update(event.event.document);
      break;
    case "drawn": {
      const { reader } = documents;
      if (reader?.id === event.id && reader.revision === event.revision) {
        reader.remarks.set(event.page, event);
      }
      break;
    }
    case "export":
      exporting.update(event.status);
      break;
    case "show":
      view.onShow?.(event.state);
      break;
    case "menu":
      if (!view.dialog && !view.presenting) actions[event.action as Action]();
      break;
  }
}

async function open(opened: ListEvent & { type: "opened" }): Promise<void> {
  view.dialog = null;
  view.presenting = false;
  view.mode = "grid";
  // A new document would otherwise arrive with most of its pages hidden.
  search.find("");
  documents.skipped = opened.skipped;
  documents.add(opened.documents, opened.resume);
  view.hovering = 0;
  (document.activeElement as HTMLElement | null)?.blur();
  await focus("content");
}
