<!-- A document's cover, in the place that its first thumbnail is about to take. -->
<script lang="ts">
  import { fit, typicalAspect } from "../../state/geometry";
  import { preferences } from "../../state/preferences.svelte";
  import { CELL_PADDING, layOut, MARGIN } from "./layout";

  const { image }: { image: HTMLImageElement } = $props();

  let width = $state(0);

  const size = $derived({ width: image.naturalWidth, height: image.naturalHeight });
  const grid = $derived(
    layOut(width, preferences.current.thumbnailWidth, typicalAspect([{ size }])),
  );
  const box = $derived(fit(size, grid.room));
</script>

<div class="area" bind:offsetWidth={width}>
  <div
    class="cover"
    style:left="{MARGIN + (grid.laneWidth - box.width) / 2}px"
    style:top="{MARGIN + CELL_PADDING + (grid.room.height - box.height) / 2}px"
    style:width="{box.width}px"
    style:height="{box.height}px"
    {@attach (holder) => holder.append(image)}
  ></div>
</div>

<style>
  .area {
    position: relative;
  }

  .cover {
    position: absolute;
    box-shadow: 0 0 0 1px var(--page-edge);
  }

  .cover :global(img) {
    display: block;
    width: 100%;
    height: 100%;
  }
</style>
