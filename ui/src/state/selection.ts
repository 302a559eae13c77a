// Selection as a file manager does it, over the pages in view. Every function returns a new value.

export interface Selection {
  /** The page that has the keyboard, and that the preview shows. It need not be selected. */
  readonly cursor: number;
  /** The fixed end of a range made with Shift. */
  readonly anchor: number;
  readonly pages: ReadonlySet<number>;
}

/** A click or an arrow key: alone, with Ctrl, with Shift or with both; or only a move. */
export type Gesture = "replace" | "toggle" | "extend" | "add-range" | "move";

export const NOTHING: Selection = { cursor: 1, anchor: 1, pages: new Set() };

export function select(
  before: Selection,
  page: number,
  gesture: Gesture,
  inView: readonly number[],
): Selection {
  const { anchor } = before;
  const range = (): number[] =>
    inView.filter((each) => each >= Math.min(anchor, page) && each <= Math.max(anchor, page));

  switch (gesture) {
    case "move":
      return { cursor: page, anchor: page, pages: before.pages };
    case "replace":
      return { cursor: page, anchor: page, pages: new Set([page]) };
    case "extend":
      return { cursor: page, anchor, pages: new Set(range()) };
    case "add-range":
      return { cursor: page, anchor, pages: new Set([...before.pages, ...range()]) };
    case "toggle": {
      const pages = new Set(before.pages);
      if (!pages.delete(page)) pages.add(page);
      return { cursor: page, anchor: page, pages };
    }
  }
}

export function withPages(selection: Selection, pages: Iterable<number>): Selection {
  return { ...selection, pages: new Set(pages) };
}

/** What is left of a selection in a document that now has `count` pages. */
export function within(selection: Selection, count: number): Selection {
  return {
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
