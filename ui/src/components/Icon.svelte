<!-- A line icon from the Lucide set. It is decoration: whatever holds it carries the label. -->
<script lang="ts">
  import type { IconNode } from "lucide";

  const { icon, size = 16 }: { icon: IconNode; size?: number } = $props();
</script>

<svg viewBox="0 0 24 24" width={size} height={size} aria-hidden="true">
  {#each icon as [tag, attributes] (attributes)}
    <svelte:element this={tag} xmlns="http://www.w3.org/2000/svg" {...attributes} />
  {/each}
</svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 1.8;
  }
</style>
