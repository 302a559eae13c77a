// Everything that a key, a toolbar button or a menu item can do. Each does nothing where it has
// no meaning, so callers need not check.

import * as shell from "../backend/shell";
import type { Renderer } from "../backend/types";
import { t } from "../locales/actions";
import { copy } from "./copy";
import { focus } from "./focus";
import { clamp } from "./geometry";
import { library } from "./library.svelte";
import { notices } from "./notices.svelte";
import { preferences, THUMBNAIL_WIDTH } from "./preferences.svelte";
import { search } from "./search.svelte";
import { view } from "./view.svelte";

export function showMode(mode: typeof view.mode): void {
  if (!library.reader) return;
  view.mode = mode;
  view.refit();
  library.reader.region = null;
  library.reader.text.clear();
  void focus("content");
}

function zoom(direction: 1 | -1): void {
  if (view.mode === "page") return view.stepZoom(direction);
  const { least, most, step } = THUMBNAIL_WIDTH;
  const width = preferences.current.thumbnailWidth + step * direction;
  preferences.change({ thumbnailWidth: clamp(width, least, most) });
}

/** The selected pages, unless the page view has moved on to another. */
function turn(degrees: 90 | 270): void {
  const { reader } = library;
  if (!reader) return;
  const { chosen, cursor } = reader;
  const meansChosen = view.mode === "grid" ? chosen.length > 0 : chosen.includes(cursor);
  reader.turn(meansChosen ? chosen : [cursor], degrees).catch(notices.fail);
}

function drawWith(renderer: Renderer): void {
  if (library.shown?.renderer) void shell.documents.setRenderer(library.shown.id, renderer);
}

function back(): void {
  const { reader } = library;
  if (reader?.region) reader.region = null;
  else if (reader?.text.range || reader?.text.hasCaret) reader.text.clear();
  else if (view.mode === "page" && reader) showMode("grid");
  else if (search.query) search.find("");
  else if (reader?.selection.pages.size) reader.selectOnly([]);
  else view.memoryOpen = false;
  void focus("content");
}

export const actions = {
  open: () => void shell.documents.pickFiles(t.open, t.documentFilter),
  openFolder: () => void shell.documents.pickFolder(t.openFolder),
  close: () => library.close(library.shown ? [library.shown.id] : []),
  closeAll: () => library.close(library.ids),
  nextDocument: () => library.showNeighbour(1),
  previousDocument: () => library.showNeighbour(-1),
  drawWithLibreOffice: () => drawWith("libreoffice"),
  drawBuiltIn: () => drawWith("built-in"),
  export: () => {
    if (library.reader || library.shown?.stage.is === "opening" || library.ids.length > 1) {
      view.dialog = "export";
    }
  },
  copy: () => void copy().catch(notices.fail),
  selectAll: () => library.reader?.selectOnly(library.reader.inView),
  search: () => void focus("search"),
  goTo: () => {
    if (library.reader) view.dialog = "go-to";
  },
  goBack: () => library.reader?.travel("back"),
  goForward: () => library.reader?.travel("forward"),
  region: () => {
    if (view.mode === "grid") showMode("page");
    const { reader } = library;
    reader?.text.clear();
    if (reader) reader.region = reader.region ? null : "wanted";
    void focus("content");
  },
  caret: () => {
    if (view.mode === "grid") showMode("page");
    const { reader } = library;
    if (reader?.text.hasCaret) reader.text.clear();
    else if (reader) [reader.text.hasCaret, reader.region] = [true, null];
    void focus("content");
  },
  turnRight: () => turn(90),
  turnLeft: () => turn(270),
  pageView: () => showMode(view.mode === "grid" ? "page" : "grid"),
  back,
  present: () => {
    view.presenting = library.reader !== null;
  },
  zoomIn: () => zoom(1),
  zoomOut: () => zoom(-1),
  zoomToFit: () => view.zoomTo("page"),
  zoomToWidth: () => view.zoomTo("width"),
  actualSize: () => view.zoomTo(1),
  sidebar: () => preferences.change({ sidebar: !preferences.current.sidebar }),
  notes: () => preferences.change({ notes: !preferences.current.notes }),
  memory: () => {
    view.memoryOpen = !view.memoryOpen;
  },
  settings: () => {
    view.dialog = "settings";
  },
  keys: () => {
    view.dialog = "keys";
  },
} satisfies Record<string, () => void>;

export type Action = keyof typeof actions;

/** The action that changes what draws the document on screen, if it has the choice. */
export function otherRenderer(): Action[] {
  const renderer = library.shown?.renderer;
  return renderer ? [renderer === "built-in" ? "drawWithLibreOffice" : "drawBuiltIn"] : [];
}

/** What an action is called now. */
export function labelOf(action: Action): string {
  const { reader } = library;
  if (action === "copy" && reader?.text.range) return t.copyText;
  return action === "copy" && reader?.region ? t.copyRegion : t[action];
}

/** Shows the system's context menu with these actions. Null is a separator. */
export function offer(...items: (Action | null)[]): void {
  void shell.frame.showContextMenu(items.map((action) => action && [action, labelOf(action)]));
}
