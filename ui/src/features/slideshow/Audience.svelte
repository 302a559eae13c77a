<!-- What the audience sees: the slide, and nothing else. -->
<script lang="ts">
  import { t } from "../../locales/slideshow";
  import type { Show } from "./show.svelte";
  import Slide from "./Slide.svelte";

  const { show }: { show: Show } = $props();

  const CURSOR_SHOWN_MS = 1500;

  let hasCursor = $state(false);
  let timer: number | undefined;

  const { frame, ended, blank } = $derived(show.state);

  function showCursor(): void {
    hasCursor = true;
    clearTimeout(timer);
    timer = setTimeout(() => (hasCursor = false), CURSOR_SHOWN_MS);
  }
</script>

<svelte:window onmousemove={showCursor} />

<div class="audience" style:cursor={hasCursor ? "default" : "none"}>
  {#if frame}<Slide {show} {frame} live hidden={ended || blank} />{/if}
  {#if !frame || ended}<p>{ended ? t.ended : t.allHidden}</p>{/if}
</div>

<style>
  .audience {
    --page-edge: none;
    --placeholder: black;
    --muted: #b3b6be;

    height: 100%;
    background: black;
    color: var(--muted);
  }

  p {
    position: absolute;
    inset: 0;
    display: grid;
    place-content: center;
    font-size: 16px;
    pointer-events: none;
  }
</style>
