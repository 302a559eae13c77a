<!-- Asks what to do about files that exist. Nothing has been written yet. -->
<script lang="ts">
  import * as shell from "../../backend/commands";
  import Dialog from "../../components/Dialog.svelte";
  import { t as actionText } from "../../locales/actions";
  import { t } from "../../locales/export";

  const { files, example }: { files: number; example: string } = $props();
</script>

<Dialog
  title={t.replaceTitle(files)}
  width={500}
  onclose={shell.cancelExport}
  onsubmit={shell.cancelExport}
>
  <p>{t.replaceExplained(files)}</p>
  <p class="path muted selectable">{example}</p>
  <p class="path muted">{t.keepExplained}</p>
  {#snippet footer()}
    <button data-first>{actionText.cancel}</button>
    <button type="button" onclick={() => shell.answerExport("replace")}>{t.replace}</button>
    <button type="button" onclick={() => shell.answerExport("keep-both")}>{t.keepBoth}</button>
    <button type="button" class="primary" onclick={() => shell.answerExport("keep-existing")}>
      {t.keepExisting}
    </button>
  {/snippet}
</Dialog>

<style>
  .path {
    margin-top: 8px;
    font-size: var(--small);
  }
</style>
