<!--
  One page at a readable size. It shows the enlarged thumbnail at once and then sharpens. While it
  is not `current` it is a neighbour, drawn and decoded out of sight so that turning to it is instant.
-->
<script lang="ts">
  import { ImageOff } from "lucide";
  import type { Snippet } from "svelte";
  import { devicePixelRatio } from "svelte/reactivity/window";
  import Message from "../../components/Message.svelte";
  import { explain } from "../../locales/faults";
  import { t } from "../../locales/pages";
  import { fit, scaled, type Box } from "../../state/geometry";
  import { library } from "../../state/library.svelte";
  import { preferences } from "../../state/preferences.svelte";
  import type { Reader } from "../../state/reader.svelte";
  import { describeStage } from "../document/stage";
  import { thumbnailRoom } from "../pages/layout";
  import PageImage from "../pages/PageImage.svelte";

  interface Props {
    reader: Reader;
    page: number;
    current: boolean;
    /** Its size on screen. */
    box: Box;
    /** The size to draw it at, which is smaller than `box` when zoomed in. */
    drawn?: Box;
    children?: Snippet;
  }

  const { reader, page, current, box, drawn = box, children }: Props = $props();

  let sharp = $state(false);
  const ratio = $derived(devicePixelRatio.current ?? 1);
  const fault = $derived(reader.remarks.get(page)?.fault);
  // Exactly the grid's size, so that it comes from the engine's cache.
  const thumbnail = $derived(
    fit(reader.page(page).size, thumbnailRoom(preferences.current.thumbnailWidth, reader.aspect)),
  );
</script>

<div
  class="page"
  hidden={!current}
  data-page={page}
  data-sharp={sharp}
  style:width="{box.width}px"
  style:height="{box.height}px"
>
  {#if fault && !sharp}
    {const [cause, remedy] = $derived(explain(fault))}
    <Message icon={ImageOff} title={t.notDrawn} detail={[cause, remedy].join(" ")} />
  {:else if current && !sharp}
    {#if library.shown?.stage.is === "converting"}
      <p class="muted">{describeStage(library.shown)}</p>
    {/if}
    <PageImage {reader} {page} pixels={scaled(thumbnail, ratio)} priority="thumbnail" />
  {/if}
  <PageImage
    {reader}
    {page}
    pixels={scaled(drawn, ratio)}
    priority={current ? "preview" : "prefetch"}
    bind:ready={sharp}
  />
  {#if current}{@render children?.()}{/if}
</div>

<style>
  .page {
    position: relative;
    flex: none;
    margin: auto;
    background: var(--placeholder);
    box-shadow: 0 0 0 1px var(--page-edge);
  }

  p {
    display: grid;
    place-content: center;
    height: 100%;
  }
</style>
