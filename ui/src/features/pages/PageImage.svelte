<!--
  One rendered image, stretched over its parent. When another is wanted, the old one stays until
  the new one is ready. Its pixels are freed, and its render withdrawn, as soon as it is unmounted.
-->
<script lang="ts" module>
  import { Queue } from "../../state/queue";

  /** Enough to keep the workers busy, and few enough that scrolling on wastes little. */
  const thumbnails = new Queue(Math.max(6, 2 * navigator.hardwareConcurrency));

  /** While a window or a slider is being dragged, the image at hand is stretched. */
  const RESIZE_PAUSE_MS = 90;
</script>

<script lang="ts">
  import { onDestroy, untrack } from "svelte";
  import { loadImage, releaseImage } from "../../backend/images";
  import type { Region, Urgency, WantedImage } from "../../backend/types";
  import type { Box } from "../../state/geometry";
  import type { Reader } from "../../state/reader.svelte";

  interface Props {
    reader: Reader;
    page: number;
    /** The size of the whole page, in device pixels. */
    pixels: Box;
    region?: Region | null;
    /** How many of an animated slide's clicks have been made. */
    step?: number | null;
    priority: Urgency;
    /** Orders waiting thumbnails: the lowest goes first. */
    rank?: number;
    ready?: boolean;
  }

  let {
    reader,
    page,
    pixels,
    region = null,
    step = null,
    priority,
    rank = 0,
    ready = $bindable(false),
  }: Props = $props();

  let holder: HTMLDivElement;
  let shown: HTMLImageElement | undefined;
  let shownKey = "";

  const picture = $derived({
    id: reader.id,
    revision: reader.revision,
    page,
    step,
    pixels,
    region,
  });
  // Strings, so that the effect below runs for a change of value and not of identity.
  const key = $derived(JSON.stringify(picture));
  const urgency = $derived(priority);

  async function load(wanted: WantedImage, signal: AbortSignal): Promise<void> {
    const wantedKey = key;
    const fetch = (): Promise<HTMLImageElement> => loadImage(wanted, signal);
    const image = await (wanted.priority === "thumbnail"
      ? thumbnails.run(fetch, () => rank, signal)
      : fetch());
    if (signal.aborted) return releaseImage(image);

    if (wanted.region) place(image, wanted.region, wanted.pixels);
    show(image);
    shownKey = wantedKey;
    ready = true;
    if (wanted.priority !== "thumbnail") reader.clearFault(wanted.page);
  }

  function show(image: HTMLImageElement): void {
    if (shown) releaseImage(shown);
    // eslint-disable-next-line svelte/no-dom-manipulating -- Svelte puts nothing in the holder
    holder.append(image);
    shown = image;
  }

  /** In fractions of the page, so that a region stays in place while the zoom changes. */
  function place(image: HTMLImageElement, { x, y, width, height }: Region, whole: Box): void {
    image.style.left = `${(100 * x) / whole.width}%`;
    image.style.top = `${(100 * y) / whole.height}%`;
    image.style.width = `${(100 * width) / whole.width}%`;
    image.style.height = `${(100 * height) / whole.height}%`;
  }

  // A prefetched page that is turned to before it arrives is asked for again, more urgently.
  $effect(() => {
    if (key === shownKey) return;
    const wanted = { ...untrack(() => picture), priority: urgency };
    const work = new AbortController();
    // A failure needs no handling here: the shell reports it as an event, with its cause.
    const start = (): void => void load(wanted, work.signal).catch(() => {});
    const timer = shown ? setTimeout(start, RESIZE_PAUSE_MS) : void untrack(start);
    return () => {
      clearTimeout(timer);
      work.abort();
    };
  });

  onDestroy(() => shown && releaseImage(shown));
</script>

<div bind:this={holder} data-priority={priority}></div>

<style>
  div,
  div :global(img) {
    position: absolute;
    top: 0;
    left: 0;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
</style>
