// The shell's commands, typed. Documents are named by id: no command takes a path.

import { call, channel } from "./bridge";
import type {
  Destination,
  DocumentInfo,
  ExportOptions,
  Preferences,
  Renderer,
  SearchEvent,
  SheetPreview,
  ShellEvent,
} from "./types";

/** The first events describe the present state, so that a reloaded page loses nothing. */
export function connect(receive: (event: ShellEvent) => void): Promise<void> {
  return call("connect", { events: channel(receive) });
}

export const documents = {
  pickFiles: (title: string, filter: string): Promise<void> =>
    call("pick_files", { title, filter }),
  pickFolder: (title: string): Promise<void> => call("pick_folder", { title }),
  openSample: (): Promise<void> => call("open_sample"),
  openRecent: (index: number): Promise<void> => call("open_recent", { index }),
  reopen: (id: number, password: string | null = null): Promise<void> =>
    call("reopen_document", { id, password }),
  setRenderer: (id: number, renderer: Renderer): Promise<void> =>
    call("set_renderer", { id, renderer }),
  cancel: (id: number): Promise<void> => call("cancel_document", { id }),
  close: (ids: number[]): Promise<void> => call("close_documents", { ids }),
  /** Puts a document first in line: it is converted if it needs that, and its file is watched. */
  show: (id: number): Promise<void> => call("show_document", { id }),
  describe: (id: number): Promise<DocumentInfo> => call("describe_document", { id }),
};

export const pages = {
  /** Replaces the search before it. */
  search: (id: number, query: string, receive: (event: SearchEvent) => void): Promise<void> =>
    call("search_pages", { id, query, events: channel(receive) }),
  stopSearch: (): Promise<void> => call("stop_search"),
  copy: (id: number, page: number): Promise<void> => call("copy_page", { id, page }),
  drag: (id: number, page: number, range: string): Promise<void> =>
    call("drag_pages", { id, page, range }),
  abandonDrag: (): Promise<void> => call("abandon_drag"),
};

export const exports = {
  preview: (id: number, options: ExportOptions): Promise<SheetPreview> =>
    call("preview_export", { id, options }),
  /** The folder that an export of these documents goes to, for display. */
  destination: (ids: number[]): Promise<Destination> => call("export_destination", { ids }),
  chooseDestination: (title: string): Promise<void> => call("choose_destination", { title }),
  forgetDestination: (): Promise<void> => call("forget_destination"),
  start: (ids: number[], options: ExportOptions): Promise<void> =>
    call("start_export", { ids, options }),
  agreeToReplace: (): Promise<void> => call("agree_to_replace"),
  cancel: (): Promise<void> => call("cancel_export"),
  reveal: (): Promise<void> => call("reveal_export"),
};

export const settings = {
  save: (preferences: Preferences): Promise<void> => call("save_preferences", { preferences }),
  clearRecent: (): Promise<void> => call("clear_recent"),
};

export const frame = {
  setFullscreen: (fullscreen: boolean): Promise<void> => call("set_fullscreen", { fullscreen }),
  setMenu: (labels: Record<string, string>): Promise<void> => call("set_menu", { labels }),
  /** An item is an action with its label, or null for a separator. A choice comes as an event. */
  showContextMenu: (items: ([string, string] | null)[]): Promise<void> =>
    call("show_context_menu", { items }),
};
