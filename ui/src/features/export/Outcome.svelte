<!-- What the export sheet's options come to, or why they cannot be used. -->
<script lang="ts">
  import type { ExportPreview, Fault } from "../../backend/types";
  import { t } from "../../locales/export";
  import { explain } from "../../locales/faults";
  import { exporting } from "../../state/exporting.svelte";

  interface Props {
    /** For the document on screen, which stands as the example when there are several. */
    preview: ExportPreview | null;
    fault: Fault | null;
    documents: number;
    isSheet: boolean;
  }

  const { preview, fault, documents, isSheet }: Props = $props();
</script>

<div class="outcome numeric" role="status">
  {#if fault}
    <p class="fault">{explain(fault).join(" ")}</p>
  {:else if exporting.running}
    <p class="muted">{t.oneAtATime}</p>
  {:else if preview}
    <p class="ellipsis">
      <strong>
        {documents > 1 ? t.documentCount(documents) : t.images(isSheet ? 1 : preview.pages)}
      </strong>
      {#if preview.pixels}· {preview.pixels.width} × {preview.pixels.height} px{/if}
      {#if documents === 1 && preview.skippedHidden > 0}
        · {t.hiddenSkipped(preview.skippedHidden)}
      {/if}
    </p>
    <p class="example ellipsis muted" title={preview.name}>{preview.name}</p>
  {/if}
</div>

<style>
  .outcome {
    display: grid;
    flex: 1;
    align-content: center;
    min-width: 0;
    min-height: 36px;
    margin: -4px 0;
    line-height: 1.35;
    overflow-wrap: anywhere;
  }

  strong {
    font-weight: 600;
  }

  .example,
  .fault {
    font-size: var(--small);
  }

  .fault {
    color: var(--danger);
  }
</style>
