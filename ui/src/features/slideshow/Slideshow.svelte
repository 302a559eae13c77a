<!-- The full-screen slideshow. It starts at the current page and skips hidden slides. -->
<script lang="ts">
  import { onMount } from "svelte";
  import * as shell from "../../backend/shell";
  import { t } from "../../locales/pages";
  import { focus } from "../../state/focus";
  import { clamp, fit } from "../../state/geometry";
  import { distanceFor } from "../../state/keyboard";
  import type { Reader } from "../../state/reader.svelte";
  import { view } from "../../state/view.svelte";
  import { wheelSteps } from "../../state/wheel";
  import LargePage from "../preview/LargePage.svelte";
  import { withNeighbours } from "../preview/neighbours";

  const { reader }: { reader: Reader } = $props();

  const POINTER_SHOWN_MS = 1500;
  const OTHER_KEYS: Record<string, number> = { " ": 1, Enter: 1, Backspace: -1 };

  let width = $state(0);
  let height = $state(0);
  let ended = $state(false);
  let blank = $state(false);
  let pointing = $state(false);
  let pointerTimer: number | undefined;

  const slides = $derived(reader.all.filter((page) => !reader.page(page).hidden));
  const slide = $derived(slides.find((page) => page >= reader.cursor) ?? slides.at(-1));

  onMount(() => {
    void shell.frame.setFullscreen(true);
    return () => {
      clearTimeout(pointerTimer);
      view.presenting = false;
      void shell.frame.setFullscreen(false);
      void focus("content");
    };
  });

  function advance(distance: number): void {
    if (slide === undefined || (ended && distance === 1)) {
      view.presenting = false;
      return;
    }
    const index = slides.indexOf(slide) + Number(ended) + distance;
    blank = false;
    // One step past the last slide is a black screen, so the audience never sees the desktop.
    ended = distance === 1 && index === slides.length;
    reader.select(slides[clamp(index, 0, slides.length - 1)] ?? slide, "move");
  }

  function onkeydown(event: KeyboardEvent): void {
    event.preventDefault();
    const distance = OTHER_KEYS[event.key] ?? distanceFor(event, 1, 1);
    if (distance !== 0) advance(distance);
    else if (event.key === "Escape") view.presenting = false;
    else if (event.code === "KeyB" || event.key === ".") blank = !blank;
  }

  function showPointer(): void {
    pointing = true;
    clearTimeout(pointerTimer);
    pointerTimer = setTimeout(() => (pointing = false), POINTER_SHOWN_MS);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (it takes every key and click) -->
<main
  class={["slideshow", { pointing }]}
  tabindex="-1"
  aria-label={t.slideshow}
  bind:offsetWidth={width}
  bind:offsetHeight={height}
  {onkeydown}
  onclick={() => advance(1)}
  onwheel={wheelSteps(advance)}
  onpointermove={showPointer}
  {@attach (element) => element.focus()}
>
  {#if slide !== undefined && width > 0}
    {#each withNeighbours(slide, slides) as page (page)}
      <LargePage
        {reader}
        {page}
        current={page === slide && !ended && !blank}
        box={fit(reader.page(page).size, { width, height })}
      />
    {/each}
  {/if}
  {#if slide === undefined || ended}
    <p role="status">{ended ? t.slideshowEnded : t.allHidden}</p>
  {:else}
    <p role="status" class="visually-hidden">
      {t.position(slide, reader.all.length, reader.isDeck)}
      {reader.page(slide).title}
    </p>
  {/if}
</main>

<style>
  main {
    --page-edge: transparent;
    --placeholder: black;
    --muted: #b3b6be;

    position: fixed;
    inset: 0;
    display: flex;
    outline: none;
    background: black;
    color: var(--muted);
    cursor: none;
  }

  .pointing {
    cursor: default;
  }

  p {
    margin: auto;
    font-size: 16px;
  }
</style>
