<!-- How many files in the opened folders are not documents, and which. -->
<script lang="ts">
  import { t } from "../../locales/documents";
  import { documents } from "../../state/documents.svelte";

  const { count, names } = $derived(documents.skipped);
</script>

{#if count > 0 && documents.ids.length > 0}
  <details class="skipped muted">
    <summary>{t.skipped(count)}</summary>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a list that scrolls needs the keyboard) -->
    <ul class="selectable" tabindex="0" aria-label={t.skipped(count)}>
      {#each names as name, index (index)}
        <li class="ellipsis" title={name}>{name}</li>
      {/each}
      {#if count > names.length}<li>{t.andMore(count - names.length)}</li>{/if}
    </ul>
  </details>
{/if}

<style>
  details {
    flex: none;
    padding: 4px 8px 4px 14px;
    font-size: var(--small);
  }

  ul {
    max-height: 30vh;
    margin: 4px 0 0;
    padding: 0 0 0 12px;
    overflow-y: auto;
    list-style: none;
  }
</style>
