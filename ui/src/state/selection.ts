// Selection as a file manager does it, over the pages in view. Every function returns a new value.

export interface Selection {
  /** The page that has the keyboard, and that the page view shows. It need not be selected. */
  readonly cursor: number;
  /** The fixed end of a range made with Shift. */
  readonly anchor: number;
  readonly pages: ReadonlySet<number>;
  /** A lone page that a plain click or arrow chose means "this page", so it goes where the user goes. */
  readonly follows: boolean;
}

/**
 * A click or an arrow key: alone, with Ctrl, with Shift or with both. A `move` is any other way to
 * a page, such as reading on or a link, and `look` is one that must leave the selection alone.
 */
export type Gesture = "replace" | "toggle" | "extend" | "add-range" | "move" | "look";

export const NOTHING: Selection = { cursor: 1, anchor: 1, pages: new Set(), follows: false };

export function select(
  before: Selection,
  page: number,
  gesture: Gesture,
  inView: readonly number[],
): Selection {
  const { anchor } = before;
  const range = (): number[] =>
    inView.filter((each) => each >= Math.min(anchor, page) && each <= Math.max(anchor, page));
  const moved = { cursor: page, anchor: page, pages: before.pages, follows: false };

  switch (gesture) {
    case "look":
      return moved;
    case "move":
      return before.follows ? select(before, page, "replace", inView) : moved;
    case "replace":
      return { ...moved, pages: new Set([page]), follows: true };
    case "extend":
      return { ...moved, anchor, pages: new Set(range()) };
    case "add-range":
      return { ...moved, anchor, pages: new Set([...before.pages, ...range()]) };
    case "toggle": {
      const pages = new Set(before.pages);
      if (!pages.delete(page)) pages.add(page);
      return { ...moved, pages };
    }
  }
}

export function withPages(selection: Selection, pages: Iterable<number>): Selection {
  return { ...selection, pages: new Set(pages), follows: false };
}

/** What is left of a selection in a document that now has `count` pages. */
export function within(selection: Selection, count: number): Selection {
  return {
    follows: selection.follows,
    cursor: Math.min(selection.cursor, count),
    anchor: Math.min(selection.anchor, count),
    pages: new Set([...selection.pages].filter((page) => page <= count)),
  };
}

/** Pages as the export sheet and the command line write them: "5-12, 20". */
export function rangeText(pages: Iterable<number>): string {
  const runs: { first: number; last: number }[] = [];
  for (const page of [...pages].sort((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.last === page - 1) run.last = page;
    else runs.push({ first: page, last: page });
  }
  return runs.map(({ first, last }) => (first === last ? first : `${first}-${last}`)).join(", ");
}
