<!-- The fonts that a document asks for and this machine lacks, with those drawn in their place. -->
<script lang="ts">
  import type { Substitution } from "../../backend/types";
  import Dialog from "../../components/Dialog.svelte";
  import { t } from "../../locales/documents";

  const { substitutions, onclose }: { substitutions: Substitution[]; onclose: () => void } =
    $props();
</script>

<Dialog title={t.fontsReplaced(substitutions.length)} {onclose}>
  <p class="muted">{t.fontsExplained}</p>
  <table class="selectable">
    <thead>
      <tr><th>{t.fontWanted}</th><th>{t.fontUsed}</th></tr>
    </thead>
    <tbody>
      {#each substitutions as { wanted, used }, index (index)}
        <tr><td>{wanted}</td><td>{used}</td></tr>
      {/each}
    </tbody>
  </table>
</Dialog>

<style>
  table {
    width: 100%;
    margin-top: 10px;
    border-collapse: collapse;
    table-layout: fixed;
  }

  th,
  td {
    padding: 5px 8px 5px 0;
    text-align: left;
  }

  th {
    font-weight: 600;
  }

  td {
    border-top: 1px solid var(--line);
  }
</style>
