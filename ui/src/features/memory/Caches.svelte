<!-- Each cache's size against its budget. -->
<script lang="ts">
  import type { CacheStatus } from "../../backend/types";
  import { megabytes } from "../../locales/format";
  import { t } from "../../locales/memory";
  import Bar from "./Bar.svelte";
  import Section from "./Section.svelte";

  const { caches }: { caches: CacheStatus[] } = $props();
</script>

<Section name="caches" title={t.caches}>
  {#each caches as { kind, bytes, budget } (kind)}
    <div data-cache={kind}>
      <p class="spread">
        {t.cacheNames[kind]}
        <span>{t.ofBudget(megabytes(bytes), megabytes(budget))}</span>
      </p>
      <Bar to={bytes} whole={budget} color="--role-app" />
      <p class="note">{t.cacheNotes[kind]}</p>
    </div>
  {/each}
</Section>
