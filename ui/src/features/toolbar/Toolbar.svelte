<!-- The bar at the top of the window. -->
<script lang="ts">
  import { Copy, FolderOpen, Keyboard, LayoutGrid, PanelLeft, Play, Settings } from "lucide";
  import { GalleryThumbnails } from "lucide";
  import Icon from "../../components/Icon.svelte";
  import Segmented from "../../components/Segmented.svelte";
  import { t } from "../../locales/actions";
  import { t as exportText } from "../../locales/export";
  import { t as pageText } from "../../locales/pages";
  import { actions, showMode } from "../../state/actions";
  import { exporting } from "../../state/exporting.svelte";
  import { documents } from "../../state/documents.svelte";
  import { preferences } from "../../state/preferences.svelte";
  import { keysFor } from "../../state/shortcuts";
  import { view } from "../../state/view.svelte";
  import SearchField from "../search/SearchField.svelte";
  import ActionButton from "./ActionButton.svelte";
  import SizeControl from "./SizeControl.svelte";

  const { reader } = $derived(documents);
  const exportLabel = $derived.by(() => {
    if (exporting.suggestsAll) return exportText.exportAll;
    if (reader?.crop) return pageText.exportRegion;
    if (!reader || exporting.suggestedCount === 0) return t.export;
    return exportText.exportCount(pageText.count(exporting.suggestedCount, reader.isDeck));
  });
</script>

<header>
  <div class="start">
    {#if documents.inUse}
      <ActionButton action="sidebar" icon={PanelLeft} aria-expanded={preferences.current.sidebar} />
    {/if}
    <button
      type="button"
      class="quiet"
      title="{t.open} ({keysFor('open')})"
      data-action="open"
      onclick={actions.open}
    >
      <Icon icon={FolderOpen} /><span class={{ optional: documents.inUse }}>{t.openShort}</span>
    </button>
    {#if documents.inUse}<SearchField />{/if}
  </div>

  {#if documents.inUse}
    <fieldset disabled={!reader}>
      <Segmented
        label={t.viewMenu}
        value={view.mode}
        choices={[
          { value: "grid" as const, label: pageText.gridView, icon: LayoutGrid },
          { value: "page" as const, label: pageText.pageView, icon: GalleryThumbnails },
        ]}
        onchange={showMode}
      />
      <SizeControl />
    </fieldset>
  {/if}

  <div class="end">
    {#if documents.inUse}
      <ActionButton action="copy" icon={Copy} disabled={!reader} />
      <ActionButton action="present" icon={Play} disabled={!reader} />
    {:else}
      <ActionButton action="keys" icon={Keyboard} />
    {/if}
    <ActionButton action="settings" icon={Settings} />
    {#if documents.inUse}
      <button
        type="button"
        class="primary numeric"
        title="{t.export} ({keysFor('export')})"
        data-action="export"
        disabled={!reader && !exporting.suggestsAll}
        onclick={actions.export}
      >
        {exportLabel}
      </button>
    {/if}
  </div>
</header>

<style>
  header {
    display: flex;
    flex: none;
    gap: 12px;
    height: 47px;
    padding: 0 8px;
    border-bottom: 1px solid var(--line);
    background: var(--chrome);
  }

  div,
  fieldset {
    display: flex;
    align-items: center;
    gap: 2px;
  }

  .start {
    flex: 1 1 0;
    min-width: 0;
  }

  fieldset {
    gap: 12px;
    margin: 0;
    padding: 0;
    border: none;
  }

  .end {
    flex: 1 0 0;
    justify-content: flex-end;
  }

  .primary {
    min-width: 132px;
    margin-left: 6px;
  }

  @media (width < 940px) {
    header,
    fieldset {
      gap: 8px;
    }

    .end {
      flex: none;
    }

    .optional {
      position: absolute;
      clip-path: inset(50%);
    }
  }
</style>
