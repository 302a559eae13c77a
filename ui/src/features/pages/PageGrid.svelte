<!-- The document as rows of thumbnails. -->
<script lang="ts">
  import type { Region } from "../../backend/types";
  import VirtualList from "../../components/VirtualList.svelte";
  import { t } from "../../locales/pages";
  import { actions, offer, showMode } from "../../state/actions";
  import { focusIfIdle } from "../../state/focus";
  import { clamp } from "../../state/geometry";
  import { clickGesture, onPagesKey } from "../../state/keyboard";
  import { followPointer } from "../../state/pointer";
  import { preferences } from "../../state/preferences.svelte";
  import type { Reader } from "../../state/reader.svelte";
  import { wheelSteps } from "../../state/wheel";
  import { thumbnailRoom, touchedBy } from "./layout";
  import Thumbnail, { CAPTION_HEIGHT, CELL_PADDING } from "./Thumbnail.svelte";

  const { reader }: { reader: Reader } = $props();

  const MARGIN = 12;
  const GAP = 6;
  const SCROLLBAR = 12;

  let width = $state(0);
  let height = $state(0);
  let band = $state.raw<Region | null>(null);

  const usable = $derived(width - 2 * MARGIN - SCROLLBAR);
  const room = $derived(
    thumbnailRoom(
      clamp(usable - 2 * CELL_PADDING, 1, preferences.current.thumbnailWidth),
      reader.aspect,
    ),
  );
  const size = $derived({
    width: room.width + 2 * CELL_PADDING,
    height: room.height + CAPTION_HEIGHT + 1.5 * CELL_PADDING,
  });
  const lanes = $derived(Math.max(1, Math.floor(usable / (size.width + GAP))));
  const rowHeight = $derived(size.height + GAP);

  function isOnThumbnail(event: Event): boolean {
    return (event.target as Element).closest(".thumbnail") !== null;
  }

  /** A press between thumbnails clears the selection, and dragging from there draws a new one. */
  function startBand(press: MouseEvent & { currentTarget: HTMLElement }): void {
    const list = press.currentTarget;
    const cells = list.firstElementChild as HTMLElement;
    const onScrollbar = press.clientX - list.getBoundingClientRect().left >= list.clientWidth;
    if (press.button !== 0 || onScrollbar || isOnThumbnail(press)) return;

    const locate = (event: MouseEvent): { x: number; y: number } => {
      const { left, top } = cells.getBoundingClientRect();
      const bottom = Math.max(cells.offsetHeight, list.clientHeight) - 2;
      return { x: event.clientX - left, y: clamp(event.clientY - top, 0, bottom) };
    };
    const start = locate(press);
    const kept = clickGesture(press) === "replace" ? [] : [...reader.selection.pages];
    const grid = {
      lanes,
      laneWidth: cells.offsetWidth / lanes,
      rowHeight,
      top: MARGIN,
      cell: size,
    };
    reader.selectOnly(kept);

    followPointer({
      move(event) {
        const { top, bottom } = list.getBoundingClientRect();
        list.scrollTop += event.clientY - clamp(event.clientY, top, bottom);
        const { x, y } = locate(event);
        band = {
          x: Math.min(x, start.x),
          y: Math.min(y, start.y),
          width: Math.abs(x - start.x),
          height: Math.abs(y - start.y),
        };
        reader.selectOnly([...kept, ...touchedBy(band, grid, reader.inView)]);
      },
      release: () => (band = null),
    });
  }

  const resize = wheelSteps((step) => (step < 0 ? actions.zoomIn() : actions.zoomOut()));

  function resizeOnWheel(event: WheelEvent): void {
    if (!event.ctrlKey) return;
    event.preventDefault();
    resize(event);
  }
</script>

<div class="grid" bind:offsetWidth={width} bind:offsetHeight={height}>
  {#if width > 0}
    <VirtualList
      items={reader.inView}
      {lanes}
      step={rowHeight}
      padding={MARGIN}
      active={reader.inView.indexOf(reader.cursor)}
      moves={reader.moves}
      isSelected={(page) => reader.selection.pages.has(page)}
      aria-label={t.pages(reader.isDeck)}
      aria-multiselectable="true"
      data-focus="content"
      onkeydown={(event) =>
        onPagesKey(event, lanes, lanes * Math.max(1, Math.floor(height / rowHeight)))}
      onmousedown={startBand}
      ondblclick={(event) => isOnThumbnail(event) && showMode("page")}
      oncontextmenu={() => offer("preview", "present", null, "copy", "export", null, "selectAll")}
      onwheel={resizeOnWheel}
      {@attach focusIfIdle}
    >
      {#snippet cell(page, onScreen)}
        <Thumbnail {reader} {page} {room} {onScreen} />
      {/snippet}
      {#snippet overlay()}
        {#if band}
          <div
            class="band"
            style:left="{band.x}px"
            style:top="{band.y}px"
            style:width="{band.width}px"
            style:height="{band.height}px"
          ></div>
        {/if}
      {/snippet}
    </VirtualList>
  {/if}
</div>

<style>
  .grid {
    height: 100%;
  }

  .band {
    position: absolute;
    border: 1px solid var(--accent);
    background: var(--accent-wash);
  }
</style>
