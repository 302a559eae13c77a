<!-- The document as rows of thumbnails. -->
<script lang="ts">
  import { onDestroy, untrack } from "svelte";
  import type { Region } from "../../backend/types";
  import VirtualList from "../../components/VirtualList.svelte";
  import { t } from "../../locales/pages";
  import { actions, offer, showMode } from "../../state/actions";
  import { focusIfIdle } from "../../state/focus";
  import { clamp, type Box } from "../../state/geometry";
  import { clickGesture, onPagesKey } from "../../state/keyboard";
  import { followPointer } from "../../state/pointer";
  import { preferences } from "../../state/preferences.svelte";
  import type { Reader } from "../../state/reader.svelte";
  import { wheelSteps } from "../../state/wheel";
  import { layOut, MARGIN, touchedBy } from "./layout";
  import Thumbnail from "./Thumbnail.svelte";
  import { orderFirstScreen } from "./thumbnails";

  /** `view` is the room that it has. */
  const { reader, view }: { reader: Reader; view: Box } = $props();

  const withdrawFirstScreen = untrack(() => orderFirstScreen(reader, view));
  onDestroy(withdrawFirstScreen);

  let band = $state.raw<Region | null>(null);

  const grid = $derived(layOut(view.width, preferences.current.thumbnailWidth, reader.aspect));
  const { lanes, rowHeight, room } = $derived(grid);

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
    // The lanes are wider when there is no scrollbar.
    const measured = { ...grid, laneWidth: cells.offsetWidth / lanes };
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
        reader.selectOnly([...kept, ...touchedBy(band, measured, reader.inView)]);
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

<div class="grid" onscrollcapture={withdrawFirstScreen}>
  {#if view.width > 0}
    <VirtualList
      id="grid"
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
        onPagesKey(event, lanes, lanes * Math.max(1, Math.floor(view.height / rowHeight)))}
      onmousedown={startBand}
      ondblclick={(event) => isOnThumbnail(event) && showMode("page")}
      oncontextmenu={(event) =>
        offer(
          event,
          "pageView",
          "present",
          null,
          "copy",
          "export",
          null,
          "turnRight",
          "turnLeft",
          null,
          "selectAll",
        )}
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
