<!-- The box that the user has drawn on a page. Dragging it takes that part out as a file. -->
<script lang="ts">
  import { t } from "../../locales/pages";
  import { dragOutOnMove } from "../../state/drag-out";
  import { over } from "../../state/geometry";
  import type { PagePart, Reader } from "../../state/reader.svelte";

  const { reader, region }: { reader: Reader; region: PagePart } = $props();

  function onmousedown(press: MouseEvent): void {
    if (press.button !== 0 || !reader.crop) return;
    press.stopPropagation();
    const { page, area: crop } = reader.crop;
    dragOutOnMove(press, reader.id, { page, range: String(page), crop });
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (the page view has the keyboard) -->
<div role="img" class="region" aria-label={t.region} style={over(region.area)} {onmousedown}></div>

<style>
  div {
    position: absolute;
    outline: 2px dashed var(--accent);
    background: var(--accent-wash);
    cursor: grab;
  }
</style>
