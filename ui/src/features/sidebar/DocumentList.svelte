<!-- The open documents, each with its status. -->
<script lang="ts" module>
  export const ROW_HEIGHT = 46;
</script>

<script lang="ts">
  import { CircleStop, FileText, LockKeyhole, Presentation, TriangleAlert, X } from "lucide";
  import type { IconNode } from "lucide";
  import * as shell from "../../backend/commands";
  import type { DocumentSummary } from "../../backend/types";
  import Icon from "../../components/Icon.svelte";
  import VirtualList from "../../components/VirtualList.svelte";
  import { t as actionText } from "../../locales/actions";
  import { t } from "../../locales/documents";
  import { t as pageText } from "../../locales/pages";
  import { actions, offer, otherRenderer } from "../../state/actions";
  import { focus } from "../../state/focus";
  import { clamp } from "../../state/geometry";
  import { distanceFor } from "../../state/keyboard";
  import { documents } from "../../state/documents.svelte";
  import { search } from "../../state/search.svelte";
  import { describeStatus, isBusy, isLocked } from "../document/status";

  const active = $derived(documents.listed.indexOf(documents.shown?.id ?? -1));

  function iconOf(document: DocumentSummary): IconNode {
    if (isLocked(document)) return LockKeyhole;
    if (document.status.is === "failed") return TriangleAlert;
    return document.deck ? Presentation : FileText;
  }

  function onkeydown(event: KeyboardEvent): void {
    const distance = distanceFor(event, 1, 10);
    const id = documents.listed[clamp(active + distance, 0, documents.listed.length - 1)];
    if (distance !== 0 && id !== undefined) documents.show(id);
    else if (event.key === "Delete") actions.close();
    else if (event.key === "Enter") void focus("content");
    else return;
    event.preventDefault();
  }

  function choose(id: number): void {
    documents.show(id);
    // The arrows should now move through pages, not through documents.
    (document.activeElement as HTMLElement | null)?.blur();
    void focus("content");
  }

  function dismiss(event: MouseEvent, document: DocumentSummary): void {
    event.stopPropagation();
    if (isBusy(document)) void shell.cancelDocument(document.id);
    else documents.close([document.id]);
  }
</script>

<VirtualList
  id="documents"
  items={documents.listed}
  step={ROW_HEIGHT}
  padding={2}
  {active}
  isSelected={(id) => id === documents.shown?.id}
  aria-label={t.documents}
  oncontextmenu={(event) => offer(event, "export", ...otherRenderer(), null, "close", "closeAll")}
  {onkeydown}
>
  {#snippet cell(id)}
    {const document = $derived(documents.byId.get(id))}
    {#if document}
      {const matches = $derived(search.outcomes.get(id)?.count)}
      {const status = $derived(
        matches === undefined ? describeStatus(document) : pageText.matches(matches),
      )}
      <div
        role="presentation"
        class={["document", { shown: id === documents.shown?.id }]}
        data-status={document.status.is}
        title="{document.location}&#10;{status}"
        onclick={() => choose(id)}
        oncontextmenu={() => documents.show(id)}
      >
        <span class={["kind", { failed: document.status.is === "failed" && !isLocked(document) }]}>
          <Icon icon={iconOf(document)} size={18} />
        </span>
        <span class="name ellipsis">{document.name}</span>
        <span class="progress ellipsis muted numeric">{status}</span>
        <!-- For the pointer alone: the keyboard has Delete, and Cancel in the status bar. -->
        <span
          class="dismiss"
          aria-hidden="true"
          title={isBusy(document) ? actionText.cancel : actionText.close}
          onclick={(event) => dismiss(event, document)}
        >
          <Icon icon={isBusy(document) ? CircleStop : X} size={14} />
        </span>
      </div>
    {/if}
  {/snippet}
</VirtualList>

<style>
  .document {
    display: grid;
    grid-template: auto auto / auto 1fr auto;
    align-content: center;
    align-items: center;
    height: calc(100% - 2px);
    margin: 0 4px;
    padding: 0 4px 0 8px;
    border-radius: var(--radius);
    line-height: 1.3;
  }

  .document:hover {
    background: var(--hover);
  }

  .document.shown {
    background: var(--accent-soft);
  }

  .shown .name {
    font-weight: 600;
  }

  .kind {
    display: flex;
    grid-row: 1 / 3;
    margin-right: 8px;
    color: var(--muted);
  }

  .shown .kind {
    color: var(--accent-text);
  }

  .kind.failed {
    color: var(--danger);
  }

  .progress {
    grid-column: 2;
    font-size: var(--small);
  }

  .dismiss {
    display: none;
    grid-area: 1 / 3 / 3;
    padding: 4px;
    border-radius: var(--radius);
  }

  .document:hover .dismiss {
    display: flex;
  }

  .dismiss:hover {
    background: var(--pressed);
  }
</style>
