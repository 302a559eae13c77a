<!-- Why a document cannot be shown, and what to do about it. -->
<script lang="ts">
  import { CircleSlash, FileWarning } from "lucide";
  import * as shell from "../../backend/commands";
  import type { DocumentSummary, Fault } from "../../backend/types";
  import Message from "../../components/Message.svelte";
  import { t as actionText } from "../../locales/actions";
  import { t } from "../../locales/documents";
  import { explain, technicalDetail } from "../../locales/faults";
  import { actions, otherRenderer } from "../../state/actions";
  import { focusIfIdle } from "../../state/focus";

  const { document, fault }: { document: DocumentSummary; fault: Fault } = $props();

  const [cause, remedy] = $derived(explain(fault));
  const detail = $derived(technicalDetail(fault));
</script>

<Message
  icon={fault.code === "cancelled" ? CircleSlash : FileWarning}
  title={cause}
  detail={remedy}
>
  <div class="buttons">
    <button
      type="button"
      data-focus="content"
      onclick={() => shell.reopenDocument(document.id, null)}
      {@attach focusIfIdle}
    >
      {t.tryAgain}
    </button>
    {#each otherRenderer() as action (action)}
      <button type="button" onclick={actions[action]}>{actionText[action]}</button>
    {/each}
    <button type="button" onclick={actions.close}>{actionText.close}</button>
  </div>
  {#if detail}
    <details class="muted">
      <summary>{t.details}</summary>
      <p class="selectable" lang="en">{detail}</p>
    </details>
  {/if}
</Message>

<style>
  .buttons {
    display: flex;
    gap: 8px;
    margin-top: 4px;
  }

  details {
    max-width: 440px;
    font-size: var(--small);
  }
</style>
