<!-- The middle of the window: a document's pages, or the reason that there are none to show. -->
<script lang="ts">
  import * as shell from "../../backend/commands";
  import type { DocumentSummary } from "../../backend/types";
  import { t } from "../../locales/documents";
  import { documents } from "../../state/documents.svelte";
  import type { Box } from "../../state/geometry";
  import { view } from "../../state/view.svelte";
  import PageGrid from "../pages/PageGrid.svelte";
  import PageView from "../page-view/PageView.svelte";
  import NoMatches from "../search/NoMatches.svelte";
  import Failure from "./Failure.svelte";
  import { isLocked } from "./status";
  import Unlock from "./Unlock.svelte";

  const { document, room }: { document: DocumentSummary; room: Box } = $props();

  const { reader } = $derived(documents);

  $effect(() => {
    if (reader) void shell.notePage(reader.id, reader.cursor);
  });
</script>

<h1 class="visually-hidden">{document.name}</h1>

{#if document.status.is === "failed"}
  {#key document.id}
    {#if isLocked(document)}
      <Unlock {document} wrong={document.status.fault.code === "password-wrong"} />
    {:else}
      <Failure {document} fault={document.status.fault} />
    {/if}
  {/key}
{:else if !reader}
  <p class="opening muted" role="status">{t.opening}</p>
{:else if reader.inView.length === 0 && view.mode === "grid"}
  <NoMatches {reader} />
{:else}
  <!-- By id, so that reading a changed file again keeps the scroll position. -->
  {#key reader.id}
    {#if view.mode === "grid"}<PageGrid {reader} view={room} />{:else}<PageView {reader} />{/if}
  {/key}
{/if}

<style>
  /* No busy sign for a short wait. */
  .opening {
    display: grid;
    place-content: center;
    height: 100%;
    animation: appear 0s 400ms backwards;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
