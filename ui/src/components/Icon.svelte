<!-- A line icon from the Lucide set. It is decoration: whatever holds it carries the label. -->
<script lang="ts">
  import type { IconNode } from "lucide";

  const { icon, size = 16 }: { icon: IconNode; size?: number } = $props();

  // By hand, because Svelte's dynamic elements cost several times as much to create.
  function draw(svg: SVGSVGElement): void {
    const shapes = icon.map(([tag, attributes]) => {
      const shape = document.createElementNS(svg.namespaceURI, tag);
      for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
      return shape;
    });
    svg.replaceChildren(...shapes);
  }
</script>

<svg viewBox="0 0 24 24" width={size} height={size} aria-hidden="true" {@attach draw}></svg>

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
