<!-- Where the total came to rest after each open and close, which answers "is it leaking?". -->
<script lang="ts">
  import type { Settled } from "../../backend/types";
  import { megabytes, number } from "../../locales/format";
  import { t } from "../../locales/memory";
  import { change } from "./figures";
  import { nameDocuments } from "./marks";
  import MarkSign from "./MarkSign.svelte";
  import Section from "./Section.svelte";

  const { settled }: { settled: Settled[] } = $props();

  const AT_FIRST = 5;

  let all = $state(false);
  const shown = $derived((all ? settled : settled.slice(-AT_FIRST)).toReversed());

  /** Like is compared with like: the closes that left as many documents open as the last did. */
  const trend = $derived.by(() => {
    const closes = settled.filter(({ mark, total }) => mark.kind === "close" && total !== null);
    const alike = closes.filter(({ open }) => open === closes.at(-1)?.open);
    const growth = (alike.at(-1)?.total ?? 0) - (alike[0]?.total ?? 0);
    return alike.length > 1 ? t.trend(change(growth), alike.length) : t.settledNote;
  });
</script>

<Section name="settled" title={t.settled}>
  {#snippet aside()}
    {#if settled.length > AT_FIRST}
      <button type="button" class="small" aria-pressed={all} onclick={() => (all = !all)}>
        {t.showAll}
      </button>
    {/if}
  {/snippet}

  {#if shown.length > 0}
    <table>
      <thead>
        <tr>
          <th scope="col">{t.after}</th>
          <th scope="col">{t.stillOpen}</th>
          <th scope="col">{t.total}</th>
        </tr>
      </thead>
      <tbody>
        {#each shown as { mark, open, total } (`${mark.kind} ${mark.at}`)}
          {const names = $derived(nameDocuments(mark.documents))}
          <tr data-mark={mark.kind}>
            <th scope="row" title={names}>
              <div>
                <MarkSign kind={mark.kind} />
                <span class="muted">{t.marks[mark.kind]}</span>
                <span class="ellipsis">{names}</span>
              </div>
            </th>
            <td>{number(open)}</td>
            <td>{total === null ? "–" : megabytes(total)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
  <p class="note">{trend}</p>
</Section>

<style>
  tbody th {
    width: 100%;
    max-width: 0;
  }

  div {
    display: flex;
    align-items: center;
    gap: 6px;
  }
</style>
