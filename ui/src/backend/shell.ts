// The shell's commands, typed. Documents are named by id: no command takes a path.

import { call, channel } from "./bridge";
import type {
  Area,
  Destination,
  Description,
  Dragged,
  Existing,
  ExportOptions,
  ExportSample,
  Invitation,
  PageHits,
  Preferences,
  Renderer,
  SearchEvent,
  SearchOutcome,
  SheetPreview,
  ShellEvent,
  ShownText,
  ShowRole,
  TextPosition,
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
  describe: (id: number): Promise<Description> => call("describe_document", { id }),
  /** The page that the document opens at next time. */
  notePage: (id: number, page: number): Promise<void> => call("note_page", { id, page }),
};

export const pages = {
  /** Replaces the search before it, which then never ends. With no `take`, it only counts. */
  search: (id: number, query: string, take: ((hits: PageHits[]) => void) | null) =>
    new Promise<SearchOutcome>((end) => {
      const receive = (event: SearchEvent): void =>
        event.type === "found" ? take?.(event.hits) : end(event.outcome);
      void call("search_pages", { id, query, places: take !== null, events: channel(receive) });
    }),
  stopSearch: (): Promise<void> => call("stop_search"),
  /** `crop` is in points, before the page's turn. */
  copy: (id: number, page: number, crop: Area | null): Promise<void> =>
    call("copy_page", { id, page, crop }),
  drag: (id: number, dragged: Dragged): Promise<void> => call("drag_pages", { id, dragged }),
  abandonDrag: (): Promise<void> => call("abandon_drag"),
  /** Resolves to every turned page of the document. */
  turn: (id: number, pages: number[], by: number): Promise<Description["turns"]> =>
    call("turn_pages", { id, pages, by }),
};

export const text = {
  of: (id: number, page: number): Promise<ShownText> => call("page_text", { id, page }),
  copy: (id: number, start: TextPosition, end: TextPosition): Promise<void> =>
    call("copy_text", { id, start, end }),
  openLink: (url: string): Promise<void> => call("open_link", { url }),
};

/** The shell passes a show's state between its windows, and does not look inside it. */
export const show = {
  /** Fills the screen, and opens a second window if there is a second monitor. */
  begin: (id: number, state: unknown): Promise<ShowRole> => call("begin_show", { id, state }),
  /** For that second window. */
  join: (receive: (state: unknown) => void): Promise<Invitation> =>
    call("join_show", { states: channel(receive) }),
  share: (state: unknown): Promise<void> => call("share_show", { state }),
  end: (): Promise<void> => call("end_show"),
};

export const exports = {
  preview: (id: number, options: ExportOptions): Promise<SheetPreview> =>
    call("preview_export", { id, options }),
  /** Replaces the sample before it. */
  sample: (id: number, options: ExportOptions): Promise<ExportSample> =>
    call("sample_export", { id, options }),
  stopSample: (): Promise<void> => call("stop_sample"),
  /** The folder that an export of these documents goes to, for display. */
  destination: (ids: number[]): Promise<Destination> => call("export_destination", { ids }),
  chooseDestination: (title: string): Promise<void> => call("choose_destination", { title }),
  forgetDestination: (): Promise<void> => call("forget_destination"),
  start: (ids: number[], options: ExportOptions): Promise<void> =>
    call("start_export", { ids, options }),
  answer: (answer: Existing): Promise<void> => call("answer_export", { answer }),
  cancel: (): Promise<void> => call("cancel_export"),
  reveal: (): Promise<void> => call("reveal_export"),
};

export const settings = {
  save: (preferences: Preferences): Promise<void> => call("save_preferences", { preferences }),
  clearRecent: (): Promise<void> => call("clear_recent"),
};

export const frame = {
  setMenu: (labels: Record<string, string>): Promise<void> => call("set_menu", { labels }),
  /** An item is an action with its label, or null for a separator. A choice comes as an event. */
  showContextMenu: (items: ([string, string] | null)[]): Promise<void> =>
    call("show_context_menu", { items }),
};
