<!-- The shape that stands for one kind of mark. -->
<script lang="ts">
  import type { MarkKind } from "../../backend/types";
  import Icon from "../../components/Icon.svelte";
  import { SIGNS } from "./marks";

  const { kind }: { kind: MarkKind } = $props();
</script>

<span class={kind}><Icon icon={SIGNS[kind]} size={11} /></span>

<style>
  span {
    display: flex;
    color: var(--text);
  }

  span > :global(svg) {
    stroke-width: 3;
  }

  :is(.acquire, .initialisation) > :global(svg) {
    fill: currentColor;
  }

  .release {
    transform: scaleY(-1);
  }
</style>
