<!-- Turns a page's picture, and all that lies on it, to fill a parent of size `box`. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { turnedBox, type Box } from "../../state/geometry";

  const { box, degrees, children }: { box: Box; degrees: number; children: Snippet } = $props();

  const SHIFTS: Record<number, string> = { 90: "0, -100%", 180: "-100%, -100%", 270: "-100%, 0" };

  const upright = $derived(turnedBox(box, degrees));
</script>

<div
  style:width="{upright.width}px"
  style:height="{upright.height}px"
  style:transform={degrees ? `rotate(${degrees}deg) translate(${SHIFTS[degrees]})` : undefined}
>
  {@render children()}
</div>

<style>
  div {
    position: absolute;
    top: 0;
    left: 0;
    transform-origin: 0 0;
  }
</style>
