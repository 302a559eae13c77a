<!-- Memory kept against time to the next page, measured on the document that is shown. -->
<script lang="ts">
  import * as shell from "../../backend/commands";
  import type { TradeOff } from "../../backend/types";
  import { megabytes } from "../../locales/format";
  import { t } from "../../locales/memory";
  import { documents } from "../../state/documents.svelte";
  import type { MemoryPanelState } from "../../state/memory.svelte";
  import Section from "./Section.svelte";

  const { panel, result }: { panel: MemoryPanelState; result: TradeOff | null } = $props();

  const { reader } = $derived(documents);
  let measuring = $state(false);
  let refused = $state(false);

  async function measure(): Promise<void> {
    // The button stays enabled meanwhile, so that it keeps the keyboard's focus.
    if (measuring || !reader) return;
    const { id, cursor } = reader;
    measuring = true;
    refused = (await panel.act(() => shell.memoryMeasureTradeOff(id, cursor))) === false;
    measuring = false;
  }

  function verdict({ released, held }: TradeOff): string {
    const saved = megabytes(held.idleBytes - released.idleBytes);
    const delay = released.milliseconds - held.milliseconds;
    return delay > 0 ? t.verdict(saved, t.milliseconds(delay)) : t.verdictFree(saved);
  }
</script>

<Section name="trade-off" title={t.tradeOff}>
  {#snippet aside()}
    <button type="button" class="small" disabled={!reader} onclick={measure}>
      {measuring ? t.measuring : t.measure}
    </button>
  {/snippet}

  <p class="note">{reader ? t.tradeOffNote : t.tradeOffNeedsDocument}</p>
  {#if result}
    <table>
      <thead>
        <tr>
          <th scope="col">PDFium</th>
          <th scope="col">{t.released}</th>
          <th scope="col">{t.held}</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">{t.idleMemory}</th>
          <td>{megabytes(result.released.idleBytes)}</td>
          <td>{megabytes(result.held.idleBytes)}</td>
        </tr>
        <tr>
          <th scope="row">{t.nextPage}</th>
          <td>{t.milliseconds(result.released.milliseconds)}</td>
          <td>{t.milliseconds(result.held.milliseconds)}</td>
        </tr>
      </tbody>
    </table>
  {/if}
  <p role="status">{refused ? t.tradeOffBusy : result && verdict(result)}</p>
</Section>
