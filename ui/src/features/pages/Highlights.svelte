<!-- Marks search matches, or selected text, on the page that is its parent. -->
<script lang="ts">
  import type { Area } from "../../backend/types";

  interface Props {
    areas: Area[];
    kind?: "highlights" | "current-match" | "selected-text" | "caret";
  }

  const { areas, kind = "highlights" }: Props = $props();

  // One path, since a search for "e" finds hundreds of places on a page.
  const outline = $derived(
    areas.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join(""),
  );
</script>

<svg class={kind} viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
  <path d={outline} />
</svg>

<style>
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }

  path {
    fill: var(--highlight);
    stroke: var(--highlight-edge);
    vector-effect: non-scaling-stroke;
  }

  .current-match path {
    stroke: var(--current-match-edge);
    stroke-width: 2;
  }

  .selected-text path {
    fill: var(--selected-text);
    stroke: none;
  }

  .caret path {
    stroke: var(--accent);
    stroke-width: 2;
  }
</style>
