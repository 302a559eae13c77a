<!--
  The zoomable page. The whole page is never drawn larger than the window; past that size, just the
  part in view is drawn sharp on top, so 800% takes no more memory than 100%.
-->
<script lang="ts">
  import { untrack } from "svelte";
  import { devicePixelRatio } from "svelte/reactivity/window";
  import { t } from "../../locales/pages";
  import { offer } from "../../state/actions";
  import { focusIfIdle } from "../../state/focus";
  import { cropped, scaled, scaleToFit, type Box } from "../../state/geometry";
  import { onPagesKey } from "../../state/keyboard";
  import { followPointer } from "../../state/pointer";
  import type { Reader } from "../../state/reader.svelte";
  import { view } from "../../state/view.svelte";
  import { wheelSteps } from "../../state/wheel";
  import Highlights from "../pages/Highlights.svelte";
  import PageImage from "../pages/PageImage.svelte";
  import LargePage from "./LargePage.svelte";
  import { withNeighbours } from "./neighbours";
  import { scrollAround, type Point } from "./zoom";

  const { reader }: { reader: Reader } = $props();

  const MARGIN = 16;
  const CSS_PIXELS_PER_POINT = 96 / 72;

  let stage: HTMLDivElement;
  let width = $state(0);
  let height = $state(0);
  let scroll = $state.raw<Point>({ x: 0, y: 0 });
  let pointer: Point | null = null;

  const room = $derived({ width: width - 2 * MARGIN, height: height - 2 * MARGIN });
  const measured = $derived(room.width > 0 && room.height > 0);
  const fitZoomOf = (page: number): number =>
    scaleToFit(reader.page(page).size, room) / CSS_PIXELS_PER_POINT;
  const zoomOf = (page: number): number => (view.fitted ? fitZoomOf(page) : view.zoom);
  const sizeAt = (page: number, zoom: number): Box =>
    scaled(reader.page(page).size, zoom * CSS_PIXELS_PER_POINT);

  const box = $derived(sizeAt(reader.cursor, zoomOf(reader.cursor)));
  const overflows = $derived(zoomOf(reader.cursor) > fitZoomOf(reader.cursor));
  const ratio = $derived(devicePixelRatio.current ?? 1);
  const pixels = $derived(scaled(box, ratio));
  const inView = $derived(
    cropped(
      {
        x: (scroll.x - MARGIN) * ratio,
        y: (scroll.y - MARGIN) * ratio,
        ...scaled({ width, height }, ratio),
      },
      pixels,
    ),
  );
  const hits = $derived(reader.search.hits?.get(reader.cursor));

  $effect(() => {
    if (measured) view.fitZoom = fitZoomOf(reader.cursor);
  });

  let before: { page: number; box: Box } | undefined;
  $effect(() => {
    const now = { page: reader.cursor, box };
    untrack(() => {
      if (before?.page === now.page) {
        const focus = pointer ?? { x: width / 2, y: height / 2 };
        scrollTo(scrollAround(focus, scroll, before.box, now.box, { width, height }, MARGIN));
      } else {
        const top = hits?.[0] ? hits[0].y * box.height - height / 2 : 0;
        scrollTo({ x: scroll.x, y: top });
      }
    });
    before = now;
  });

  function scrollTo({ x, y }: Point): void {
    stage.scrollTo(x, y);
    readScroll();
  }

  function readScroll(): void {
    scroll = { x: stage.scrollLeft, y: stage.scrollTop };
  }

  function trackPointer(event: MouseEvent): void {
    const { left, top } = stage.getBoundingClientRect();
    pointer = { x: event.clientX - left, y: event.clientY - top };
  }

  const turnPage = wheelSteps((distance) => reader.step(distance, "move"));

  function onwheel(event: WheelEvent): void {
    if (event.ctrlKey) {
      event.preventDefault();
      trackPointer(event);
      view.zoomTo(view.zoom * Math.exp(-event.deltaY / 400));
    } else if (!overflows) {
      turnPage(event);
    }
  }

  function pan(press: MouseEvent): void {
    if (press.button !== 0 || press.target === stage) return;
    const start = scroll;
    followPointer({
      move: ({ clientX, clientY }) =>
        scrollTo({ x: start.x + press.clientX - clientX, y: start.y + press.clientY - clientY }),
    });
  }

  function onkeydown(event: KeyboardEvent): void {
    // Arrows pan along a side that does not fit, as the web view does of itself.
    const pansDown = /^Arrow(Up|Down)/.test(event.key) && box.height > room.height + 1;
    const pansAcross = /^Arrow(Left|Right)/.test(event.key) && box.width > room.width + 1;
    if (!pansDown && !pansAcross) onPagesKey(event, 1, 1);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions
  (a scrolling region takes the keyboard) -->
<div
  role="region"
  tabindex="0"
  class={["stage", { overflows }]}
  aria-label={t.preview}
  data-focus="content"
  bind:this={stage}
  bind:offsetWidth={width}
  bind:offsetHeight={height}
  onscroll={readScroll}
  onpointermove={trackPointer}
  onpointerleave={() => (pointer = null)}
  onmousedown={pan}
  ondblclick={() => view.zoomTo(view.fitted ? Math.max(1, 2 * view.zoom) : null)}
  oncontextmenu={() => offer("zoomToFit", "actualSize", "present", null, "copy", "export")}
  {onwheel}
  {onkeydown}
  {@attach focusIfIdle}
>
  {#if measured}
    <div class="sheet" style:padding="{MARGIN}px">
      {#each withNeighbours(reader.cursor, reader.inView) as page (page)}
        <LargePage
          {reader}
          {page}
          current={page === reader.cursor}
          box={sizeAt(page, zoomOf(page))}
          drawn={sizeAt(page, Math.min(zoomOf(page), fitZoomOf(page)))}
        >
          {#if overflows}
            <PageImage {reader} {page} {pixels} region={inView} priority="preview" />
          {/if}
          {#if hits}<Highlights areas={hits} />{/if}
        </LargePage>
      {/each}
    </div>
  {/if}
</div>

<style>
  .stage {
    flex: 1;
    min-height: 0;
    outline: none;
    overflow: hidden;
    contain: strict;
  }

  .overflows {
    overflow: auto;
  }

  .sheet {
    display: flex;
    width: max-content;
    min-width: 100%;
    min-height: 100%;
  }

  .overflows .sheet {
    cursor: grab;
  }

  .overflows .sheet:active {
    cursor: grabbing;
  }
</style>
