<!-- What the presenter sees: this slide, the next click, the notes and the time. -->
<script lang="ts">
  import { AArrowDown, AArrowUp, ArrowLeftRight, ChevronLeft, ChevronRight } from "lucide";
  import { LayoutGrid, MonitorOff, MousePointer2, X } from "lucide";
  import IconButton from "../../components/IconButton.svelte";
  import { t as pageText } from "../../locales/pages";
  import { t } from "../../locales/slideshow";
  import { clamp } from "../../state/geometry";
  import type { Show } from "./show.svelte";
  import Slide from "./Slide.svelte";
  import Timer from "./Timer.svelte";

  const { show }: { show: Show } = $props();

  let notesScale = $state(1);

  const { reader, order } = $derived(show);
  const { frame, ended, blank, pointer, swapped } = $derived(show.state);
  const next = $derived(frame && order.after(frame));
  const notes = $derived(frame && reader.page(frame.page).notes);
  const scaleNotes = (by: number): number => (notesScale = clamp(notesScale * by, 0.6, 2.5));
</script>

<!-- A click leaves the keyboard where it was, so that Space goes on to the next slide. -->
<!-- svelte-ignore a11y_no_static_element_interactions -->
<div class="presenter numeric" onmousedown={(event) => event.preventDefault()}>
  <div class="bar">
    <Timer {show} />
    <IconButton icon={ChevronLeft} label={t.previous} keys="←" onclick={() => show.retreat()} />
    <IconButton icon={ChevronRight} label={t.next} keys="→" onclick={() => show.advance()} />
    <IconButton
      icon={LayoutGrid}
      label={t.overview}
      keys="G"
      onclick={() => show.change({ hasOverview: true })}
    />
    <IconButton
      icon={MousePointer2}
      label={t.pointer}
      keys="L"
      aria-pressed={pointer !== null}
      onclick={() => show.togglePointer()}
    />
    <IconButton
      icon={MonitorOff}
      label={t.blank}
      keys="B"
      aria-pressed={blank}
      onclick={() => show.change({ blank: !blank })}
    />
    {#if show.role !== "alone"}
      <IconButton
        icon={ArrowLeftRight}
        label={t.swap}
        onclick={() => show.change({ swapped: !swapped })}
      />
    {/if}
    <IconButton icon={X} label={t.end} keys="Esc" onclick={show.leave} />
  </div>

  {#if frame}
    {const steps = $derived(order.stepsOf(frame.page))}
    <section class="now">
      <h2>
        {pageText.position(frame.page, reader.all.length, reader.isDeck)}
        {#if steps > 0}<span class="muted">· {t.clicks(frame.step, steps)}</span>{/if}
        {#if blank || ended}<span class="warning">· {ended ? t.nothingNext : t.isBlank}</span>{/if}
      </h2>
      <Slide {show} {frame} live />
    </section>
    <section class="next">
      <h2 class="muted">
        {!next ? t.nothingNext : next.page === frame.page ? t.nextStep : t.nextSlide}
      </h2>
      {#if next}<Slide {show} frame={next} />{/if}
    </section>
    <section class="script">
      <div class="bar">
        <h2 class="muted">{pageText.notes}</h2>
        <IconButton icon={AArrowDown} label={t.smallerNotes} onclick={() => scaleNotes(1 / 1.2)} />
        <IconButton icon={AArrowUp} label={t.largerNotes} onclick={() => scaleNotes(1.2)} />
      </div>
      {#key frame.page}
        <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions
          (the keyboard must be able to scroll it, and then a key or the wheel is not the show's) -->
        <div
          role="group"
          tabindex="0"
          class={["notes", { muted: !notes }]}
          aria-label={pageText.notes}
          style:--scale={notesScale}
          onwheel={(event) => event.stopPropagation()}
          onkeydown={(event) => /^Arrow(Up|Down)/.test(event.key) && event.stopPropagation()}
        >
          {notes ?? pageText.noNotes}
        </div>
      {/key}
    </section>
  {:else}
    <p>{t.allHidden}</p>
  {/if}
</div>

<style>
  .presenter {
    display: grid;
    grid-template:
      "bar bar" auto
      "now script" minmax(0, 5fr)
      "next script" minmax(0, 3fr)
      / minmax(0, 5fr) minmax(0, 4fr);
    gap: 10px 24px;
    height: 100%;
    padding: 10px 20px 20px;
    background: var(--backdrop);
  }

  .bar {
    display: flex;
    grid-area: bar;
    align-items: center;
    gap: 2px;
  }

  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    gap: 6px;
  }

  .now {
    grid-area: now;
  }

  .next {
    grid-area: next;
  }

  /* Under its heading, and not in the middle of the room beside it. */
  .next :global(.page) {
    margin-left: 0;
  }

  h2 {
    font-size: clamp(15px, 1.1vw, 22px);
  }

  .script {
    grid-area: script;
    padding: 6px 8px 12px 18px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--chrome);
  }

  .script .bar {
    grid-area: auto;
  }

  .script h2 {
    flex: 1;
  }

  .warning {
    color: var(--warning);
  }

  .notes {
    overflow-y: auto;
    overflow-wrap: anywhere;
    font-size: calc(var(--scale) * clamp(18px, 2vw, 36px));
    white-space: pre-line;
  }
</style>
