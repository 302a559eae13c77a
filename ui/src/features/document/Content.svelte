<!-- The middle of the window: a document's pages, or the reason that there are none to show. -->
<script lang="ts">
  import { SearchX } from "lucide";
  import type { DocumentSummary } from "../../backend/types";
  import Message from "../../components/Message.svelte";
  import { t } from "../../locales/documents";
  import { t as pageText } from "../../locales/pages";
  import { library } from "../../state/library.svelte";
  import { notePlace } from "../../state/place";
  import { view } from "../../state/view.svelte";
  import PageGrid from "../pages/PageGrid.svelte";
  import Preview from "../preview/Preview.svelte";
  import Failure from "./Failure.svelte";
  import { isLocked } from "./stage";
  import Unlock from "./Unlock.svelte";

  const { document }: { document: DocumentSummary } = $props();

  const { reader } = $derived(library);

  $effect(() => {
    if (reader) notePlace(reader.id, reader.cursor);
  });
</script>

<h1 class="visually-hidden">{document.name}</h1>

{#if document.stage.is === "failed"}
  {#key document.id}
    {#if isLocked(document)}
      <Unlock {document} wrong={document.stage.fault.code === "password-wrong"} />
    {:else}
      <Failure {document} fault={document.stage.fault} />
    {/if}
  {/key}
{:else if !reader}
  <p class="opening muted" role="status">{t.opening}</p>
{:else if reader.inView.length === 0}
  <Message icon={SearchX} title={pageText.noMatches} detail={pageText.noMatchesExplained} />
{:else}
  <!-- By id, so that reading a changed file again keeps the scroll position. -->
  {#key reader.id}
    {#if view.mode === "grid"}<PageGrid {reader} />{:else}<Preview {reader} />{/if}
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
