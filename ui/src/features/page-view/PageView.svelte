<!-- The page view: large pages, with the current one's remarks and speaker notes, and a filmstrip. -->
<script lang="ts">
  import { EyeOff, TriangleAlert } from "lucide";
  import { innerHeight } from "svelte/reactivity/window";
  import Icon from "../../components/Icon.svelte";
  import VirtualList from "../../components/VirtualList.svelte";
  import { explainWarning } from "../../locales/faults";
  import { t } from "../../locales/pages";
  import { offer } from "../../state/actions";
  import { onPagesKey } from "../../state/keyboard";
  import { preferences } from "../../state/preferences.svelte";
  import type { Reader } from "../../state/reader.svelte";
  import { CAPTION_HEIGHT, CELL_PADDING } from "../pages/layout";
  import Thumbnail from "../pages/Thumbnail.svelte";
  import Hint from "./Hint.svelte";
  import LinkAddress from "./LinkAddress.svelte";
  import Notes from "./Notes.svelte";
  import Scroller from "./Scroller.svelte";

  const { reader }: { reader: Reader } = $props();

  const STRIP_CHROME = CAPTION_HEIGHT + 1.5 * CELL_PADDING + 19;

  const info = $derived(reader.page(reader.cursor));
  const height = $derived((innerHeight.current ?? 0) < 620 ? 36 : 64);
  const room = $derived({ width: Math.max(40, Math.round(height / reader.aspect)), height });

  function scrollSideways(event: WheelEvent & { currentTarget: HTMLElement }): void {
    event.currentTarget.scrollLeft += event.deltaY;
  }
</script>

<div class="page-view">
  <div class="pages">
    <Scroller {reader} />
    <!-- Over the pages, which would otherwise change size as they scroll past one with a remark. -->
    <div class="remarks">
      {#if info.hidden}
        <p><Icon icon={EyeOff} size={14} />{t.hiddenExplained}</p>
      {/if}
      {#each reader.warnings(reader.cursor) as warning, index (index)}
        <p class="warning"><Icon icon={TriangleAlert} size={14} />{explainWarning(warning)}</p>
      {/each}
    </div>
    <Hint {reader} />
    <LinkAddress />
  </div>

  <!-- Present for every slide of a deck that has any, so that turning never resizes the page. -->
  {#if reader.hasNotes && preferences.current.notes}
    <Notes notes={info.notes} />
  {/if}

  <div class="filmstrip" style:height="{height + STRIP_CHROME}px">
    <VirtualList
      id="filmstrip"
      horizontal
      items={reader.inView}
      step={room.width + 2 * CELL_PADDING + 2}
      padding={6}
      active={reader.inView.indexOf(reader.cursor)}
      moves={reader.moves}
      isSelected={(page) => reader.selection.pages.has(page)}
      aria-label={t.filmstrip}
      aria-multiselectable="true"
      onkeydown={(event) => onPagesKey(event, 1, 1)}
      oncontextmenu={(event) =>
        offer(event, "copy", "export", null, "turnRight", "turnLeft", null, "selectAll")}
      onwheel={scrollSideways}
    >
      {#snippet cell(page, onScreen)}
        <Thumbnail {reader} {page} {room} {onScreen} current={page === reader.cursor} />
      {/snippet}
    </VirtualList>
  </div>
</div>

<style>
  .page-view {
    display: flex;
    flex-direction: column;
    height: 100%;
  }

  .pages {
    position: relative;
    flex: 1;
    min-height: 0;
  }

  .remarks {
    position: absolute;
    inset: auto 0 0;
  }

  .remarks p {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 4px 16px;
    border-top: 1px solid var(--line);
    background: var(--chrome);
    font-size: var(--small);
  }

  .warning {
    color: var(--warning);
  }

  .filmstrip {
    flex: none;
    border-top: 1px solid var(--line);
    padding-top: 6px;
    background: var(--chrome);
  }
</style>
