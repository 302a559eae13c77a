<!-- Who holds PDFium now, and the two leases that the user controls. -->
<script lang="ts">
  import * as shell from "../../backend/commands";
  import type { Status } from "../../backend/types";
  import { t } from "../../locales/memory";
  import type { MemoryPanelState } from "../../state/memory.svelte";
  import Section from "./Section.svelte";
  import StateDot from "./StateDot.svelte";

  const KEEP_WARM_SECONDS = [0, 5, 30, 300];

  const { panel, status }: { panel: MemoryPanelState; status: Status } = $props();

  // Each follows the user at once, and the engine whenever that reports.
  let hold = $derived(status.hold);
  let keepWarm = $derived(status.keepWarmSeconds);
</script>

<Section name="manager" title="PDFium">
  {#snippet aside()}
    <span class="state">
      <StateDot state={status.state} />
      {t.states[status.state]}
      {#if status.generation > 0}<span class="muted">· {t.generation(status.generation)}</span>{/if}
    </span>
  {/snippet}

  <ul class="leases" aria-label={t.leases}>
    {#each status.leases as lease (lease.id)}
      <li class="spread">
        {t.holders[lease.holder]}
        <span class="muted">{t.duration(Math.round(lease.ageSeconds))}</span>
      </li>
    {:else}
      <li class="muted">{t.noLeases}</li>
    {/each}
  </ul>
  <p class="note explanation">{t.stateNotes[status.state]}</p>

  <div>
    <label class="spread">
      {t.hold}
      <input
        type="checkbox"
        bind:checked={hold}
        onchange={() => panel.act(() => shell.memorySetHold(hold))}
      />
    </label>
    <p class="note">{t.holdNote}</p>
  </div>
  <div>
    <label class="spread">
      {t.keepWarm}
      <select
        bind:value={keepWarm}
        onchange={() => panel.act(() => shell.memorySetKeepWarm(keepWarm))}
      >
        {#each KEEP_WARM_SECONDS as seconds (seconds)}
          <option value={seconds}>{seconds === 0 ? t.none : t.duration(seconds)}</option>
        {/each}
      </select>
    </label>
    <p class="note">{t.keepWarmNote}</p>
  </div>
</Section>

<style>
  .state {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  /* Room for the usual two leases and two lines, so that the controls below stand still. */
  .leases {
    display: grid;
    align-content: center;
    min-height: 52px;
    padding: 6px 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }

  .explanation {
    min-height: 2.9em;
  }

  select {
    height: 24px;
  }
</style>
