// Everything that a key, a toolbar button or a menu item can do. Each does nothing where it has
// no meaning, so callers need not check.

import * as shell from "../backend/commands";
import type { Renderer } from "../backend/types";
import { t } from "../locales/actions";
import { copy } from "./copy";
import { focus } from "./focus";
import { clamp } from "./geometry";
import { documents } from "./documents.svelte";
import { notices } from "./notices.svelte";
import { preferences, THUMBNAIL_WIDTH } from "./preferences.svelte";
import { search } from "./search.svelte";
import { view } from "./view.svelte";

export function showMode(mode: typeof view.mode): void {
  if (!documents.reader) return;
  view.mode = mode;
  view.refit();
  documents.reader.region = null;
  documents.reader.text.clear();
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
  const { reader } = documents;
  if (!reader) return;
  const { chosen, cursor } = reader;
  const meansChosen = view.mode === "grid" ? chosen.length > 0 : chosen.includes(cursor);
  reader.turn(meansChosen ? chosen : [cursor], degrees).catch(notices.fail);
}

function drawWith(renderer: Renderer): void {
  if (documents.shown?.renderer) void shell.setRenderer(documents.shown.id, renderer);
}

function back(): void {
  const { reader } = documents;
  if (reader?.region) reader.region = null;
  else if (reader?.text.range || reader?.text.hasCaret) reader.text.clear();
  else if (view.mode === "page" && reader) showMode("grid");
  else if (search.query) search.find("");
  else if (reader?.selection.pages.size) reader.selectOnly([]);
  else view.memoryOpen = false;
  void focus("content");
}

export const actions = {
  open: () => void shell.pickFiles(t.open, t.documentFilter),
  openFolder: () => void shell.pickFolder(t.openFolder),
  close: () => documents.close(documents.shown ? [documents.shown.id] : []),
  closeAll: () => documents.close(documents.ids),
  nextDocument: () => documents.showNeighbour(1),
  previousDocument: () => documents.showNeighbour(-1),
  drawWithLibreOffice: () => drawWith("libreoffice"),
  drawBuiltIn: () => drawWith("built-in"),
  export: () => {
    if (documents.reader || documents.shown?.status.is === "opening" || documents.ids.length > 1) {
      view.dialog = "export";
    }
  },
  copy: () => void copy().catch(notices.fail),
  selectAll: () => documents.reader?.selectOnly(documents.reader.inView),
  search: () => void focus("search"),
  goTo: () => {
    if (documents.reader) view.dialog = "go-to";
  },
  goBack: () => documents.reader?.travel("back"),
  goForward: () => documents.reader?.travel("forward"),
  region: () => {
    if (view.mode === "grid") showMode("page");
    const { reader } = documents;
    reader?.text.clear();
    if (reader) reader.region = reader.region ? null : "wanted";
    void focus("content");
  },
  caret: () => {
    if (view.mode === "grid") showMode("page");
    const { reader } = documents;
    if (reader?.text.hasCaret) reader.text.clear();
    else if (reader) [reader.text.hasCaret, reader.region] = [true, null];
    void focus("content");
  },
  turnRight: () => turn(90),
  turnLeft: () => turn(270),
  pageView: () => showMode(view.mode === "grid" ? "page" : "grid"),
  back,
  present: () => {
    view.presenting = documents.reader !== null;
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
  const renderer = documents.shown?.renderer;
  return renderer ? [renderer === "built-in" ? "drawWithLibreOffice" : "drawBuiltIn"] : [];
}

/** What an action is called now. */
export function labelOf(action: Action): string {
  const { reader } = documents;
  if (action === "copy" && reader?.text.range) return t.copyText;
  return action === "copy" && reader?.region ? t.copyRegion : t[action];
}

/** Shows the system's context menu with these actions. Null is a separator. */
export function offer({ clientX, clientY }: MouseEvent, ...items: (Action | null)[]): void {
  const labelled = items.map(
    (action): [string, string] | null => action && [action, labelOf(action)],
  );
  void shell.showContextMenu(labelled, clientX, clientY);
}
