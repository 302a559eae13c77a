<!-- Asks before an export replaces files. Nothing has been written yet. -->
<script lang="ts">
  import * as shell from "../../backend/shell";
  import Dialog from "../../components/Dialog.svelte";
  import { t as actionText } from "../../locales/actions";
  import { t } from "../../locales/export";

  const { files, example }: { files: number; example: string } = $props();
</script>

<Dialog
  title={t.replaceTitle(files)}
  onclose={shell.exports.cancel}
  onsubmit={shell.exports.cancel}
>
  <p>{t.replaceExplained(files)}</p>
  <p class="path muted selectable">{example}</p>
  {#snippet footer()}
    <button data-first>{actionText.cancel}</button>
    <button type="button" class="primary" onclick={shell.exports.agreeToReplace}>
      {t.replace}
    </button>
  {/snippet}
</Dialog>

<style>
  .path {
    margin-top: 8px;
    font-size: var(--small);
  }
</style>
