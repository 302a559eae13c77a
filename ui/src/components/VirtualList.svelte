<!--
  A list box of equal cells that draws only those near the screen, so its cost does not grow with
  its length. Cells fill `lanes` across and scroll down, or sideways if it is `horizontal`.
-->
<script lang="ts" generics="Item">
  import { untrack, type Snippet } from "svelte";
  import type { HTMLAttributes } from "svelte/elements";

  interface Props extends HTMLAttributes<HTMLDivElement> {
    /** The same each time that the list is made, since WebKit never forgets an element's id. */
    id: string;
    items: readonly Item[];
    /** A cell's length along the direction of scrolling, in pixels. */
    step: number;
    lanes?: number;
    horizontal?: boolean;
    padding?: number;
    /** The index of the item that has the keyboard. It is kept in view. */
    active: number;
    /** A change in this brings the active item back into view, even if it is the same one. */
    moves?: number;
    isSelected: (item: Item) => boolean;
    /** Draws an item, given whether it is on screen or only next to it. */
    cell: Snippet<[Item, boolean]>;
    /** Drawn over the cells, and scrolled with them. */
    overlay?: Snippet;
  }

  const {
    id,
    items,
    step,
    lanes = 1,
    horizontal = false,
    padding = 0,
    active,
    moves = 0,
    isSelected,
    cell,
    overlay,
    ...rest
  }: Props = $props();

  const SPARE_ROWS_DELAY_MS = 250;

  let list: HTMLDivElement;
  let width = $state(0);
  let height = $state(0);
  let offset = $state(0);
  /** Rows drawn beyond each edge. At first and after a jump they wait, so the screen fills sooner. */
  let spareRows = $state(0);

  const viewport = $derived(horizontal ? width : height);
  const rows = $derived(Math.ceil(items.length / lanes));
  const length = $derived(rows * step + 2 * padding);
  const firstRow = $derived(Math.floor((Math.min(offset, length - viewport) - padding) / step));
  const endRow = $derived(Math.ceil((offset + viewport - padding) / step));
  const first = $derived(Math.max(0, firstRow - spareRows) * lanes);
  const drawn = $derived(viewport > 0 ? items.slice(first, (endRow + spareRows) * lanes) : []);
  const measured = $derived(viewport > 0);

  function scrollTo(position: number): void {
    list.scrollTo(horizontal ? { left: position } : { top: position });
    readOffset();
  }

  function readOffset(): void {
    const now = horizontal ? list.scrollLeft : list.scrollTop;
    if (Math.abs(now - offset) > viewport + step) spareRows = 0;
    offset = now;
  }

  $effect(() => {
    if (spareRows > 0) return;
    const timer = setTimeout(() => (spareRows = 1), SPARE_ROWS_DELAY_MS);
    return () => clearTimeout(timer);
  });

  /** Scrolls as little as it can. A strip also shows the next item on either side. */
  function reveal(): void {
    if (active < 0) return;
    const margin = horizontal ? step : 0;
    const start = Math.floor(active / lanes) * step - margin;
    const end = start + step + 2 * (padding + margin);
    const isFar = end < offset - step || start > offset + viewport + step;
    if (isFar) scrollTo((start + end - viewport) / 2);
    else if (start < offset) scrollTo(start);
    else if (end > offset + viewport) scrollTo(Math.min(start, end - viewport));
  }

  // An item that has just been pressed must not slide from under the second click.
  let justPressed = false;
  function notePress(): void {
    justPressed = true;
    setTimeout(() => (justPressed = false));
  }

  const asked = $derived(`${measured} ${active} ${moves}`);
  $effect(() => {
    if (asked && measured && !justPressed) untrack(reveal);
  });

  // A list that is given less room, as it is when a show ends, keeps its active item in view.
  let roomBefore = 0;
  $effect(() => {
    const [old, now] = [roomBefore, viewport];
    roomBefore = now;
    untrack(() => {
      const start = Math.floor(active / lanes) * step;
      if (now < old && start + step > offset && start < offset + old) reveal();
    });
  });

  // When the cells are laid out anew, the same items stay in view, wherever the active one is.
  let before: { step: number; lanes: number } | undefined;
  $effect(() => {
    const [old, now] = [before, { step, lanes }];
    before = now;
    if (!old || (old.step === step && old.lanes === lanes)) return;
    untrack(() => {
      const top = Math.round(offset / old.step) * old.lanes;
      const bottom = Math.round((offset + viewport) / old.step) * old.lanes;
      scrollTo(Math.floor(top / lanes) * step);
      if (active >= top && active < bottom) reveal();
    });
  });
</script>

<div
  role="listbox"
  tabindex="0"
  class={["list", { horizontal }]}
  aria-orientation={horizontal ? "horizontal" : undefined}
  aria-activedescendant={drawn[active - first] === undefined ? undefined : `${id}-${active}`}
  bind:this={list}
  bind:offsetWidth={width}
  bind:offsetHeight={height}
  onscroll={readOffset}
  onmousedowncapture={notePress}
  {...rest}
>
  <div
    class="cells"
    style:margin-inline={horizontal ? "auto" : `${padding}px`}
    style:width={horizontal ? `${length}px` : undefined}
    style:height={horizontal ? "100%" : `${length}px`}
  >
    {#each drawn as item, position (item)}
      {const index = $derived(first + position)}
      {const row = $derived(Math.floor(index / lanes))}
      {const along = $derived(`${padding + row * step}px`)}
      <div
        role="option"
        id={index === active ? `${id}-${index}` : undefined}
        class={{ active: index === active }}
        aria-selected={isSelected(item)}
        aria-posinset={index + 1}
        aria-setsize={items.length}
        style:top={horizontal ? 0 : along}
        style:left={horizontal ? along : `${((index % lanes) * 100) / lanes}%`}
        style:width={horizontal ? `${step}px` : `${100 / lanes}%`}
        style:height={horizontal ? "100%" : `${step}px`}
      >
        {@render cell(item, row >= firstRow && row < endRow)}
      </div>
    {/each}
    {@render overlay?.()}
  </div>
</div>

<style>
  .list {
    height: 100%;
    outline: none;
    overflow: hidden auto;
    contain: strict;
  }

  .horizontal {
    overflow: scroll hidden;
  }

  .cells {
    position: relative;
  }

  [role="option"] {
    position: absolute;
  }

  /* The cell's content shows the focus, in its own shape. */
  .list:focus-visible .active > :global(*) {
    outline: 2px solid var(--accent-text);
    outline-offset: -2px;
  }
</style>
