<!-- The total, in the status bar. It opens the panel, and only then speaks of leases. -->
<script lang="ts">
  import { onMount } from "svelte";
  import * as shell from "../../backend/commands";
  import type { MemoryGlance } from "../../backend/types";
  import { megabytes } from "../../locales/format";
  import { t } from "../../locales/memory";
  import { actions } from "../../state/actions";
  import { keysFor } from "../../state/shortcuts";
  import { view } from "../../state/view.svelte";
  import StateDot from "./StateDot.svelte";

  const NOTE_EVERY_MS = 1000;

  let glance = $state.raw<MemoryGlance>();
  let lastNoted = -Infinity;

  onMount(() => void shell.memoryWatch((next) => (glance = next)));

  // An idle monitor has no timer, and only the user makes the web view's memory move.
  function onactivity({ timeStamp }: Event): void {
    if (timeStamp - lastNoted < NOTE_EVERY_MS) return;
    lastNoted = timeStamp;
    void shell.memoryNoteActivity();
  }
</script>

<svelte:window
  onkeydowncapture={onactivity}
  onpointerupcapture={onactivity}
  onscrollcapture={onactivity}
  onresize={onactivity}
/>

{#if glance}
  <button
    type="button"
    class="quiet small numeric memory-status"
    aria-pressed={view.memoryOpen}
    title="{t.panel} ({keysFor('memory')})"
    data-state={glance.state}
    onclick={actions.memory}
  >
    <StateDot state={glance.state} />
    {#if view.memoryOpen}
      PDFium: {glance.state === "ready" ? t.leaseCount(glance.leases) : t.states[glance.state]} ·
    {:else}
      {t.title}
    {/if}
    {megabytes(glance.total)}
  </button>
{/if}
