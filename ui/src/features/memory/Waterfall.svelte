<!-- What each step of the last teardown gave back, as the operating system counted it. -->
<script lang="ts">
  import type { Teardown } from "../../backend/types";
  import { megabytes } from "../../locales/format";
  import { t } from "../../locales/memory";
  import Bar from "./Bar.svelte";
  import { change } from "./figures";
  import Section from "./Section.svelte";

  const { teardown }: { teardown: Teardown | null } = $props();

  const steps = $derived(teardown?.steps ?? []);
  const held = $derived(steps.at(0)?.before ?? 0);
  const most = $derived(Math.max(...steps.map((step) => step.before)));
</script>

<Section name="release" title={t.lastRelease}>
  {#snippet aside()}
    {#if teardown}<span class="muted">{t.generation(teardown.generation)}</span>{/if}
  {/snippet}

  {#if teardown}
    <div>
      <p class="spread">{t.atRelease(teardown.workers.length)} <span>{megabytes(held)}</span></p>
      <Bar to={held} whole={most} color="--role-worker" />
    </div>
    {#each steps as { kind, before, after, heap, milliseconds } (kind)}
      <div data-step={kind}>
        <p class="spread">
          {t.steps[kind]}
          <span class="note time">{t.milliseconds(milliseconds)}</span>
          <span data-figure="change">{change(after - before)}</span>
        </p>
        <Bar from={after} to={before} whole={most} color="--role-app" />
        <p class="note">
          {t.stepNotes[kind]}
          {#if heap !== null && after > 0}{t.heapAfter(megabytes(heap))}{/if}
        </p>
      </div>
    {/each}
    <p class="spread left">{t.left} <span>{megabytes(steps.at(-1)?.after ?? 0)}</span></p>
  {:else}
    <p class="note">{t.noRelease}</p>
  {/if}
</Section>

<style>
  .time {
    margin-right: auto;
  }

  .left {
    font-weight: 600;
  }
</style>
