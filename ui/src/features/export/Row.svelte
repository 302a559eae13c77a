<!-- A labelled row of the export sheet. A child of class `line` lays its controls side by side. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<div class="row" role="group" aria-label={label}>
  <span class="label muted" aria-hidden="true">{label}</span>
  <div class="controls">{@render children()}</div>
</div>

<style>
  .row {
    display: grid;
    grid-template-columns: 76px minmax(0, 1fr);
    gap: 8px;
    margin-bottom: 10px;
  }

  .label {
    line-height: var(--control);
  }

  .controls {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }

  .controls :global(.line) {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: var(--control);
  }

  .controls :global(.line.wraps) {
    flex-wrap: wrap;
    gap: 6px 18px;
  }

  .controls :global(input[type="text"]) {
    flex: 1;
  }
</style>
