<!-- The bar at the bottom: the place in the document, work under way, and memory. -->
<script lang="ts">
  import { ArrowLeft, ArrowRight, NotebookText, Type } from "lucide";
  import * as shell from "../../backend/commands";
  import Icon from "../../components/Icon.svelte";
  import { t as actionText } from "../../locales/actions";
  import { t as documentText } from "../../locales/documents";
  import { number } from "../../locales/format";
  import { t } from "../../locales/pages";
  import { actions } from "../../state/actions";
  import { exporting } from "../../state/exporting.svelte";
  import { documents } from "../../state/documents.svelte";
  import { preferences } from "../../state/preferences.svelte";
  import { search } from "../../state/search.svelte";
  import { keysFor } from "../../state/shortcuts";
  import { view } from "../../state/view.svelte";
  import { describeStatus, isBusy } from "../document/status";
  import ExportProgress from "../export/ExportProgress.svelte";
  import MemoryStatus from "../memory/MemoryStatus.svelte";
  import ActionButton from "../toolbar/ActionButton.svelte";

  const { reader, shown } = $derived(documents);

  const summary = $derived.by(() => {
    if (!reader) return "";
    const { chosen, cursor, isDeck } = reader;
    const isJustHere = chosen.length === 0 || (chosen.length === 1 && chosen[0] === cursor);
    const selected = chosen.length === 1 ? t.page(chosen[0] ?? 0, isDeck) : number(chosen.length);
    const found = search.pages && t.found(search.total, search.pages.length, isDeck);
    const parts = [search.counting ? t.searching : found, !isJustHere && t.selected(selected)];
    return parts.filter(Boolean).join(" · ");
  });
</script>

<footer>
  {#if reader}
    {const { label } = $derived(reader.page(reader.cursor))}
    <button
      type="button"
      class="position quiet small numeric"
      title="{actionText.goTo} ({keysFor('goTo')})"
      aria-live={view.mode === "page" ? "polite" : undefined}
      onclick={actions.goTo}
    >
      {t.position(reader.cursor, reader.all.length, reader.isDeck)}
      {#if label}({label}){/if}
    </button>
    {const { back, forward } = $derived(reader.history)}
    {#if back.length + forward.length > 0}
      <ActionButton small action="goBack" icon={ArrowLeft} disabled={back.length === 0} />
      <ActionButton small action="goForward" icon={ArrowRight} disabled={forward.length === 0} />
    {/if}
    {#if reader.hasNotes && view.mode === "page"}
      <ActionButton
        small
        action="notes"
        icon={NotebookText}
        aria-pressed={preferences.current.notes}
      />
    {/if}
  {/if}

  <div class="work">
    {#if shown && isBusy(shown)}
      {const { id } = $derived(shown)}
      <span class="ellipsis muted numeric">{describeStatus(shown)}</span>
      <button type="button" class="quiet small" onclick={() => shell.cancelDocument(id)}>
        {actionText.cancel}
      </button>
    {:else}
      <span class="summary ellipsis muted numeric" role="status">{summary}</span>
    {/if}
    {#if exporting.status}<ExportProgress status={exporting.status} />{/if}
  </div>

  {#if reader?.info.substitutions.length}
    {const text = $derived(documentText.fontsReplaced(reader.info.substitutions.length))}
    <button
      type="button"
      class="fonts quiet small muted"
      aria-label={text}
      title={text}
      onclick={() => (view.dialog = "fonts")}
    >
      <Icon icon={Type} size={13} /><span class="optional">{text}</span>
    </button>
  {/if}
  <MemoryStatus />
</footer>

<style>
  footer {
    display: flex;
    flex: none;
    align-items: center;
    gap: 2px;
    height: 29px;
    padding: 0 6px;
    border-top: 1px solid var(--line);
    background: var(--chrome);
    font-size: var(--small);
  }

  .work {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 6px;
    min-width: 0;
    padding-left: 8px;
  }

  .work > .ellipsis {
    flex-shrink: 100;
  }

  .summary:not(:empty) {
    padding-right: 12px;
  }

  @media (width < 940px) {
    .optional,
    .summary:not(:last-child) {
      display: none;
    }
  }
</style>
