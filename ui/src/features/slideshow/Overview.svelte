<!-- Every slide of a show, to go to one of them. -->
<script lang="ts">
  import { EyeOff } from "lucide";
  import { untrack } from "svelte";
  import { devicePixelRatio } from "svelte/reactivity/window";
  import Icon from "../../components/Icon.svelte";
  import VirtualList from "../../components/VirtualList.svelte";
  import { t as pageText } from "../../locales/pages";
  import { t } from "../../locales/slideshow";
  import { clamp, fit, scaled, turnedBox } from "../../state/geometry";
  import { distanceFor } from "../../state/keyboard";
  import { CELL_PADDING, layOut, MARGIN } from "../pages/layout";
  import PageImage from "../pages/PageImage.svelte";
  import Turned from "../pages/Turned.svelte";
  import type { Show } from "./show.svelte";

  const { show }: { show: Show } = $props();

  /** On a wide screen the slides grow, so that they can be told apart from a lectern. */
  const thumbnailWidth = (screen: number): number => Math.max(260, Math.round(screen / 5.6));

  const { reader } = $derived(show);
  // The audience, which sees this when there is one monitor, must not see hidden slides.
  const pages = $derived(show.isForPresenter ? reader.all : show.order.slides);
  let width = $state(0);
  let active = $state(untrack(() => Math.max(0, pages.indexOf(show.state.frame?.page ?? 0))));
  const { lanes, rowHeight, room } = $derived(layOut(width, thumbnailWidth(width), reader.aspect));

  function onkeydown(event: KeyboardEvent): void {
    const distance = distanceFor(event, lanes, 3 * lanes);
    const chooses = (event.key === "Enter" && !show.typed) || event.key === " ";
    if (distance !== 0) active = clamp(active + distance, 0, pages.length - 1);
    else if (chooses) show.jump(pages[active]);
    else return;
    event.preventDefault();
  }
</script>

<div class="overview" bind:offsetWidth={width} onwheel={(event) => event.stopPropagation()}>
  {#if width > 0}
    <VirtualList
      id="overview"
      items={pages}
      {lanes}
      step={rowHeight}
      padding={MARGIN}
      {active}
      isSelected={(page) => page === pages[active]}
      aria-label={t.overview}
      {onkeydown}
      {@attach (list) => list.focus()}
    >
      {#snippet cell(page)}
        {const { title, hidden } = $derived(reader.page(page))}
        {const box = $derived(fit(reader.sizeOf(page), room))}
        {const degrees = $derived(reader.turnOf(page))}
        {const pixels = $derived(scaled(turnedBox(box, degrees), devicePixelRatio.current ?? 1))}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions
          (its list box has the keyboard) -->
        <div
          role="img"
          class={["cell", { chosen: page === pages[active] }]}
          aria-label={[pageText.page(page, reader.isDeck), title, hidden && pageText.hidden]
            .filter(Boolean)
            .join(", ")}
          data-page={page}
          style:width="{room.width + 2 * CELL_PADDING}px"
          style:padding-top="{CELL_PADDING}px"
          onclick={() => show.jump(page)}
        >
          <div class="paper" style:width="{box.width}px" style:height="{box.height}px">
            <Turned {box} {degrees}>
              <PageImage {reader} {page} {pixels} priority="thumbnail" rank={page} />
            </Turned>
          </div>
          <p class="numeric">
            {page}{#if hidden}<Icon icon={EyeOff} size={13} />{/if}
          </p>
        </div>
      {/snippet}
    </VirtualList>
  {/if}
</div>

<style>
  .overview {
    position: absolute;
    inset: 0;
    background: var(--backdrop);
  }

  .cell {
    margin: 0 auto;
    border-radius: 8px;
  }

  .cell:hover {
    background: var(--hover);
  }

  .cell.chosen {
    background: var(--selected);
  }

  .paper {
    position: relative;
    margin: auto;
    background: var(--placeholder);
    outline: var(--page-edge);
  }

  p {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 4px;
    height: 24px;
  }
</style>
