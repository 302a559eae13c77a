// Applies the shell's events to the window's state.

import type { DocumentSummary, ShellEvent } from "../backend/types";
import { t } from "../locales/settings";
import { actions, type Action } from "./actions";
import { exporting } from "./exporting.svelte";
import { focus } from "./focus";
import { library } from "./library.svelte";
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
    case "opened":
      library.skipped = event.skipped;
      void open(event.documents, event.show);
      break;
    case "changed":
      library.update(event.document);
      break;
    case "drawn": {
      const { reader } = library;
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
      if (!view.dialog) actions[event.action as Action]();
      break;
  }
}

async function open(documents: DocumentSummary[], show: number): Promise<void> {
  view.dialog = null;
  view.presenting = false;
  view.mode = "grid";
  // A new document would otherwise arrive with most of its pages hidden.
  search.find("");
  library.add(documents, show);
  view.hovering = 0;
  (document.activeElement as HTMLElement | null)?.blur();
  await focus("content");
}
