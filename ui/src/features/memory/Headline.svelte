<!-- The total, with Free now and the baseline. -->
<script lang="ts">
  import * as shell from "../../backend/commands";
  import type { MemorySnapshot } from "../../backend/types";
  import { megabytes } from "../../locales/format";
  import { t } from "../../locales/memory";
  import type { MemoryPanelState } from "../../state/memory.svelte";
  import { change } from "./figures";

  const { panel, snapshot }: { panel: MemoryPanelState; snapshot: MemorySnapshot } = $props();

  const { total, baseline, freed } = $derived(snapshot);
</script>

<div class="headline" data-part="headline">
  <p class="figure">
    <strong>{megabytes(total)}</strong>
    {baseline ? t.sinceBaseline(change(total - baseline.total)) : t.footprint}
  </p>
  <p class="note">{t.footprintNote}</p>
  <div class="actions">
    <button type="button" title={t.freeNowNote} onclick={() => panel.act(shell.memoryFreeNow)}>
      {t.freeNow}
    </button>
    <button
      type="button"
      title={t.baselineNote}
      onclick={() => panel.act(() => shell.memorySetBaseline(!baseline))}
    >
      {baseline ? t.clearBaseline : t.setBaseline}
    </button>
  </div>
  <div class="outcome" role="status">
    {#if freed}
      <p class="freed">{t.freed(megabytes(freed.before), megabytes(freed.after))}</p>
    {:else}
      <p class="note">{t.freeNowNote}</p>
    {/if}
  </div>
</div>

<style>
  .headline {
    padding: 0 16px 10px;
  }

  .figure {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 10px;
  }

  strong {
    font-size: 28px;
    font-weight: 600;
    letter-spacing: -0.02em;
  }

  .actions {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
    margin-top: 10px;
  }

  /* As high for the result as for the note, so that nothing below moves. */
  .outcome {
    display: grid;
    align-items: center;
    min-height: 36px;
    margin-top: 6px;
  }
</style>
