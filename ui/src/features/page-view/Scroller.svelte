<!-- The pages at a readable size, one under another. Only those near the screen exist. -->
<script lang="ts">
  import { onMount, tick, untrack } from "svelte";
  import type { LinkTarget } from "../../backend/types";
  import { t } from "../../locales/actions";
  import { offer } from "../../state/actions";
  import { focus, focusIfIdle } from "../../state/focus";
  import type { Point } from "../../state/geometry";
  import { follow } from "../../state/links.svelte";
  import type { Reader } from "../../state/reader.svelte";
  import { search } from "../../state/search.svelte";
  import { view } from "../../state/view.svelte";
  import { wheelSteps } from "../../state/wheel";
  import Highlights from "../pages/Highlights.svelte";
  import { MARGIN } from "./column";
  import { Gestures } from "./gestures";
  import { onScrollerKey, placeCaret } from "./keys";
  import LargePage from "./LargePage.svelte";
  import RegionBox from "./RegionBox.svelte";
  import TextLayer from "./TextLayer.svelte";
  import { Viewport } from "./viewport.svelte";

  const { reader }: { reader: Reader } = $props();

  const viewport = new Viewport(() => reader);
  let scroller: HTMLDivElement;
  let gestures: Gestures;
  let pointer: Point | null = null;
  let isOnText = $state(false);
  /** No page is drawn until the view is in its place, or it would be the wrong one. */
  let isPlaced = $state(false);

  const measured = $derived(viewport.outerHeight > 0);
  const region = $derived(reader.region === "wanted" ? null : reader.region);

  onMount(() => {
    gestures = new Gestures(viewport, scroller);
    view.beforeZoom = (next) => {
      const { width, height } = viewport;
      if (next === "page") viewport.show(reader.cursor, 0);
      else if (next === "width") viewport.holdAt({ x: width / 2, y: MARGIN });
      else viewport.holdAt(pointer ?? { x: width / 2, y: height / 2 });
    };
    return () => (view.beforeZoom = undefined);
  });

  $effect(() => {
    if (!measured || reader.moves < 0) return;
    untrack(() => viewport.show(reader.cursor, reader.top));
    // The column gets its length in the next update, and until then there is nowhere to scroll to.
    void tick().then(() => (isPlaced = true));
  });

  $effect(() => {
    const { revealed } = reader;
    if (isPlaced && revealed) untrack(() => viewport.reveal(revealed));
  });

  $effect(() => {
    if (isPlaced && reader.text.hasCaret) untrack(() => placeCaret(viewport));
  });

  $effect(() => {
    if (!isPlaced) return;
    const { corner, origin, column, paged } = viewport;
    const top = corner.y - origin;
    if (Math.hypot(scroller.scrollLeft - corner.x, scroller.scrollTop - top) >= 1) {
      scroller.scrollTo(corner.x, top);
    }
    view.fits = column.fits(reader.cursor);
    reader.top = paged ? 0 : viewport.spotAt({ x: 0, y: MARGIN }, reader.cursor).y;
  });

  async function onmousemove(event: MouseEvent): Promise<void> {
    pointer = gestures.pointOf(event);
    if (event.buttons === 0) isOnText = await gestures.isOnText(event);
  }

  const turnPage = wheelSteps((distance) => reader.step(distance, "move"));

  function onwheel(event: WheelEvent): void {
    if (event.ctrlKey) {
      event.preventDefault();
      pointer = gestures.pointOf(event);
      view.zoomTo(view.zoom * Math.exp(-event.deltaY / 400));
    } else if (viewport.paged) {
      turnPage(event);
    }
  }

  async function ondblclick(event: MouseEvent): Promise<void> {
    if (reader.region || (await gestures.isOnText(event))) return;
    view.zoomTo(view.setting === "page" ? Math.max(1, 2 * view.zoom) : "page");
  }

  function onfollow(target: LinkTarget): void {
    follow(target, (page, top) => {
      reader.goTo(page, top);
      void focus("content");
    });
  }

  /** The menu is about the page that it is opened on. */
  function oncontextmenu(event: MouseEvent): void {
    if (event.button === 2) reader.arrive(viewport.spotAt(gestures.pointOf(event)).page);
    const zooms = ["zoomToFit", "zoomToWidth", "actualSize"] as const;
    offer(
      event,
      "copy",
      "region",
      "export",
      null,
      "turnRight",
      "turnLeft",
      null,
      ...zooms,
      "present",
    );
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions
  (a scrolling region takes the keyboard) -->
<div
  role="region"
  tabindex="0"
  class={["scroller", { paged: viewport.paged, wide: viewport.isWide }]}
  aria-label={t.pageView}
  data-focus="content"
  style:cursor={reader.region ? "crosshair" : isOnText ? "text" : undefined}
  bind:this={scroller}
  bind:offsetWidth={viewport.outerWidth}
  bind:offsetHeight={viewport.outerHeight}
  onscroll={() => viewport.scrolled(scroller.scrollLeft, scroller.scrollTop)}
  onmouseleave={() => (pointer = null)}
  onmousedown={(event) => gestures.press(event)}
  onkeydown={(event) => onScrollerKey(event, viewport)}
  {onmousemove}
  {ondblclick}
  {oncontextmenu}
  {onwheel}
  {@attach focusIfIdle}
>
  <div class="column" style:width="{viewport.column.width}px" style:height="{viewport.length}px">
    {#each isPlaced ? viewport.near : [] as page (page)}
      {const frame = $derived(viewport.column.frame(page))}
      {const sight = $derived(viewport.sightOf(page))}
      {const inSight = $derived(sight.y < 1 && sight.y + sight.height > 0)}
      {const matches = $derived(search.hits?.get(page)?.matches)}
      <div style:left="{frame.x}px" style:top="{frame.y - viewport.origin}px">
        <LargePage {reader} {page} box={frame} {sight} {inSight}>
          {#if matches}
            <Highlights areas={matches.flat()} />
            {#if search.current?.page === page}
              <Highlights kind="current-match" areas={matches[search.current.index] ?? []} />
            {/if}
          {/if}
          {#if inSight}
            <div inert={reader.region !== null}><TextLayer {reader} {page} {onfollow} /></div>
          {/if}
          {#if region?.page === page}<RegionBox {reader} {region} />{/if}
        </LargePage>
      </div>
    {/each}
  </div>
</div>

<style>
  .scroller {
    height: 100%;
    outline: none;
    overflow: hidden scroll;
    overflow-anchor: none;
    contain: strict;
  }

  .wide {
    overflow: scroll;
  }

  .paged {
    overflow: hidden;
  }

  .column {
    position: relative;
    overflow: clip;
  }

  .column > div {
    position: absolute;
  }
</style>
