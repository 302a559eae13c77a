<!-- The left side: the open documents, and the outline of the one on screen. -->
<script lang="ts">
  import { ListX } from "lucide";
  import IconButton from "../../components/IconButton.svelte";
  import { t as actionText } from "../../locales/actions";
  import { t } from "../../locales/documents";
  import { number } from "../../locales/format";
  import { actions } from "../../state/actions";
  import { documents } from "../../state/documents.svelte";
  import { keysFor } from "../../state/shortcuts";
  import DocumentList, { ROW_HEIGHT } from "./DocumentList.svelte";
  import Outline from "./Outline.svelte";
  import SkippedFiles from "./SkippedFiles.svelte";

  const { reader } = $derived(documents);
  const count = $derived(documents.ids.length);
  const listed = $derived(documents.listed.length);
  const hasOutline = $derived(Boolean(reader?.info.outline.length));
</script>

<nav aria-label={actionText.sidebar}>
  <header>
    <h2>{t.documents}</h2>
    {#if count > 1}
      <span class="muted numeric">
        {listed < count ? `${number(listed)} / ` : ""}{number(count)}
      </span>
      <IconButton
        small
        icon={ListX}
        label={actionText.closeAll}
        keys={keysFor("closeAll")}
        onclick={actions.closeAll}
      />
    {/if}
  </header>
  <div class={["documents", { shared: hasOutline }]} style:height="{listed * ROW_HEIGHT + 4}px">
    <DocumentList />
  </div>
  <SkippedFiles />
  {#if reader && hasOutline}
    <header class="divided"><h2>{t.outline}</h2></header>
    <div class="outline">
      {#key reader.id}<Outline {reader} />{/key}
    </div>
  {/if}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(180px, 19vw, 280px);
    border-right: 1px solid var(--line);
    background: var(--chrome);
  }

  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    height: 32px;
    padding: 4px 8px 0 14px;
    font-size: var(--small);
  }

  h2 {
    flex: 1;
    color: var(--muted);
    font-size: inherit;
  }

  .divided {
    margin-top: 4px;
    border-top: 1px solid var(--line);
  }

  .documents {
    min-height: 0;
  }

  .shared {
    flex: none;
    max-height: 50%;
  }

  .outline {
    flex: 1;
    min-height: 0;
  }
</style>
