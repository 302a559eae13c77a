<!--
  One page at a readable size. It shows the enlarged thumbnail at once and then sharpens. While it
  is not `inSight` it is drawn and decoded all the same, so that reaching it is instant.
-->
<script lang="ts">
  import { ImageOff } from "lucide";
  import type { Snippet } from "svelte";
  import { devicePixelRatio } from "svelte/reactivity/window";
  import type { Area } from "../../backend/types";
  import Message from "../../components/Message.svelte";
  import { explain } from "../../locales/faults";
  import { t } from "../../locales/pages";
  import { scaled, turnedArea, turnedBox, type Box } from "../../state/geometry";
  import { documents } from "../../state/documents.svelte";
  import { preferences } from "../../state/preferences.svelte";
  import type { Reader } from "../../state/reader.svelte";
  import { describeStatus } from "../document/status";
  import { thumbnailRoom } from "../pages/layout";
  import PageImage from "../pages/PageImage.svelte";
  import { thumbnailPixels } from "../pages/thumbnails";
  import Turned from "../pages/Turned.svelte";
  import { tilesIn } from "./tiles";

  interface Props {
    reader: Reader;
    page: number;
    /** How many of an animated slide's clicks have been made. */
    step?: number | null;
    inSight: boolean;
    /** Its size on screen. */
    box: Box;
    /** The view, in fractions of the page. Without it the page is always drawn whole. */
    sight?: Area;
    /** Lies on the page, and turns with it. */
    children?: Snippet;
  }

  const { reader, page, step = null, inSight, box, sight, children }: Props = $props();

  /** In device pixels: a page up to this size is drawn whole, and so is what lies under tiles. */
  const ALWAYS_WHOLE = 2_000_000;
  const UNDER_TILES = 500_000;

  let sharp = $state(false);
  const ratio = $derived(devicePixelRatio.current ?? 1);
  const degrees = $derived(reader.turnOf(page));
  const pixels = $derived(scaled(turnedBox(box, degrees), ratio));
  const isTiled = $derived(
    sight && sight.width * sight.height < 1 && pixels.width * pixels.height > ALWAYS_WHOLE,
  );
  const tiles = $derived(sight && isTiled ? tilesIn(turnedArea(sight, -degrees), pixels) : []);
  const whole = $derived.by(() => {
    const { size } = reader.page(page);
    return isTiled ? scaled(size, Math.sqrt(UNDER_TILES / (size.width * size.height))) : pixels;
  });
  const fault = $derived(reader.remarks.get(page)?.fault);
  // Exactly the grid's size, so that it comes from the engine's cache.
  const thumbnail = $derived(
    thumbnailPixels(reader, page, thumbnailRoom(preferences.current.thumbnailWidth, reader.aspect)),
  );
</script>

<div
  class="page"
  hidden={!inSight && !sight}
  data-page={page}
  data-step={step}
  data-sharp={sharp}
  style:width="{box.width}px"
  style:height="{box.height}px"
>
  {#if fault && !sharp}
    {const [cause, remedy] = $derived(explain(fault))}
    <Message icon={ImageOff} title={t.notDrawn} detail={[cause, remedy].join(" ")} />
  {:else if !sharp && documents.shown?.status.is === "converting"}
    <p class="muted">{describeStatus(documents.shown)}</p>
  {/if}
  <Turned {box} {degrees}>
    <!-- A thumbnail has all of a slide, and would give away what the clicks are to bring. -->
    {#if inSight && !sharp && !fault && step === null}
      <PageImage {reader} {page} pixels={thumbnail} priority="thumbnail" />
    {/if}
    <PageImage
      {reader}
      {page}
      {step}
      pixels={whole}
      priority={inSight ? "preview" : "prefetch"}
      bind:ready={sharp}
    />
    {#each tiles as { name, ...region } (name)}
      <PageImage {reader} {page} {pixels} {region} priority="preview" />
    {/each}
    {@render children?.()}
  </Turned>
</div>

<style>
  .page {
    position: relative;
    flex: none;
    margin: auto;
    background: var(--placeholder);
    outline: var(--page-edge);
  }

  p {
    display: grid;
    place-content: center;
    height: 100%;
  }
</style>
