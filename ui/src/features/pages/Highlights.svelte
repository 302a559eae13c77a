<!-- Marks search hits on the page that is its parent. -->
<script lang="ts">
  import type { Area } from "../../backend/types";

  const { areas }: { areas: Area[] } = $props();

  // One path, since a search for "e" finds hundreds of places on a page.
  const outline = $derived(
    areas.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join(""),
  );
</script>

<svg class="highlights" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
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
</style>
