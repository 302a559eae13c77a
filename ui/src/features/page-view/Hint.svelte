<!-- A line over the foot of the pages, for a region, the caret, or a search that found nothing. -->
<script lang="ts">
  import { X } from "lucide";
  import IconButton from "../../components/IconButton.svelte";
  import { t as actionText } from "../../locales/actions";
  import { t } from "../../locales/pages";
  import { actions } from "../../state/actions";
  import type { Reader } from "../../state/reader.svelte";
  import { keysFor } from "../../state/shortcuts";
  import { explainNoMatches } from "../search/no-matches";

  const { reader }: { reader: Reader } = $props();

  const hint = $derived.by(() => {
    if (reader.region) return reader.crop ? t.regionDrawn : t.regionWanted;
    if (reader.text.hasCaret) return t.caretExplained;
    return reader.inView.length === 0 ? `${t.noMatches}. ${explainNoMatches(reader)}` : "";
  });
</script>

<div role="status">
  {#if hint}
    <p class="hint">
      <span>{hint}</span>
      {#if reader.crop}
        <button type="button" class="small" title={keysFor("copy")} onclick={actions.copy}>
          {actionText.copyRegion}
        </button>
        <button type="button" class="small" title={keysFor("export")} onclick={actions.export}>
          {actionText.export}
        </button>
      {/if}
      {#if reader.region || reader.text.hasCaret}
        <IconButton small icon={X} label={actionText.dismiss} keys="Esc" onclick={actions.back} />
      {/if}
    </p>
  {/if}
</div>

<style>
  div {
    position: absolute;
    inset: auto 20px 16px;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }

  p {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 5px 8px 5px 12px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--chrome);
    font-size: var(--small);
  }

  /* A region can be drawn through the words. */
  p > :global(button) {
    pointer-events: auto;
  }
</style>
