<!-- The thumbnail size in the grid, and the zoom in the page view. -->
<script lang="ts">
  import { Minus, Plus } from "lucide";
  import { t } from "../../locales/actions";
  import { number } from "../../locales/format";
  import { t as pageText } from "../../locales/pages";
  import { actions } from "../../state/actions";
  import { preferences, THUMBNAIL_WIDTH } from "../../state/preferences.svelte";
  import { keysFor } from "../../state/shortcuts";
  import { view } from "../../state/view.svelte";
  import ActionButton from "./ActionButton.svelte";

  /** The figure is a button that goes round the whole page, its width and its real size. */
  const NEXT = { page: "zoomToWidth", width: "actualSize" } as const;
  const toggle = $derived(typeof view.setting === "number" ? "zoomToFit" : NEXT[view.setting]);
</script>

<div>
  {#if view.mode === "grid"}
    <input
      type="range"
      min={THUMBNAIL_WIDTH.least}
      max={THUMBNAIL_WIDTH.most}
      step="10"
      aria-label={pageText.thumbnailSize}
      title={pageText.thumbnailSize}
      value={preferences.current.thumbnailWidth}
      oninput={(event) => preferences.change({ thumbnailWidth: event.currentTarget.valueAsNumber })}
    />
  {:else}
    <ActionButton small action="zoomOut" icon={Minus} />
    <button
      type="button"
      class="zoom quiet small numeric"
      title="{t[toggle]} ({keysFor(toggle)})"
      onmousedown={(event) => event.preventDefault()}
      onclick={actions[toggle]}
    >
      {number(100 * view.zoom)}%
    </button>
    <ActionButton small action="zoomIn" icon={Plus} />
  {/if}
</div>

<style>
  div {
    display: flex;
    align-items: center;
    width: 100px;
  }

  input,
  .zoom {
    flex: 1;
    min-width: 0;
  }
</style>
